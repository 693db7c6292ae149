-- A finding that shows an object in some state is explained by one that puts it in that state.
SELECT symptom.finding AS effect, cause.finding AS cause
FROM symptoms AS symptom
JOIN causes AS cause USING (ref, state);
