-- Pods that should be ready and are not. `severity` says whether their workload is down for it.
CREATE TABLE _unready_pods AS
SELECT
    pod.*,
    coalesce(pod.readiness.lastTransitionTime, pod.created) AS since,
    if(pod.workload IN (SELECT workload FROM _pods WHERE live AND ready), 'warning', 'critical')
        AS severity
FROM _pods AS pod
WHERE pod.live AND NOT pod.ready AND pod.phase IS NOT NULL;
