-- A workload is unavailable because of whatever keeps one of its pods from being ready.
-- given: FROM symptoms WHERE state = 'unavailable'
SELECT symptom.finding AS effect, cause.finding AS cause
FROM symptoms AS symptom
JOIN _unready_pods AS pod ON pod.workload = symptom.ref
JOIN causes AS cause ON cause.ref = pod.ref
WHERE symptom.state = 'unavailable' AND cause.state = 'not-ready';
