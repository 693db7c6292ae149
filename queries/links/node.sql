-- A node's fault explains the pods that would be scheduled there but for it, and have nowhere else.
-- given: FROM symptoms WHERE state = 'unscheduled'
SELECT DISTINCT symptom.finding AS effect, cause.finding AS cause
FROM symptoms AS symptom
JOIN _unscheduled_pods AS pod ON pod.ref = symptom.ref
JOIN _unscheduled_obstacles AS fit USING (demand)
JOIN causes AS cause ON cause.ref = node_ref(fit.node)
WHERE symptom.state = 'unscheduled'
    AND demand NOT IN (SELECT demand FROM _unscheduled_obstacles WHERE eligible)
    AND list_bool_and([
        regexp_matches(o.key, CASE cause.state
            WHEN 'not-ready' THEN '^node.kubernetes.io/(not-ready|unreachable)$'
            WHEN 'pressure' THEN '^node.kubernetes.io/\w+-pressure$'
        END)
        FOR o IN fit.obstacles
    ]);
