-- Containers that keep ending and being restarted, with the line of their log that says most.
CREATE TABLE _crashing_containers AS
WITH crashing AS MATERIALIZED (
    SELECT container.*, coalesce(pod.severity, 'warning') AS severity
    FROM _containers AS container
    LEFT JOIN _unready_pods AS pod ON pod.ref = container.pod_ref
    WHERE container.live AND (
        waiting.reason = 'CrashLoopBackOff'
        OR (terminated.exitCode != 0 AND restarts > 0 AND restart_policy != 'Never')
        -- Caught in the moment between two crashes. A reboot ends a run too, but as Unknown.
        OR (
            running IS NOT NULL
            AND restarts >= 2
            AND last_exit.exitCode != 0
            AND last_exit.reason != 'Unknown'
            AND within_minutes(running.startedAt, 2)
            AND within_minutes(last_exit.startedAt, 10)
        )
    )
),

last_runs AS (
    SELECT logs.*
    FROM logs
    JOIN crashing
        ON crashing.namespace = logs.namespace
        AND crashing.pod = logs.pod
        AND crashing.name = logs.container
    WHERE (logs.previous OR crashing.running IS NULL) AND trim(logs.message) != ''
    QUALIFY logs.line > max(logs.line) OVER (PARTITION BY logs.stream) - 200
),

-- The last line that sounds like the end. Usage text and stack traces often follow it.
telling AS (
    SELECT
        namespace,
        pod,
        container AS name,
        arg_max(log_evidence(last_runs), (
            CASE
                WHEN level = 'fatal' THEN 3
                WHEN regexp_matches(message, '^\s') THEN 0
                WHEN level = 'error' THEN 2
                WHEN regexp_matches(
                    message,
                    '(?i)error|exception|fail|cannot|can''t|unable|denied|refused|not found'
                    || '|no such|invalid|unknown|missing'
                ) THEN 2
                ELSE 1
            END,
            previous,
            line
        )) AS last_words
    FROM last_runs
    GROUP BY ALL
)

SELECT * FROM crashing LEFT JOIN telling USING (namespace, pod, name);
