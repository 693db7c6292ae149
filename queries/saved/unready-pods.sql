-- title: Which pods are not ready, since when, and what do they wait for?
-- needs: Pod
WITH stuck AS (
    SELECT pod_ref AS ref, arg_min(waiting, (NOT init, name)) AS waiting
    FROM _containers
    WHERE waiting.reason NOT IN ('PodInitializing', 'ContainerCreating')
    GROUP BY pod_ref
),

warned AS (
    SELECT uid, arg_max({'reason': reason, 'message': message}, last_seen) AS warning
    FROM events
    WHERE kind = 'Pod' AND type = 'Warning'
    GROUP BY uid
)

SELECT
    namespace,
    name,
    node,
    phase,
    age_text(coalesce(readiness.lastTransitionTime, created)) AS unready_for,
    unnest(coalesce(waiting, warning, (
        [{'reason': c.reason, 'message': c.message} FOR c IN conditions IF c.status = 'False']
    )[1]))
FROM _pods
LEFT JOIN stuck USING (ref)
LEFT JOIN warned USING (uid)
WHERE live AND NOT ready
ORDER BY namespace, name;
