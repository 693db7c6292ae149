-- The recorded changes that someone asked for, as opposed to those that controllers made in turn.
-- `undone` is when the next edit put the object back as it was.
CREATE TABLE _recorded_edits AS
WITH versions AS (
    SELECT
        time,
        change,
        ref,
        json_merge_patch(_stable_part(json), '{"metadata": {
            "finalizers": null, "annotations": {"deployment.kubernetes.io/revision": null}
        }}') AS body,
        -- A client that only removes a field leaves no time.
        [
            entry.manager FOR entry IN from_json(
                json -> '$.metadata.managedFields', '[{"manager": "VARCHAR", "time": "TIMESTAMPTZ", "subresource": "VARCHAR"}]'
            )
            IF entry.subresource IS DISTINCT FROM 'status' AND entry.manager != 'kube-controller-manager'
                AND abs(epoch(entry.time) - epoch(time)) < 3
        ][-1] AS manager
    FROM object_changes
    WHERE kind NOT IN ('Event', 'Lease', 'Endpoints', 'EndpointSlice', 'IPAddress', 'CertificateSigningRequest')
        AND NOT coalesce(contains(json, '"controller":true'), false)
),

paired AS (
    SELECT time, change, ref, manager, lag(body) OVER earlier AS was, if(change = 'deleted', NULL, body) AS becomes
    FROM (SELECT * REPLACE (if(change = 'deleted', NULL, body) AS body) FROM versions)
    WINDOW earlier AS (PARTITION BY ref ORDER BY time)
    QUALIFY was::VARCHAR IS DISTINCT FROM becomes::VARCHAR AND (was IS NOT NULL OR change = 'added')
),

edits AS MATERIALIZED (
    SELECT row_number() OVER () AS id, *, CASE
        WHEN lead(becomes::VARCHAR) OVER later IS NOT DISTINCT FROM was::VARCHAR THEN lead(time) OVER later
    END AS undone
    FROM paired
    -- The scheduler binds a pod, and the node controller taints a node that is in trouble already.
    WHERE NOT (ref.kind = 'Pod' AND change = 'modified')
        AND NOT (ref.kind = 'Node' AND regexp_matches(
            concat(was, becomes), 'node.kubernetes.io/(not-ready|unreachable|\w+-pressure)'
        ))
    WINDOW later AS (PARTITION BY ref ORDER BY time)
),

differences AS (FROM _changed_fields(edits))

SELECT
    time,
    ref,
    undone,
    becomes IS NULL AS is_deletion,
    concat(
        CASE WHEN was IS NULL THEN 'created' WHEN becomes IS NULL THEN 'deleted' ELSE 'changed' END,
        ' by ' || manager,
        ': ' || fields
    ) AS action
FROM edits
LEFT JOIN differences USING (id)
WHERE was IS NULL OR becomes IS NULL OR fields IS NOT NULL;
