-- For each demand of the unscheduled pods, what stands in its way on each node. Only a node that
-- is `eligible`, by selector, affinity and taints, is weighed for room, ports and volumes.
CREATE TABLE _unscheduled_obstacles AS
WITH demands AS MATERIALIZED (
    SELECT DISTINCT ON (demand)
        demand,
        ref,
        placement,
        claims,
        -- A DaemonSet's pod is meant for one node, and the others are beside the point.
        CASE WHEN controller.kind = 'DaemonSet' THEN
            [r.values[1] FOR r IN placement.alternatives[1] IF r.key = 'metadata.name'][1]
        END AS only_node
    FROM _unscheduled_pods
),

placed AS MATERIALIZED (
    SELECT demand, demands.ref, claims, node.name AS node, _obstacles(placement, node) AS obstacles
    FROM demands
    JOIN _nodes AS node ON coalesce(node.name = only_node, true)
),

taken AS (
    SELECT node, resource, sum(amount) AS used, min(ref) AS holder FROM _pod_requests GROUP BY ALL
),

room AS (
    SELECT
        demand,
        placed.node,
        wanted.resource,
        wanted.amount,
        taken.holder,
        resource LIKE 'port %' AS is_port,
        if(is_port, 1, coalesce(quantity(_nodes.allocatable[resource]), 0)) AS capacity,
        capacity - coalesce(taken.used, 0) AS free
    FROM placed
    JOIN (SELECT ref, resource, amount FROM _pod_requests) AS wanted USING (ref)
    JOIN _nodes ON _nodes.name = placed.node
    LEFT JOIN taken USING (node, resource)
    WHERE len(obstacles) = 0 AND _nodes.allocatable IS NOT NULL AND wanted.amount > free + 1e-9
),

volumes AS (
    SELECT
        name,
        json ->> '$.spec.claimRef.namespace' AS namespace,
        json ->> '$.spec.claimRef.name' AS claim,
        from_json(
            json -> '$.spec.nodeAffinity.required.nodeSelectorTerms',
            [{'matchExpressions': _requirements_shape(), 'matchFields': _requirements_shape()}]::JSON
        ) AS terms
    FROM objects
    WHERE api_group = '' AND kind = 'PersistentVolume'
),

further AS (
    SELECT demand, node, {
        'test': CASE WHEN is_port THEN 'port' WHEN amount > capacity THEN 'size' ELSE 'room' END,
        'key': resource,
        'wanted': _amount_text(resource, amount),
        'found': CASE
            WHEN is_port THEN named(holder)
            ELSE _amount_text(resource, if(amount > capacity, capacity, greatest(free, 0)))
        END
    } AS obstacle
    FROM room
    UNION ALL
    SELECT demand, node, {
        'test': 'volume',
        'key': volumes.name,
        'wanted': _shortest([
            _unmet(list_concat(t.matchExpressions, t.matchFields), _nodes.facts, 'volume') FOR t IN terms
        ])[1].wanted,
        'found': NULL
    } AS obstacle
    FROM (SELECT *, ref.namespace, unnest(claims) AS claim FROM placed WHERE len(obstacles) = 0)
    JOIN volumes USING (namespace, claim)
    JOIN _nodes ON _nodes.name = node
    WHERE (obstacle).wanted IS NOT NULL
)

SELECT demand, node, len(obstacles) = 0 AS eligible, list_concat(obstacles, more) AS obstacles
FROM placed
LEFT JOIN (SELECT demand, node, list(obstacle ORDER BY obstacle) AS more FROM further GROUP BY ALL)
    USING (demand, node);
