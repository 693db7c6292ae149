-- The timeline, with a row for each pod and node that logged an error. `until` is when an entry last
-- happened. `workload` and `pattern` are what repeats of it share.
CREATE TABLE _timeline_entries AS
WITH conditions AS (
    SELECT
        ref,
        unnest(from_json(json, {'status': {'conditions': _conditions_shape()}}::JSON).status.conditions)
            AS condition
    FROM objects
    WHERE contains(json, '"lastTransitionTime"') AND NOT (api_group = '' AND kind = 'Pod')
    UNION ALL
    -- A pod passes through the others on its way to Ready.
    SELECT ref, unnest([
        c FOR c IN conditions
        IF c.type = 'Ready'
            OR (c.type, c.status) IN (('PodScheduled', 'False'), ('DisruptionTarget', 'True'))
    ])
    FROM _pods
),

revisions AS (
    SELECT
        workload AS ref,
        created,
        annotations['deployment.kubernetes.io/revision'] AS revision,
        [c.image FOR c IN pod_spec.containers] AS images
    FROM _controllers
    WHERE kind = 'ReplicaSet'
    UNION ALL
    SELECT
        coalesce(
            _controller_ref(from_json(json, {'metadata': _metadata_shape()}::JSON).metadata, namespace),
            ref
        ),
        try_cast(json ->> '$.metadata.creationTimestamp' AS TIMESTAMPTZ),
        json ->> '$.revision',
        json ->> '$.data.spec.template.spec.containers[*].image'
    FROM objects
    WHERE api_group = 'apps' AND kind = 'ControllerRevision'
),

entries AS (
    SELECT
        'event' AS type,
        ref,
        first_seen AS time,
        last_seen AS until,
        type = 'Warning' AS warning,
        concat_ws(': ', reason, nullif(message, '')) AS message,
        count::BIGINT AS count,
        component IN ('kubelet', 'kube-proxy') AS by_node_clock
    FROM events
    UNION ALL BY NAME
    SELECT
        'condition' AS type,
        ref,
        condition.lastTransitionTime AS time,
        _shows_problem(condition) AS warning,
        concat_ws(
            ': ',
            concat(condition.type, '=', condition.status, ' (' || nullif(condition.reason, '') || ')'),
            nullif(condition.message, '')
        ) AS message,
        -- The control plane writes these, and a kubelet the others.
        condition.status != 'Unknown' AND condition.type NOT IN ('PodScheduled', 'DisruptionTarget')
            AS by_node_clock
    FROM conditions
    UNION ALL BY NAME
    SELECT
        'restart' AS type,
        pod_ref AS ref,
        last_exit.finishedAt AS time,
        true AS warning,
        concat(
            title, coalesce(' exited with code ' || last_exit.exitCode, ' restarted'), ' (' || last_exit.reason || ')'
        ) AS message,
        restarts AS count,
        true AS by_node_clock
    FROM _containers
    WHERE restarts > 0
    UNION ALL BY NAME
    SELECT
        'rollout' AS type,
        ref,
        created AS time,
        concat_ws(': ', concat_ws(' ', 'Revision', revision), array_to_string(images, ', ')) AS message
    FROM revisions
    UNION ALL BY NAME
    SELECT 'deletion' AS type, * FROM _deletion_entries
    UNION ALL BY NAME
    SELECT 'change' AS type, ref, time, upper(action[1]) || action[2:] AS message
    FROM _recorded_edits
    WHERE NOT is_deletion
    UNION ALL BY NAME
    SELECT
        'boot' AS type,
        node_ref(node) AS ref,
        booted AS time,
        concat('Booted', ' kernel ' || kernel) AS message,
        true AS by_node_clock
    FROM hosts
    UNION ALL BY NAME
    SELECT 'error' AS type, *, true AS warning, true AS by_node_clock FROM _first_errors
),

placed AS (
    SELECT
        entry.* REPLACE (
            coalesce(entry.node, pod.node, CASE WHEN entry.ref.kind = 'Node' THEN entry.ref.name END)
                AS node
        ),
        coalesce(pod.workload, entry.ref) AS workload
    FROM entries AS entry
    LEFT JOIN _pods AS pod ON pod.ref = entry.ref
    WHERE entry.time > to_timestamp(0)  -- a runtime that lost a container reports 1970
)

SELECT
    time - coalesce(ahead, INTERVAL 0 SECOND) AS time,
    greatest(until, time) - coalesce(ahead, INTERVAL 0 SECOND) AS until,
    type,
    coalesce(warning, false) AS warning,
    placed.node,
    message,
    coalesce(count, 1) AS count,
    ref,
    workload,
    pattern
FROM placed
LEFT JOIN _node_clocks AS clock ON clock.node = if(by_node_clock, placed.node, NULL);
