-- A file in the disk cache of a node's yurthub.
--
-- node: The node that holds the cache.
-- component: The client for which it is cached, such as `kube-proxy`.
-- resource: The resource, such as `endpointslices`; NULL for the hub's own files.
-- json: The cached object; NULL if the file is not JSON.
-- problem: Why `json` is NULL.
-- path: The file's path below the cache's root.
-- modified: When the hub last wrote it.
CREATE TABLE yurthub_cache AS
WITH newest AS (
    SELECT
        cached.*,
        -- [component, resource, (namespace,) name], in every layout
        string_split(replace(path, '/partialobjectmetadatas.v1.meta.k8s.io/', '/'), '/') AS parts,
        len(parts) IN (3, 4) AND parts[1] != '_internal' AS is_object
    FROM _bundle.yurthub_cache AS cached
    JOIN captures ON captures.id = cached.capture
    QUALIFY rank() OVER (PARTITION BY cached.node ORDER BY captures.started DESC, capture) = 1
)

SELECT
    node,
    component,
    CASE WHEN is_object THEN split_part(parts[2], '.', 1) END AS resource,
    CASE WHEN is_object THEN if(len(parts) = 4, parts[3], '') END AS namespace,
    parts[-1] AS name,
    json,
    problem,
    path,
    modified,
    capture
FROM newest;
