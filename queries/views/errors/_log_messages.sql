-- Each different message of each log that may be an error, with how often it was written.
-- A stack trace is one message: `text` has its exceptions, the deepest first, and `message` is the
-- line of the deepest. `recent_ages` has the age in minutes of each repeat in the last 15 minutes.
-- A message whose age no line gives is not `dated`; `goes_on` and `minutes_old` then go by its position.
-- classify: text
CREATE TABLE _log_messages AS
WITH streams AS MATERIALIZED (
    -- These columns come back at the end. Sorting and grouping them for each line takes twice the memory.
    SELECT DISTINCT ON (log_key) log_key, capture, stream, node, namespace, pod, pod_uid, container, unit, previous
    FROM _suspect_lines
),

lines AS (
    SELECT
        log_key, line, time, message, repeats, lines_since_first, first_seen,
        line - lag(line) OVER earlier AS gap,
        lag(message) OVER earlier AS line_before,
        -- Python prints the code of each frame, and the exception last.
        lag(CASE WHEN NOT starts_with(message, ' ') THEN contains(message, 'Traceback (most recent') END
            IGNORE NULLS) OVER earlier AND gap < 300 AS in_traceback,
        regexp_matches(message, '^(During handling of the above|The above exception was)') AS joins_traces
    FROM _suspect_lines
    WINDOW earlier AS (PARTITION BY log_key ORDER BY line)
),

numbered AS (
    SELECT
        * EXCLUDE (line_before, gap) REPLACE (
            if(_closes_value(message, line_before, gap), line_before || '\n' || ltrim(message, chr(9)), message) AS message
        ),
        count_if(NOT coalesce(
            in_traceback
            OR _closes_value(message, line_before, gap)
            OR joins_traces
            OR regexp_matches(line_before, '^(During handling of the above|The above exception was)')
            OR (gap < 300 AND regexp_matches(message, '^\s*(Caused by:|Suppressed:|---> |\[cause\]:|cause: \w*Error)'))
            OR (gap < 300 AND _is_trace_detail(message))
            -- This also joins the lines of klog's `err=<` values.
            OR (gap <= 2 AND regexp_matches(message, '^(\t|  )'))
            -- Rust prints where it panicked, and then why.
            OR (gap = 1 AND _announces_panic(line_before))
            -- A logger prints its own line, and then the trace.
            OR (
                gap <= 2
                AND regexp_matches(message, '^(Traceback \(|(\w+\.)+\w*(Exception|Error)\b)')
                AND NOT regexp_matches(line_before, '^(Caused by: )?[\w.$]+(Exception|Error)\b')
            ),
            false
        )) OVER (PARTITION BY log_key ORDER BY line) AS trace
    FROM lines
),

traces AS MATERIALIZED (
    SELECT
        log_key,
        max(time) AS time,
        min(repeats) AS repeats,
        min(lines_since_first) AS lines_since_first,
        max(first_seen) AS first_seen,
        arg_min(message, line) AS first_line,
        list_sort(list({
            -- Python prints a cause before what it led to. The others print it after.
            'rank': CASE WHEN in_traceback THEN line - 1e15 WHEN _is_trace_detail(message) THEN line ELSE -line END,
            'line': line,
            'message': message
        }))[:12] AS parts
    FROM numbered
    WHERE NOT joins_traces AND NOT coalesce(in_traceback AND starts_with(message, ' '), false)
    GROUP BY log_key, trace
),

trace_starts AS (
    SELECT capture, node, stream, time, parts[1].line AS line, first_line AS message
    FROM traces
    JOIN streams USING (log_key)
),

messages AS (
    SELECT
        log_key,
        sum(repeats)::BIGINT AS count,
        min(first_seen) AS first_seen,
        max(time) AS time,
        flatten(list(repeat([age], repeats)) FILTER (age <= 15)) AS recent_ages,
        min(age) AS youngest,
        (max(age + coalesce(epoch(time) - epoch(first_seen), 0) / 60) - min(age)) / greatest(sum(repeats) - 1, 1) AS minutes_apart,
        any_value(log_id) AS log_id,
        min(parts[1].line - lines_since_first) AS first_line,
        max(parts[1].line) AS line
    FROM (
        SELECT
            traces.*,
            coalesce((epoch(captures.time) - epoch(traces.time)) / 60, undated.age) AS age,
            undated.log.id AS log_id
        FROM traces
        JOIN streams USING (log_key)
        JOIN captures ON captures.id = streams.capture
        LEFT JOIN _undated_lines(trace_starts) AS undated
            ON (hash(undated.capture, undated.node, undated.stream), undated.line) = (log_key, parts[1].line)
    )
    GROUP BY log_key, _error_key(_plain_message(parts[1].message))
    -- Ids that no pattern removes can make every line differ.
    QUALIFY row_number() OVER (PARTITION BY log_key ORDER BY max(parts[1].line) DESC) <= 1000 OR sum(repeats) > 1
)

SELECT
    streams.* EXCLUDE (log_key),
    messages.* EXCLUDE (log_key, youngest, log_id),
    youngest IS NOT NULL AS dated,
    CASE WHEN NOT dated THEN _goes_on_by_position(log, messages.first_line, messages.line, count) END AS goes_on,
    coalesce(youngest, _age_by_position(log, goes_on)) AS minutes_old,
    newest.parts[1].message AS message,
    array_to_string([part.message FOR part IN newest.parts], chr(10)) AS text,
    _log_level(newest.first_line) AS level,
    nullif(concat_ws(' ', container, unit, pod), '') AS program
FROM messages
JOIN streams USING (log_key)
JOIN traces AS newest ON newest.log_key = messages.log_key AND newest.parts[1].line = messages.line
LEFT JOIN _undated_logs AS log ON log.id = log_id;
