-- The readable objects in yurthub's caches, shaped like `objects`.
CREATE TABLE _cached_objects AS
WITH parsed AS (
    SELECT
        *,
        from_json(json, {
            'apiVersion': 'VARCHAR',
            'kind': 'VARCHAR',
            'metadata': {
                'uid': 'VARCHAR', 'resourceVersion': 'VARCHAR', 'creationTimestamp': 'TIMESTAMPTZ'
            }
        }::JSON) AS head
    FROM yurthub_cache
    WHERE resource IS NOT NULL AND json IS NOT NULL AND NOT contains(path, '/tmp_')
)

SELECT
    node,
    component,
    resource,
    _group_of(head.apiVersion) AS api_group,
    head.kind,
    namespace,
    name,
    object_ref(api_group, head.kind, namespace, name) AS ref,
    head.metadata.uid,
    head.metadata.resourceVersion AS resource_version,
    head.metadata.creationTimestamp AS created,
    json,
    path
FROM parsed;
