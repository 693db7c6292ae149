-- A state follows from another at the other end of an edge, where states.yaml says so.
-- given: FROM symptoms JOIN _state_routes USING (state)
--   JOIN (SELECT state AS cause_state, min(finding) AS first, max(finding) AS last FROM causes GROUP BY state)
--   USING (cause_state) WHERE finding != first OR finding != last
SELECT DISTINCT symptom.finding AS effect, cause.finding AS cause
FROM symptoms AS symptom
JOIN _state_routes AS route USING (state)
JOIN edges ON edges.source = symptom.ref AND edges.relation = route.relation
JOIN causes AS cause ON cause.ref = edges.target AND cause.state = route.cause_state
WHERE coalesce(symptom.container = edges.container, true);
