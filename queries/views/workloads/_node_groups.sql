-- Nodes that look alike to an unscheduled pod: they have the same taints, and the same values for
-- the labels that it asks about. One of them can be tested for all.
CREATE TABLE _node_groups AS
SELECT
    label_keys,
    CASE WHEN pinned THEN node.name END AS only_node,
    node.name AS node,
    dense_rank() OVER (
        ORDER BY label_keys, pinned, [node.facts[key] FOR key IN label_keys], node.taints
    ) AS node_group
FROM (SELECT DISTINCT label_keys, only_node IS NOT NULL AS pinned FROM _unscheduled_pods)
CROSS JOIN _nodes AS node;
