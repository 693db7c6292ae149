-- A node under pressure explains the pods that only its pressure taints keep off it.
-- given: FROM causes WHERE state = 'pressure'
SELECT DISTINCT symptom.finding AS effect, cause.finding AS cause
FROM symptoms AS symptom
JOIN _unscheduled_pods AS pod ON pod.ref = symptom.ref
JOIN _unscheduled_obstacles AS fit USING (demand)
JOIN causes AS cause ON cause.ref = node_ref(fit.node)
WHERE symptom.state = 'unscheduled'
    AND cause.state = 'pressure'
    AND list_bool_and([o.key LIKE 'node.kubernetes.io/%-pressure' FOR o IN fit.obstacles]);
