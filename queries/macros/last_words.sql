-- What a container said before it ended.

-- For each container of a table shaped like _containers: in `last_words`, the line that best explains
-- the end of its last run, and in `last_error`, the signature's match for that line.
CREATE MACRO _last_words_of(ended) AS TABLE
WITH containers_with_logs AS (
    SELECT namespace, pod, name, running, if(_is_unnamed(name), logged_as, name) AS log_name
    FROM query_table(ended)
    LEFT JOIN _logs_of_table_rows USING (namespace, pod, name)
),

last_runs AS (
    -- The level comes later, or DuckDB would work it out for every log.
    SELECT logs.* EXCLUDE (level), container.name AS writer
    FROM logs
    JOIN containers_with_logs AS container
        ON container.namespace = logs.namespace
        AND container.pod = logs.pod
        -- A row of `kubectl get pods` names no container, and neither does `kubectl logs POD`.
        AND coalesce(container.log_name, '') = coalesce(logs.container, '')
    WHERE (logs.previous OR container.running IS NULL) AND regexp_matches(logs.message, '[^ ]')
    QUALIFY logs.line > max(logs.line) OVER (PARTITION BY logs.stream) - 200
),

-- Each line of a stack trace leads to its deepest cause, unless that is only an indented detail.
error_lines AS (
    SELECT DISTINCT ON (capture, stream, message) capture, stream, message, known, cause
    FROM (
        SELECT
            capture,
            stream,
            line,
            unnest(string_split(text, chr(10))) AS message,
            known,
            CASE WHEN NOT regexp_matches(error.message, '^\s') THEN log_evidence(error) END AS cause
        FROM _log_messages AS error
        SEMI JOIN last_runs USING (capture, stream)
    )
    ORDER BY line DESC
),

candidates AS (
    SELECT
        namespace,
        pod,
        writer AS name,
        coalesce(cause, log_evidence(entry)) AS last_words,
        known,
        CASE
            WHEN known.kind = 'harmless' THEN 1
            WHEN level = 'fatal' OR tells_panic THEN 4
            WHEN regexp_matches(entry.message, '^\s') THEN 0
            WHEN level = 'error' OR known.signature IS NOT NULL THEN 3
            WHEN level IN ('info', 'debug') THEN 1
            WHEN _has_error_word(entry.message) THEN 3
            ELSE 1
        END AS priority,
        previous,
        -- A known error is often followed by a few lines that only say that the program stops.
        line + if(_is_specific(known), 5, 0) AS position
    FROM (
        SELECT
            *,
            CASE WHEN _has_error_word(message) THEN _log_level(message) END AS level,
            _announces_panic(lag(message) OVER (PARTITION BY capture, stream ORDER BY line)) AS tells_panic
        FROM last_runs
    ) AS entry
    LEFT JOIN error_lines USING (capture, stream, message)
    UNION ALL
    SELECT
        ref.namespace,
        ref.name,
        container,
        _container_evidence(
            ref,
            'termination message of container ' || container,
            coalesce([each_line FOR each_line IN lines IF _has_error_word(each_line)][-1], lines[-1])
        ),
        known,
        -- A message of several lines is usually a copy of the end of the log.
        if(len(lines) = 1 AND _is_specific(known), 5, 2),
        true,
        0
    FROM (SELECT *, string_split(trim(message, ' ' || chr(10)), chr(10)) AS lines FROM _object_errors)
    WHERE source = 'termination'
)

SELECT
    namespace,
    pod,
    name,
    last_words,
    -- A container that was killed did not end because of what it said. A table shows no exit code,
    -- so there the message must prove a fault.
    CASE WHEN _is_specific(known) AND coalesce(last_exit.exitCode NOT IN (137, 143), known.severity IS NOT NULL)
        THEN known
    END AS last_error
FROM candidates
JOIN (SELECT namespace, pod, name, last_exit FROM query_table(ended)) USING (namespace, pod, name)
QUALIFY row_number() OVER (
    PARTITION BY namespace, pod, name ORDER BY priority DESC, previous DESC, position DESC, last_words
) = 1;

-- The end of a summary: ` and an error about <setting>, saying that <meaning>: <line>`.
CREATE MACRO _last_words_text(words, error, setting) AS concat(
    ' and an error about ' || setting.text,
    coalesce(concat(', saying', ' that ' || error.meaning, ': ') || _excerpt(_plain_message(words.detail), 160), '.')
);
