-- For each hub and each Service with a topology annotation, the nodes whose endpoints it keeps.
CREATE TABLE _topology AS
WITH declared AS (
    SELECT
        kind,
        name,
        json,
        json ->> '$.metadata.labels."apps.openyurt.io/nodepool"' AS pool
    FROM (
        SELECT 0 AS preference, kind, name, json FROM objects WHERE kind IN ('Node', 'NodePool')
        UNION ALL
        SELECT 1, kind, name, json FROM _cached_objects WHERE kind IN ('Node', 'NodePool')
    )
    WHERE EXISTS (FROM yurthub_hubs)
    QUALIFY row_number() OVER (PARTITION BY kind, name ORDER BY preference) = 1
),

members AS (
    SELECT pool, arg_min(nodes, preference) AS nodes
    FROM (
        SELECT 0 AS preference, name AS pool, json ->> '$.status.nodes[*]' AS nodes
        FROM declared
        WHERE kind = 'NodePool'
        UNION ALL
        SELECT 1, pool, list(name) FROM declared WHERE kind = 'Node' GROUP BY pool
    )
    GROUP BY pool
),

hubs AS (
    SELECT hub.node, coalesce(flag.value, declared.pool) AS pool
    FROM yurthub_hubs AS hub
    LEFT JOIN declared ON declared.kind = 'Node' AND declared.name = hub.node
    LEFT JOIN _component_flags AS flag
        ON flag.node = hub.node AND flag.component = 'yurthub' AND flag.flag = 'nodepool-name'
)

SELECT
    hubs.node,
    service.namespace,
    service.name AS service,
    service.annotations['openyurt.io/topologyKeys'] AS key,
    CASE WHEN key != 'kubernetes.io/hostname' THEN hubs.pool END AS pool,
    -- A node in no pool keeps only its own endpoints.
    if(key = 'kubernetes.io/hostname' OR hubs.pool IS NULL, [hubs.node], members.nodes) AS nodes
FROM _known_services AS service
CROSS JOIN hubs
LEFT JOIN members ON members.pool = hubs.pool
WHERE key IN ('kubernetes.io/hostname', 'openyurt.io/nodepool', 'kubernetes.io/zone');
