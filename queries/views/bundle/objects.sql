-- An object of any kind, as the API server had it.
--
-- api_group: Its API group; empty for the core group.
-- kind: Its kind, such as `Pod`.
-- json: The whole object. Read it with `json ->> '$.spec.field'`.
-- version: The version of the group in which it was read.
-- resource_version: Its `metadata.resourceVersion`.
CREATE VIEW objects AS
SELECT
    api_group,
    kind,
    namespace,
    name,
    json,
    version,
    uid,
    resource_version,
    capture,
    object_ref(api_group, kind, namespace, name) AS ref
FROM _bundle.objects
ANTI JOIN _superseded_objects USING (capture, api_group, kind, namespace, name);
