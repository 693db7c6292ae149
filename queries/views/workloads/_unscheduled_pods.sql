-- Pods for which the scheduler found no node. Those that ask the same of a node share a `demand`.
CREATE TABLE _unscheduled_pods AS
SELECT
    *,
    _condition(conditions, 'PodScheduled').message AS scheduler_message,
    _placement(spec, NULL) AS placement,
    [v.persistentVolumeClaim.claimName FOR v IN spec.volumes IF v.persistentVolumeClaim IS NOT NULL]
        AS claims,
    hash(
        placement,
        [(c.resources.requests, c.ports) FOR c IN list_concat(spec.initContainers, spec.containers)],
        [namespace || '/' || claim FOR claim IN claims]
    ) AS demand
FROM _unready_pods
WHERE node IS NULL AND _condition(conditions, 'PodScheduled').reason = 'Unschedulable';
