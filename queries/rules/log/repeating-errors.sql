-- title: An error is still repeating in a log
-- severity: info
-- needs: logs
-- given: FROM logs JOIN captures ON captures.id = capture
--   WHERE epoch(captures.time) - epoch(logs.time) BETWEEN 120 AND 900
-- shows: not-ready
-- why: It may be a fault that no rule knows. Healthy clusters log errors too, so this is a warning
--   only if the pod is not ready, or the line tells of a failing disk, spent file handles or an
--   expired certificate.
-- look-alikes: Errors that stopped, a burst of under two minutes, and the lines of or about an
--   object whose trouble another finding explains.
-- fix: Read the log around the line.
WITH recent AS MATERIALIZED (
    SELECT
        logs.time, logs.node, namespace, pod, container, unit, stream, line, message,
        epoch(captures.time) - epoch(logs.time) AS age
    FROM logs
    JOIN captures ON captures.id = logs.capture
    WHERE logs.time >= (SELECT min(time) - INTERVAL 15 MINUTE FROM captures)
        AND NOT previous
        -- A level is dear to compute. CASE keeps even this sieve behind the test of the time.
        AND CASE WHEN epoch(captures.time) - epoch(logs.time) <= 900 THEN _may_be_error(message) END
),

-- Lines that differ only in their digits are judged once.
alike AS MATERIALIZED (
    SELECT
        count(*) AS lines,
        max(age) AS oldest,
        min(age) AS newest,
        arg_max(recent, (time, line)) AS entry
    FROM recent
    GROUP BY stream, node, _log_sketch(message)
),

patterns AS (
    SELECT
        CASE
            WHEN entry.pod IS NULL THEN thing_ref('Component', coalesce(entry.unit, entry.stream))
            ELSE coalesce(pod.workload, pod_ref(entry.namespace, entry.pod))
        END AS subject,
        sum(lines) AS times,
        max(oldest) - min(newest) AS span,
        min(newest) AS silence,
        arg_min(entry, (newest, entry.stream)) AS last,
        list(DISTINCT pod.ref) AS pods,
        listed(list(entry.node)) AS nodes,
        bool_or(NOT pod.ready AND NOT just_began(pod.readiness.lastTransitionTime)) AS unready
    FROM alike
    LEFT JOIN _pods AS pod ON pod.ref = pod_ref(entry.namespace, entry.pod)
    WHERE _log_level(entry.message) IN ('error', 'fatal')
        AND pod.live IS NOT false
        AND pod_ref(entry.namespace, entry.pod) NOT IN (SELECT ref FROM causes)
        AND (entry.pod IS NOT NULL OR node_ref(entry.node) NOT IN (
            SELECT ref FROM causes WHERE state IN ('down', 'not-ready', 'no-network', 'pressure')
        ))
    GROUP BY subject, _log_pattern(entry.message)
    -- It is still going if the silence since is no longer than a few of its usual gaps.
    HAVING times >= 5 AND span >= 120 AND silence <= least(greatest(60, 3 * span / times), 300)
),

judged AS (
    SELECT
        *,
        coalesce(unready, false) OR regexp_matches(
            last.message,
            '(?i)no space left on device|read-only file system|input/output error'
            || '|too many open files|certificate has expired'
        ) AS harmful
    FROM patterns
    WHERE NOT EXISTS (
        FROM (SELECT DISTINCT ref FROM causes WHERE ref.kind != 'Node')
        WHERE contains(last.message, concat(nullif(ref.namespace, '') || '/', ref.name))
            AND (ref.namespace != '' OR length(ref.name) >= 12)
    )
)

SELECT
    subject,
    pods AS affected,
    if(harmful, 'warning', 'info') AS severity,
    'likely' AS confidence,
    concat(
        named(subject),
        CASE WHEN last.pod IS NULL THEN ' on ' || nodes END,
        CASE WHEN unready THEN ' is not ready and' END,
        format(' keeps logging an error, {} times in {}: ', times, duration_text(span)),
        left(_without_klog_header(last.message), 240)
    ) AS summary,
    list(log_evidence(last)) OVER (
        PARTITION BY subject ORDER BY harmful DESC, times DESC, last.message
        ROWS BETWEEN CURRENT ROW AND 3 FOLLOWING
    ) AS evidence,
    concat(
        'Read the log around the line.',
        kubectl('logs', pod_ref(last.namespace, last.pod)) || ' -c ' || quoted(last.container),
        command(if(last.unit = 'kernel', 'dmesg', 'journalctl -u ' || quoted(last.unit)))
    ) AS fix
FROM judged
QUALIFY row_number() OVER (PARTITION BY subject ORDER BY harmful DESC, times DESC, last.message) = 1;
