-- What went wrong and is over, by the traces that any capture has. `began` is NULL where only the
-- recovery left one. Of two causes, the one with the higher `weight` says more.
CREATE TABLE _past_troubles AS
WITH boots AS MATERIALIZED (
    SELECT node_ref(node) AS ref, booted AS time, node_evidence(node, 'the boot time', time_text(booted)) AS evidence
    FROM hosts
    UNION ALL
    SELECT ref, first_seen, event_evidence(events) FROM events WHERE kind = 'Node' AND reason = 'Rebooted'
),

-- When a node comes back, its pods turn ready again, which says nothing of their own troubles.
own_recoveries AS (
    SELECT pod.ref, pod.readiness.lastTransitionTime AS time
    FROM _pods AS pod
    LEFT JOIN _nodes AS node ON node.name = pod.node
    WHERE NOT coalesce(epoch(time) - epoch(node.readiness.lastTransitionTime) BETWEEN -15 AND 15, false)
),

last_exits AS (
    SELECT
        container.workload AS subject,
        pod_ref AS ref,
        container.name AS container,
        last_exit.finishedAt AS began,
        greatest(running.startedAt, CASE
            WHEN recovery.time <= running.startedAt + INTERVAL 10 MINUTE THEN recovery.time
        END) AS ended,
        _exit_text(last_exit) AS what,
        CASE
            WHEN last_exit.reason = 'OOMKilled' THEN concat(
                format('The {} of {} was killed for lack of memory', title, named(container.workload)),
                ', with a limit of ' || memory_limit,
                '.'
            )
            WHEN last_exit.reason = 'Unknown' THEN format('Node {} or its runtime restarted.', container.node)
        END AS cause,
        3 AS weight,
        _container_evidence(pod_ref, 'status of ' || title, concat_ws(
            ', ', counted(restarts, 'restart'), 'last ' || _exit_text(last_exit)
        )) AS evidence
    FROM _containers AS container
    JOIN _pods AS pod ON pod.ref = pod_ref
    LEFT JOIN own_recoveries AS recovery ON recovery.ref = pod_ref
    WHERE container.live AND container.ready AND restarts > 0 AND last_exit.finishedAt > to_timestamp(0)
        AND running.startedAt IS NOT NULL
        -- Many programs exit once while what they need is still starting.
        AND (restarts > 1 OR last_exit.reason = 'OOMKilled' OR last_exit.finishedAt > pod.created + INTERVAL 15 SECOND)
),

warnings AS (
    SELECT
        coalesce(pod.workload, owner.workload, creator.workload, error.ref) AS subject,
        error.ref,
        -- Kubernetes counts an event up when the same thing happens again, however much later.
        if(epoch(last_seen) - epoch(first_seen) > if(count > 2, 900 * (count - 1), 120), last_seen, first_seen) AS began,
        greatest(last_seen, CASE
            WHEN recovery.time <= last_seen + INTERVAL 10 MINUTE THEN recovery.time
            -- A controller waits ever longer before it tries again.
            WHEN error.reason = 'FailedCreate' THEN (
                SELECT min(created) FROM _pods AS made
                WHERE made.workload = owner.workload AND created BETWEEN last_seen AND last_seen + INTERVAL 20 MINUTE
            )
        END) AS ended,
        error.reason AS what,
        CASE
            WHEN _is_specific(known) THEN format('{}: {} ({}).', named(subject), known.meaning, _excerpt(error.message, 140))
            WHEN error.reason != 'BackOff' THEN format('{}: {}', named(subject), _excerpt(error.message, 220))
        END AS cause,
        if(_is_specific(known), 2, 1) AS weight,
        proof AS evidence
    FROM _object_errors AS error
    LEFT JOIN _pods AS pod ON pod.ref = error.ref
    LEFT JOIN own_recoveries AS recovery ON recovery.ref = error.ref
    LEFT JOIN _controllers AS owner ON owner.ref = error.ref
    -- A pod that is gone has a name that starts with its controller's.
    LEFT JOIN (SELECT * FROM _controllers WHERE kind NOT IN ('Deployment', 'CronJob')) AS creator
        ON error.ref.kind = 'Pod'
        AND (creator.namespace, creator.name) = (error.ref.namespace, regexp_replace(error.ref.name, '-\w+$', ''))
    WHERE source = 'event' AND known.kind IS DISTINCT FROM 'harmless' AND error.reason != 'NodeNotReady'
        AND CASE
            WHEN pod.ref IS NOT NULL THEN NOT ongoing AND (pod.ready OR NOT pod.live)
            WHEN error.ref.kind = 'Pod' THEN collected('', 'Pod', error.ref.namespace)
            ELSE NOT ongoing OR (owner.ready >= owner.desired AND error.reason = 'FailedCreate')
        END
        AND (ended - began >= INTERVAL 20 SECOND OR (pod.ref IS NULL AND error.ref.kind = 'Pod' AND error.reason = 'Failed'))
        -- A probe fails until its program has started.
        AND NOT coalesce(
            error.reason = 'Unhealthy' AND ended - began < INTERVAL 5 MINUTE
                AND coalesce(began < pod.created + INTERVAL 20 SECOND, true),
            false
        )
),

