-- title: The scheduler finds no node for a pod
-- severity: critical
-- needs: Pod
-- given: FROM _unready_pods WHERE node IS NULL
-- shows: unscheduled
-- explains: not-ready
-- why: The pod stays Pending until a node changes or the pod asks for less.
-- look-alikes: A pod that the scheduler has not looked at yet.
-- fix: Change what the pod asks for, or make a node meet it.
WITH reasons AS (
    SELECT
        demand,
        coalesce(
            nullif(array_to_string([_obstacle_text(o) FOR o IN obstacles], ' and '), ''),
            'passes the selector, affinity and taints'
        ) AS reason,
        list(node) AS nodes,
        bool_or(len(obstacles) = 0) AS open
    FROM _unscheduled_obstacles
    GROUP BY ALL
),

verdicts AS (
    SELECT
        demand,
        CASE WHEN NOT bool_or(open) THEN
            if(count(*) = 1, 'every node ' || any_value(reason), NULL)
        END AS verdict,
        list(evidence('Node ' || listed(nodes), reason) ORDER BY len(nodes) DESC, reason) AS by_node
    FROM reasons
    GROUP BY demand
)

SELECT
    workload AS subject,
    [ref] AS affected,
    severity,
    format(
        '{} cannot be scheduled: {}.',
        if(workload = ref, named(ref), 'A pod of ' || named(workload)),
        rtrim(coalesce(verdict, split_part(scheduler_message, ' preemption: ', 1)), '.')
    ) AS summary,
    list_append(by_node, field_evidence(ref, 'condition PodScheduled', scheduler_message))
        AS evidence
FROM _unscheduled_pods
LEFT JOIN verdicts USING (demand);
