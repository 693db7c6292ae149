-- title: Several workloads wait because the nodes are full
-- severity: warning
-- needs: Pod, Node
-- given: FROM _unready_pods WHERE node IS NULL
-- explains: unscheduled
-- why: The scheduler counts requests, not use. Each of these pods would fit on an emptier node.
-- look-alikes: A pod that asks for more than any node has at all, which no tidying helps.
-- fix: Lower the requests of what runs there, or add a node.
WITH crowded AS (
    SELECT
        demand,
        min(obstacles[1].key) AS resource,
        list(node) AS nodes,
        min(evidence('Node ' || node, _obstacle_text(obstacles[1]))) AS proof
    FROM _unscheduled_obstacles
    WHERE eligible
    GROUP BY demand
    HAVING bool_and(coalesce(list_bool_and([o.test = 'room' FOR o IN obstacles]), false))
)

SELECT
    thing_ref('Capacity', resource) AS subject,
    list(ref) AS affected,
    format(
        '{} of {} wait because too little {} is left on {}.',
        counted(count(*), 'pod'), listed(list(named(workload))), resource, listed(flatten(list(nodes)))
    ) AS summary,
    list(DISTINCT proof)[:3] AS evidence
FROM crowded
JOIN _unscheduled_pods USING (demand)
GROUP BY resource
HAVING count(DISTINCT workload) > 1;
