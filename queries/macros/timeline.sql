-- The timeline.

-- Whether a condition shows a problem. Most are good when True; those named for a problem are not.
CREATE MACRO _shows_problem(condition) AS
CASE
    WHEN condition.reason = 'PodCompleted' THEN false
    WHEN regexp_matches(
        condition.type,
        'Pressure|Unavailable|Fail|Error|Degraded|Stalled|Deadlock|Problem|DisruptionTarget'
        || '|Frequent|Readonly|Corrupt|Denied|Remaining|NonStructural|OutOf'
    ) THEN condition.status = 'True'
    ELSE condition.status != 'True' AND regexp_matches(
        condition.type,
        'Ready|Available|Healthy|Established|Accepted|Scheduled|Synced|Succeeded|AbleTo|ScalingActive'
    ) OR condition.reason = 'ProgressDeadlineExceeded'
END;

-- An object and what it is related to: owners, what it owns, Services and their pods, claims and nodes.
CREATE MACRO _related_to(subject) AS TABLE
WITH users AS (
    SELECT service_ref(namespace, service) AS used, pod_ref(namespace, pod) AS pod FROM service_pods
    UNION ALL
    SELECT claim, pod FROM _claim_users
    UNION ALL
    SELECT node_ref(node), ref FROM _pods WHERE node IS NOT NULL
),

members AS MATERIALIZED (
    SELECT subject AS ref
    UNION
    SELECT ref FROM owners WHERE owner = subject
    UNION
    SELECT pod FROM users WHERE used = subject
    UNION
    -- A pod that is gone leaves only events, and a name that starts with its controller's.
    SELECT event.ref
    FROM events AS event
    JOIN _controllers AS creator ON creator.ref = object_ref(
        creator.ref.api_group, creator.kind, event.namespace, regexp_replace(event.name, '-\w+$', '')
    )
    WHERE subject IN (creator.ref, creator.workload)
        AND creator.kind NOT IN ('Deployment', 'CronJob')
        AND event.kind = 'Pod'
        AND event.ref NOT IN (SELECT ref FROM _pods)
)

SELECT ref FROM members
UNION
SELECT owner FROM owners SEMI JOIN members USING (ref)
UNION
SELECT used FROM users WHERE pod IN (SELECT ref FROM members)
UNION
SELECT object_ref('', 'Endpoints', (subject).namespace, (subject).name) WHERE (subject).kind = 'Service';

-- Normal entries that every start causes, and those that a better entry already covers.
CREATE MACRO _is_routine(entry) AS
NOT entry.warning AND CASE entry.type
    WHEN 'condition' THEN NOT (
        entry.ref.kind IN ('Node', 'Deployment', 'Job')
        AND regexp_matches(entry.message, '^(Ready|Available|Complete)=')
    )
    WHEN 'event' THEN regexp_matches(
        entry.message,
        '^(Scheduled|Pulling|Pulled|Created|Started|SuccessfulCreate|RegisteredNode|LeaderElection'
        || '|NodeHas(Sufficient|No)\w+|NodeAllocatableEnforced)\b|^Starting$'
    )
    WHEN 'deletion' THEN regexp_matches(entry.message, '^(Deleted by|Gone$)')
    ELSE false
END;

-- Rows of _timeline_entries, with repeats merged into their first. The errors that a node logged only
-- while its kubelet started become one entry.
CREATE MACRO _without_repeats(entries) AS TABLE
WITH starts AS (
    SELECT node, moment - INTERVAL 5 SECOND AS began
    FROM (SELECT *, unnest([time, until]) AS moment FROM _timeline_entries WHERE type = 'event')
    WHERE message LIKE 'Starting: Starting kubelet%'
    GROUP BY ALL
),

marked AS (
    SELECT
        entry.*,
        CASE
            WHEN type = 'error'
                AND (ref.kind = 'Component' OR ref.name LIKE '%-' || entry.node)
                AND time <= first_start.began + INTERVAL 20 SECOND
                AND until <= last_start.began + INTERVAL 20 SECOND
                AND (first_start.began = last_start.began OR count <= 10)
                AND NOT within_minutes(until, 0.5)
            THEN first_start.began
        END AS start
    FROM query_table(entries) AS entry
    ASOF LEFT JOIN starts AS first_start
        ON first_start.node = entry.node AND entry.time >= first_start.began
    ASOF LEFT JOIN starts AS last_start
        ON last_start.node = entry.node AND entry.until >= last_start.began
),

grouped AS (
    SELECT
        arg_min(marked, (time, ref, message)) AS first,
        count(DISTINCT ref) AS objects,
        count(DISTINCT pattern) AS errors,
        sum(count)::BIGINT AS count
    FROM marked
    GROUP BY
        type,
        warning,
        start,
        if(start IS NULL, workload, node_ref(node)),
        CASE WHEN start IS NULL THEN coalesce(pattern, _log_pattern(message)) END,
        CASE
            WHEN type IN ('rollout', 'boot', 'change', 'incident') THEN time
            WHEN type != 'error' THEN date_trunc('minute', time)
        END
)

SELECT
    first.time,
    first.type,
    first.warning,
    first.node,
    CASE
        WHEN errors > 1 THEN
            format('{} different errors, only while the kubelet started. The first: ', errors)
        WHEN objects > 1 THEN counted(objects, lower(first.ref.kind)) || ': '
        ELSE ''
    END || first.message AS message,
    count,
    first.ref
FROM grouped;
