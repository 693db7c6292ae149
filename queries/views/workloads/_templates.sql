-- What each workload's next pod will look like. A pod with no known template stands for itself.
CREATE TABLE _templates AS
WITH specs AS (
    SELECT ref, namespace, pod_labels AS labels, pod_spec AS spec, wants_pods
    FROM _controllers
    WHERE ref = workload
    UNION ALL
    SELECT ref, namespace, labels, spec, live
    FROM _pods
    WHERE workload NOT IN (SELECT ref FROM _controllers)
)

SELECT
    *,
    _placement(
        spec, CASE WHEN ref.kind = 'DaemonSet' THEN _daemon_tolerations(spec.hostNetwork) END
    ) AS placement
FROM specs;
