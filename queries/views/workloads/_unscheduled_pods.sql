-- Pods for which the scheduler found no node. Those that ask the same of a node share a `demand`.
CREATE TABLE _unscheduled_pods AS
WITH refusals AS (
    -- kubectl 1.18 prints no time for the scheduler's events.
    SELECT ref, arg_max(event_evidence(_pod_events), (coalesce(last_seen, '-infinity'), message)) AS event_proof
    FROM _pod_events
    WHERE reason = 'FailedScheduling'
    GROUP BY ref
),

pods AS (
    SELECT
        ref,
        workload,
        severity,
        since,
        if(scheduled.reason IS NULL, event_proof, _condition_evidence(ref, 'PodScheduled', scheduled.message))
            AS scheduler_proof,
        (scheduler_proof).detail AS scheduler_message,
        -- A manifest may be out of date, so its affinity counts only where the scheduler speaks of one.
        _placement(
            {
                'nodeName': spec.nodeName,
                'nodeSelector': coalesce(spec.nodeSelector, template.nodeSelector),
                'tolerations': coalesce(spec.tolerations, template.tolerations),
                'affinity': coalesce(
                    spec.affinity, CASE WHEN contains(scheduler_message, 'node affinity') THEN template.affinity END
                )
            },
            NULL
        ) AS placement,
        [v.persistentVolumeClaim.claimName FOR v IN spec.volumes IF v.persistentVolumeClaim IS NOT NULL]
            AS claims,
        [
            (c.resources.requests, c.restartPolicy, [(p.hostIP, p.hostPort, p.protocol) FOR p IN c.ports IF p.hostPort > 0])
            FOR c IN list_concat(spec.initContainers, spec.containers)
        ] AS requests,
        spec.resources.requests AS pod_requests,
        controller.kind = 'DaemonSet' AS is_daemon,
        -- Where its tolerations were not printed, every taint would seem to keep it out.
        NOT _is_printed(partial) OR spec.tolerations IS NOT NULL AS has_spec
    FROM (SELECT *, _condition(conditions, 'PodScheduled') AS scheduled FROM _unready_pods)
    LEFT JOIN refusals USING (ref)
    LEFT JOIN (SELECT ref AS owner, pod_spec AS template FROM _controllers)
        ON owner = workload AND _is_printed(partial)
    WHERE node IS NULL AND coalesce(
        scheduled.reason = 'Unschedulable',
        -- kubectl does not print the condition's reason, and a plain table does not print the node.
        partial IS NOT NULL AND event_proof IS NOT NULL AND coalesce(len(statuses), 0) = 0
    )
)

SELECT
    pods.* EXCLUDE (requests, pod_requests, is_daemon),
    -- For a DaemonSet's pod, or one that names its host, the other nodes do not matter.
    if(is_daemon, [r.values[1] FOR r IN placement.alternatives[1] IF r.key = 'metadata.name'][1], named_node)
        AS only_node,
    named_node IS NOT NULL AND is_daemon IS NOT true AS names_its_node,
    list_sort(list_distinct([
        r.key FOR r IN list_concat(placement.required, flatten(placement.alternatives))
    ])) AS label_keys,
    hash(
        has_spec, placement, requests, pod_requests, [ref.namespace || '/' || claim FOR claim IN claims],
        -- Rules about other pods are not parsed, and differ by workload.
        CASE WHEN NOT has_spec OR regexp_matches(scheduler_message, 'pods? (anti-)?affinity|topology') THEN workload END
    ) AS demand
FROM pods
LEFT JOIN (
    SELECT labels['kubernetes.io/hostname'] AS host, min(name) AS named_node FROM _nodes GROUP BY host HAVING count(*) = 1
) ON host = [r.values[1] FOR r IN placement.required IF r.key = 'kubernetes.io/hostname'][1];
