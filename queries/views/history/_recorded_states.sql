-- For each recorded version of an object, what was wrong with it, and until when it held.
-- `failure` is more than "not ready": what does not happen at a normal start.
CREATE TABLE _recorded_states AS
WITH parsed AS (
    SELECT time, change, ref, kind, namespace, unnest(from_json(coalesce(json, '{}'), {
        'metadata': _metadata_shape(),
        'status': {
            'phase': 'VARCHAR',
            'reason': 'VARCHAR',
            'conditions': _conditions_shape(),
            'initContainerStatuses': _container_statuses_shape(),
            'containerStatuses': _container_statuses_shape()
        },
        'subsets': [{'addresses': [{'ip': 'VARCHAR'}]}]
    }::JSON))
    FROM object_changes
    WHERE kind NOT IN ('Event', 'Lease', 'Secret', 'ConfigMap', 'ReplicaSet', 'EndpointSlice')
),

versions AS (
    SELECT
        *,
        ref.api_group = '' AND kind = 'Pod' AS is_pod,
        change = 'deleted' OR metadata.deletionTimestamp IS NOT NULL AS is_gone,
        list_concat(status.initContainerStatuses, status.containerStatuses) AS statuses,
        list_sum([s.restartCount FOR s IN statuses]) AS restarts,
        [c FOR c IN status.conditions IF _shows_problem(c)] AS problems,
        _controller_ref(metadata, namespace) AS controller,
        least(lead(time) OVER (PARTITION BY ref ORDER BY time), (
            SELECT min(since) FROM _bundle.spans WHERE is_new_run AND since > time
        )) AS replaced
    FROM parsed
),

judged AS (
    SELECT
        time, change, replaced, is_gone, statuses, status.phase,
        if(kind = 'Endpoints', service_ref(namespace, ref.name), ref) AS ref,
        CASE
            WHEN is_pod AND controller.kind = 'ReplicaSet' AND metadata.labels['pod-template-hash'] IS NOT NULL
                THEN _deployment_of(controller, metadata.labels)
            WHEN is_pod AND controller.kind != 'Node' THEN controller
        END AS workload,
        is_pod AND restarts > lag(restarts) OVER (PARTITION BY ref ORDER BY time) AS has_restarted,
        NOT is_gone AND CASE
            WHEN is_pod THEN status.phase != 'Succeeded'
                AND _condition(status.conditions, 'Ready').status IS DISTINCT FROM 'True'
            WHEN kind = 'Endpoints' THEN coalesce(len(flatten([s.addresses FOR s IN subsets])), 0) = 0
            ELSE coalesce(len(problems), 0) > 0
        END AS is_bad,
        CASE
            WHEN is_pod THEN coalesce(
                status.reason,
                CASE WHEN _condition(status.conditions, 'PodScheduled').reason = 'Unschedulable' THEN 'Unschedulable' END,
                [_exit_text(s.state.terminated) FOR s IN statuses IF s.state.terminated.exitCode != 0][1],
                [
                    s.state.waiting.reason FOR s IN statuses
                    IF s.state.waiting.reason NOT IN ('ContainerCreating', 'PodInitializing')
                ][1]
            )
            ELSE [
                concat(c.type, '=', c.status, ' (' || nullif(c.reason, '') || ')') FOR c IN problems
                IF c.status = 'True'
            ][1]
        END AS failure
    FROM versions
)

SELECT
    time,
    change,
    ref,
    coalesce(workload, ref) AS subject,
    is_gone,
    is_bad,
    failure,
    -- A failed pod stays, long after its moment.
    CASE WHEN phase = 'Failed' THEN least(replaced, time + INTERVAL 30 SECOND) ELSE replaced END AS until,
    phase = 'Failed' AS is_over,
    CASE WHEN has_restarted AND NOT is_gone THEN
        _exit_text(list_reverse_sort([
            {'finishedAt': s.lastState.terminated.finishedAt, 'exit': s.lastState.terminated} FOR s IN statuses
            IF s.lastState.terminated IS NOT NULL
        ])[1].exit)
    END AS restarted_after
FROM judged;
