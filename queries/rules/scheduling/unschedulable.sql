-- title: The scheduler finds no node for a pod
-- severity: critical
-- needs: Pod
-- given: FROM _unready_pods WHERE node IS NULL
-- shows: unscheduled
-- explains: not-ready
-- why: The pod stays Pending until a node changes or the pod asks for less. The reason is computed
--   for each node: selector, affinity, taints, free resources, host ports and volumes. Where that
--   leaves a node open, the scheduler's own message gives the reason.
-- look-alikes: A pod that the scheduler has not looked at yet, or for which an autoscaler is
--   adding a node.
-- fix: Change what the pod asks for, or make a node meet it.
WITH reasons AS (
    SELECT
        demand,
        array_to_string([_obstacle_text(o) FOR o IN obstacles], ' and ') AS reason,
        min(obstacles[1]) AS obstacle,
        sum(node_count) AS total,
        list_sort(flatten(list(nodes))) AS names,
        _listing(names, total) AS nodes_text,
        format('{} {}', if(total > 1, 'each of ', '') || nodes_text, reason) AS words,
        -- How far these nodes are from taking the pod. The nearest ones show the real obstacle.
        min(CASE
            WHEN eligible THEN 0
            WHEN obstacles[1].test != 'taint' THEN 3
            WHEN list_bool_or([o.key LIKE 'node-role.kubernetes.io/%' FOR o IN obstacles]) THEN 2
            ELSE 1
        END) AS distance,
        distance = min(distance) OVER (PARTITION BY demand) AS is_nearest,
        (distance, min(len(obstacles)), -total, reason = 'is cordoned', reason) AS rank
    FROM _unscheduled_obstacles
    GROUP BY demand, reason
),

nearest AS (
    SELECT
        demand,
        bool_and(reason != '') AS computed,
        first(reasons ORDER BY rank) AS best,
        (list(words ORDER BY rank) FILTER (distance < 2 AND (is_nearest OR (reason = 'is cordoned' AND total > 1))))[2] AS next_reason,
        bool_or(distance = 3) AS selects_some,
        listed(list(obstacle.key || '=' || obstacle.found) FILTER (distance = 3)) AS other_labels,
        list(_placement_evidence('Node ' || nodes_text, nullif(reason, '')) ORDER BY rank)[:4] AS by_node
    FROM reasons
    GROUP BY demand
),

explained AS (
    SELECT
        pod.*,
        by_node,
        format('{} cannot be scheduled: ', if(workload = ref, named(ref), 'A pod of ' || named(workload))) AS opening,
        _excerpt(_placement_text(placement), 110) AS wanted,
        CASE
            WHEN home.demand IS NOT NULL THEN concat(
                'its volume is tied to ', coalesce(_excerpt(home.needed, 70), 'certain nodes'),
                ', and every node that ', if(home.certain, 'can', 'may'), ' reach it is cordoned',
                ' (' || _listed_or_counted(home.nodes, 'node') || ')'
            )
            WHEN computed IS NOT true THEN coalesce(verdict.reason, 'the scheduler gives no reason')
            WHEN best.obstacle.test = 'architecture' THEN best.words
            WHEN best.distance = 3 THEN format(
                'no node matches its {} ({})',
                wanted,
                coalesce('the nodes have ' || _excerpt(other_labels, 70), 'none has the label ' || best.obstacle.key)
            )
            WHEN best.distance > 0 AND if(only_node IS NULL, selects_some, names_its_node) THEN
                format('among the nodes that match its {}, {}', wanted, best.words)
            ELSE best.words
        END AS reason,
        CASE WHEN home.demand IS NULL THEN if(computed, nearest.next_reason, verdict.next_reason) END AS next_reason,
        CASE
            WHEN home.demand IS NOT NULL THEN concat(
                'Uncordon the node that can reach the volume once its maintenance is over, or add one that can.',
                command('kubectl uncordon ' || CASE WHEN home.certain OR len(home.nodes) = 1 THEN _operand(home.nodes[1]) END)
            )
            WHEN computed AND best.reason = 'is cordoned' THEN
                _obstacle_fix(best.obstacle) || command('kubectl uncordon ' || _operand(best.names[-1]))
            ELSE coalesce(
                if(computed, _obstacle_fix(best.obstacle), verdict.known.fix),
                'Remove from the pod the requirement that the scheduler names, or add a node that meets it.'
            ) || _edit_fix(workload)
        END AS fix
    FROM _unscheduled_pods AS pod
    LEFT JOIN nearest USING (demand)
    LEFT JOIN _scheduler_verdicts AS verdict USING (demand)
    LEFT JOIN _cordoned_volumes AS home USING (demand)
)

SELECT
    workload AS subject,
    [ref] AS affected,
    severity,
    concat(
        opening,
        reason,
        CASE WHEN len(opening || reason || next_reason) < 280 THEN '; ' || next_reason END,
        '.'
    ) AS summary,
    list_append(by_node, scheduler_proof) AS evidence,
    fix,
    within_minutes(since, 10)
        AND ref IN (SELECT ref FROM events WHERE reason IN ('TriggeredScaleUp', 'Nominated'))
        AS provisional
FROM explained;