recoveries AS (
    SELECT
        node.ref AS subject,
        node.ref,
        (
            SELECT max(last_seen) FROM events
            WHERE kind = 'Node' AND events.name = node.name AND last_seen <= state.lastTransitionTime
                AND events.reason = if(state.type = 'Ready', 'NodeNotReady', 'NodeHas' || state.type)
        ) AS began,
        state.lastTransitionTime AS ended,
        if(state.type = 'Ready', 'not ready', state.type) AS what,
        _condition_evidence(node.ref, state.type, format('{} since {}', state.status, time_text(ended))) AS evidence
    FROM (SELECT ref, name, created, readiness, unnest(conditions) AS state FROM _nodes) AS node
    WHERE NOT _shows_problem(state)
        AND (state.type = 'Ready' OR (
            state.type LIKE '%Pressure' AND state.lastTransitionTime > readiness.lastTransitionTime + INTERVAL 1 MINUTE
        ))
        AND (ended > created + INTERVAL 10 MINUTE OR began > created + INTERVAL 20 SECOND)
    UNION ALL
    SELECT
        workload, ref, NULL, readiness.lastTransitionTime, 'not ready',
        _condition_evidence(ref, 'Ready', 'True since ' || time_text(readiness.lastTransitionTime))
    FROM _pods
    WHERE live AND ready
        AND readiness.lastTransitionTime > list_max([s.state.running.startedAt FOR s IN statuses]) + INTERVAL 10 MINUTE
),

revisions AS (
    SELECT *, try_cast(annotations['deployment.kubernetes.io/revision'] AS INTEGER) AS revision
    FROM _controllers
    WHERE kind = 'ReplicaSet' AND workload.kind = 'Deployment'
),

-- Going back gives an older ReplicaSet the next number.
rollbacks AS (
    SELECT
        bad.workload AS subject,
        bad.workload AS ref,
        bad.created AS began,
        (SELECT max(_last_change(json)) FROM objects WHERE kind = 'ReplicaSet' AND objects.ref = bad.ref) AS ended,
        format('revision {} was rolled back', bad.revision) AS what,
        field_evidence(bad.ref, 'spec.replicas', '0') AS evidence
    FROM revisions AS bad
    JOIN revisions AS older ON older.workload = bad.workload AND older.revision = bad.revision + 1
    WHERE older.created < bad.created AND bad.desired = 0
),

troubles AS (
    FROM last_exits
    UNION ALL BY NAME
    FROM warnings
    UNION ALL BY NAME
    FROM recoveries
    UNION ALL BY NAME
    FROM rollbacks
    UNION ALL BY NAME
    SELECT
        ref AS subject, ref, time AS began, time AS ended, 'rebooted' AS what,
        named(ref) || ' rebooted.' AS cause, 4 AS weight, evidence
    FROM boots
    JOIN _nodes USING (ref)
    WHERE time > created + INTERVAL 10 MINUTE
)

SELECT * REPLACE (coalesce(weight, 0) AS weight)
FROM troubles
WHERE _is_recent_past(ended) AND coalesce(began <= ended, true) AND subject.name IS NOT NULL AND subject.kind IS NOT NULL
    -- Nothing works while a new cluster is still being set up.
    AND NOT coalesce(ended < (SELECT min(created) FROM _nodes) + INTERVAL 45 SECOND, false);
