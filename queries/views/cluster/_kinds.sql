-- Every kind that the bundle knows of, from discovery, from definitions or from its objects.
CREATE TABLE _kinds AS
WITH mentions AS (
    SELECT api_group, kind, namespaced, list_prepend(name, short_names) AS names
    FROM api_resources
    WHERE NOT contains(name, '/')
    UNION ALL
    SELECT
        json ->> '$.spec.group',
        json ->> '$.spec.names.kind',
        (json ->> '$.spec.scope') = 'Namespaced',
        list_concat(
            json_extract_string(json, ['$.spec.names.plural', '$.spec.names.singular']),
            json ->> '$.spec.names.shortNames[*]'
        )
    FROM objects
    WHERE kind = 'CustomResourceDefinition'
    UNION ALL
    SELECT api_group, kind, bool_or(namespace != ''), [] FROM objects GROUP BY ALL
    UNION ALL
    SELECT DISTINCT api_group, kind, NULL, [split_part(target, '.', 1)] FROM coverage WHERE source = 'objects'
)

SELECT
    api_group,
    kind,
    coalesce(bool_or(namespaced), true) AS namespaced,
    list_distinct(flatten(list(names))) AS names
FROM mentions
WHERE api_group IS NOT NULL AND kind IS NOT NULL
GROUP BY ALL;
