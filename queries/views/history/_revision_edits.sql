-- Without a recording, a Deployment's ReplicaSets still show when its template changed, and how.
CREATE VIEW _revision_edits AS
WITH revisions AS MATERIALIZED (
    SELECT
        row_number() OVER () AS id,
        workload,
        created,
        json -> '$.spec.template.spec' AS becomes,
        lag(becomes) OVER (PARTITION BY workload ORDER BY created) AS was
    FROM _controllers
    JOIN (SELECT ref, json FROM objects WHERE kind = 'ReplicaSet') USING (ref)
    WHERE partial IS NULL AND workload IN (SELECT subject FROM _past_troubles)
),

differences AS (FROM _changed_fields(revisions))

SELECT created AS time, workload AS ref, 'changed: ' || fields AS action
FROM revisions
JOIN differences USING (id)
WHERE created IS NOT NULL;
