-- title: How is each node, and when was it last heard from?
-- needs: Node, Pod
WITH residents AS (
    SELECT node AS name, count(*) AS total, count(*) FILTER (NOT ready) AS unready
    FROM _pods
    WHERE live
    GROUP BY node
)

SELECT
    node.name AS node,
    node.ready,
    age_text(node.readiness.lastTransitionTime) AS so_for,
    duration_text(lease.silence) AS silent_for,
    node.cordoned,
    [c.type FOR c IN node.conditions IF c.type != 'Ready' AND c.status = 'True'] AS conditions,
    coalesce(residents.total, 0) AS pods,
    coalesce(residents.unready, 0) AS unready_pods,
    CASE WHEN NOT node.ready THEN node.readiness.message END AS message
FROM _nodes AS node
LEFT JOIN residents USING (name)
LEFT JOIN _heartbeats AS lease ON lease.namespace = 'kube-node-lease' AND lease.name = node.name
ORDER BY node.ready, node.name;
