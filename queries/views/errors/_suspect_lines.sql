-- The log lines that may be an error or match a signature. Before a log's last 10,000 lines, one row
-- stands for all the `repeats` of a line, or for those of ten seconds if they are recent.
-- Most lines with a word such as "failed" call themselves `info`. Unless such a line may start a stack
-- trace, it `must_be_known`: the analyzer then removes it if no signature can match it.
CREATE TABLE _suspect_lines AS
WITH long_logs AS (
    SELECT
        hash(capture, coverage.node, target) AS log_key,
        max(items) - 10_000 AS last_early_line,
        epoch(max(captures.time)) - 15 * 60 AS recent_since
    FROM coverage
    JOIN captures ON captures.id = capture
    WHERE coverage.source = 'logs' AND items > 10_000
    GROUP BY log_key
),

suspects AS (
    SELECT
        log_key, capture, stream, node, namespace, pod, pod_uid, container, unit, previous,
        count(*) AS repeats,
        max(line) - min(line) AS lines_since_first,
        max(line) AS line,
        min(time) AS first_seen,
        max(time) AS time,
        arg_max(message, line) AS message
    FROM (SELECT * EXCLUDE (level), hash(capture, node, stream) AS log_key FROM logs) AS entry
    LEFT JOIN long_logs USING (log_key)
    WHERE CASE WHEN _may_be_known(entry.message) THEN NOT _is_stack_frame(entry.message) END
    GROUP BY log_key, capture, stream, node, namespace, pod, pod_uid, container, unit, previous, CASE
        WHEN entry.line <= last_early_line AND entry.time IS NOT NULL
            -- Only a logger's own lines. Those of a stack trace must stay together.
            AND regexp_matches(entry.message, '^([{\[\d]|[IWEF]\d{4} |(time|ts|level)=|(ERROR|WARN|INFO|FATAL))')
            THEN hash(_error_key(entry.message), greatest(floor((epoch(entry.time) - recent_since) / 10), -1))
        ELSE entry.line::UBIGINT
    END
),

judged AS MATERIALIZED (
    SELECT
        *,
        coalesce(_log_level(message) IN ('info', 'debug'), false) AND regexp_matches(message, '^[^\s"'']') AS is_calm
    FROM suspects
),

before_trouble AS (SELECT DISTINCT log_key, line - unnest([1, 2]) AS line, true AS leads FROM judged WHERE NOT is_calm)

SELECT judged.* EXCLUDE (is_calm), is_calm AND leads IS NULL AS must_be_known
FROM judged
LEFT JOIN before_trouble USING (log_key, line);
