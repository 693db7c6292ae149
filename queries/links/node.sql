-- A node that is not ready explains the pods that would be scheduled there if it were.
-- given: FROM symptoms WHERE state = 'unscheduled'
SELECT DISTINCT symptom.finding AS effect, cause.finding AS cause
FROM symptoms AS symptom
JOIN _unscheduled_pods AS pod ON pod.ref = symptom.ref
JOIN _unscheduled_obstacles AS fit USING (demand)
JOIN causes AS cause ON cause.ref = node_ref(fit.node)
WHERE symptom.state = 'unscheduled'
    AND cause.state = 'not-ready'
    AND list_bool_and([
        o.key IN ('node.kubernetes.io/not-ready', 'node.kubernetes.io/unreachable')
        FOR o IN fit.obstacles
    ]);
