-- A resource or subresource that the API server offered, in each version.
--
-- api_group: Its API group; empty for the core group.
-- version: The version of the group.
-- name: Its plural, such as `pods` or `pods/log`.
-- kind: Its kind.
-- namespaced: Whether its objects live in namespaces.
-- verbs: What can be done with it.
-- short_names: Its short names, such as `po`.
CREATE TABLE api_resources AS
SELECT
    _group_of(document.groupVersion) AS api_group,
    split_part(document.groupVersion, '/', -1) AS version,
    resource.name,
    resource.kind,
    resource.namespaced,
    resource.verbs,
    coalesce(resource.shortNames, []) AS short_names
FROM (
    SELECT
        from_json(content, {
            'groupVersion': 'VARCHAR',
            'resources': [{
                'name': 'VARCHAR',
                'kind': 'VARCHAR',
                'namespaced': 'BOOLEAN',
                'verbs': ['VARCHAR'],
                'shortNames': ['VARCHAR']
            }]
        }::JSON) AS document,
        unnest((document).resources) AS resource
    FROM files
    WHERE probe = 'discovery' AND json_valid(content)
);
