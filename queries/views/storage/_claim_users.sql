-- The claims that each unfinished pod mounts. An ephemeral volume's is named after pod and volume.
CREATE TABLE _claim_users AS
SELECT claim.ref AS claim, pod.ref AS pod, pod.workload, pod.node, pod.live, pod.phase
FROM (SELECT *, unnest(spec.volumes) AS volume FROM _pods) AS pod
JOIN _claims AS claim
    ON claim.namespace = pod.namespace
    AND claim.name = coalesce(
        pod.volume.persistentVolumeClaim.claimName, pod.name || '-' || pod.volume.name
    )
WHERE pod.phase NOT IN ('Succeeded', 'Failed');
