-- For each demand of the unscheduled pods, what stands in its way on each node.
CREATE TABLE _unscheduled_obstacles AS
WITH demands AS (
    SELECT DISTINCT ON (demand)
        demand,
        placement,
        -- A DaemonSet's pod is meant for one node, and the others are beside the point.
        CASE WHEN controller.kind = 'DaemonSet' THEN
            [r.values[1] FOR r IN placement.alternatives[1] IF r.key = 'metadata.name'][1]
        END AS only_node
    FROM _unscheduled_pods
)

SELECT demand, node.name AS node, _obstacles(placement, node) AS obstacles
FROM demands
JOIN _nodes AS node ON coalesce(node.name = only_node, true);
