-- title: The scheduler or the controller manager has no leader
-- severity: critical
-- needs: Lease.coordination.k8s.io
-- given: FROM _heartbeats WHERE namespace = 'kube-system' AND silence > 90
--   AND name IN ('kube-scheduler', 'kube-controller-manager')
-- shows: no-leader
-- explains: not-ready
-- why: Without the scheduler no pod gets a node. Without the controller manager no pod is replaced,
--   and the statuses of nodes, workloads and Services go stale.
-- look-alikes: A change of leader, which takes seconds. A Lease left from before leader election
--   was turned off.
-- fix: Read the component's log on the control-plane nodes, and get it running.
SELECT
    thing_ref('Component', lease.name) AS subject,
    list(pod.ref) FILTER (pod.ref IS NOT NULL) AS affected,
    format(
        '{} is not working: its leader has not renewed its Lease for {}.',
        lease.name, duration_text(lease.silence)
    ) AS summary,
    [field_evidence(lease.ref, 'spec.renewTime', time_text(lease.renewed))] AS evidence
FROM _heartbeats AS lease
LEFT JOIN (
    FROM _unready_pods WHERE node IS NULL AND _condition(conditions, 'PodScheduled') IS NULL
) AS pod ON lease.name = 'kube-scheduler'
WHERE lease.namespace = 'kube-system'
    AND lease.name IN ('kube-scheduler', 'kube-controller-manager')
    AND lease.silence > 90
    AND lease.name NOT IN (
        SELECT component FROM _component_flags WHERE flag = 'leader-elect' AND value = 'false'
    )
GROUP BY lease.ref, lease.name, lease.silence, lease.renewed;
