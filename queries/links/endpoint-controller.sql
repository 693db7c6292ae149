-- No endpoints are written while the controller manager has no leader.
-- given: FROM symptoms WHERE state = 'not-reconciled'
SELECT DISTINCT symptom.finding AS effect, cause.finding AS cause
FROM symptoms AS symptom
JOIN symptoms AS cause USING (ref)
WHERE symptom.state = 'not-reconciled' AND cause.state = 'no-leader';
