-- Objects that a newer capture holds too, or shows to be gone.
CREATE TABLE _superseded_objects AS
WITH newer AS (
    SELECT earlier.id AS earlier, later.id AS later
    FROM captures AS earlier
    JOIN captures AS later ON (later.started, later.id) > (earlier.started, earlier.id)
    WHERE later.id IN (SELECT capture FROM _bundle.coverage WHERE source = 'objects')
),

candidates AS MATERIALIZED (
    SELECT capture, api_group, kind, namespace, name, newer.later
    FROM _bundle.objects
    JOIN newer ON newer.earlier = capture
)

SELECT old.capture, api_group, kind, namespace, name
FROM candidates AS old
SEMI JOIN (
    SELECT capture AS later, api_group, kind, namespace, name FROM _bundle.objects
) USING (later, api_group, kind, namespace, name)
UNION
SELECT old.capture, old.api_group, old.kind, old.namespace, old.name
FROM candidates AS old
JOIN _complete_scopes AS scope
    ON scope.capture = old.later AND scope.api_group = old.api_group AND scope.kind = old.kind
WHERE coalesce(scope.namespace = old.namespace, true)
    AND NOT coalesce(list_contains(scope.except_namespaces, old.namespace), false);
