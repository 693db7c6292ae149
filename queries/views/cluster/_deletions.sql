-- Objects that are being deleted. A pod's `deleted` is the end of its grace period.
CREATE TABLE _deletions AS
SELECT
    ref,
    kind,
    namespace,
    name,
    try_cast(json ->> '$.metadata.deletionTimestamp' AS TIMESTAMPTZ) AS deleted,
    json ->> '$.metadata.finalizers[*]' AS finalizers,
    json
FROM objects
WHERE contains(json, 'deletionTimestamp') AND deleted IS NOT NULL;
