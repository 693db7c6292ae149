-- For each container of a table shaped like _containers, the line of its last run that says most:
-- the last one that sounds like the end. Usage text and stack traces often follow it.
CREATE MACRO _last_words_of(ended) AS TABLE
WITH last_runs AS (
    -- The level comes later, and CASE holds back the trim, or DuckDB would do both to every log.
    SELECT logs.* EXCLUDE (level)
    FROM logs
    JOIN query_table(ended) AS container
        ON container.namespace = logs.namespace
        AND container.pod = logs.pod
        AND container.name = logs.container
    WHERE CASE WHEN logs.previous OR container.running IS NULL THEN trim(logs.message) != '' END
    QUALIFY logs.line > max(logs.line) OVER (PARTITION BY logs.stream) - 200
)

SELECT
    namespace,
    pod,
    container AS name,
    arg_max(log_evidence(entry), (
        CASE
            WHEN level = 'fatal' THEN 3
            WHEN regexp_matches(message, '^\s') THEN 0
            WHEN level = 'error' THEN 2
            WHEN regexp_matches(
                message,
                '(?i)error|exception|fail|cannot|can''t|unable|denied|refused|not found'
                || '|no such|invalid|unknown|missing|unrecognized|illegal'
            ) THEN 2
            ELSE 1
        END,
        previous,
        line
    )) AS last_words
FROM (SELECT *, _log_level(message) AS level FROM last_runs) AS entry
GROUP BY ALL;
