-- Each different error that a workload or a node's unit logged. Times are by the node's clock.
CREATE TABLE _first_errors AS
WITH errors AS (
    SELECT
        if(pod IS NULL, thing_ref('Component', coalesce(unit, stream)), pod_ref(namespace, pod)) AS ref,
        node,
        _log_pattern(message) AS pattern,
        min(time) AS time,
        max(time) AS until,
        count(*) AS count,
        arg_min(message, time) AS message
    FROM logs
    -- CASE keeps DuckDB from working out the level of every line.
    WHERE time IS NOT NULL AND CASE WHEN _may_be_error(message) THEN _log_level(message) IN ('error', 'fatal') END
    GROUP BY ref, node, pattern
)

SELECT * REPLACE (_without_klog_header(message) AS message) FROM errors;
