-- The Leases of nodes and leaders. `renewed` is by the holder's clock, and `written` by the API
-- server's, though old servers do not keep it fresh. `silence` is in seconds; an import, whose parts
-- differ in age, goes by its newest Lease.
CREATE TABLE _heartbeats AS
WITH leases AS (
    SELECT
        ref,
        namespace,
        name,
        capture,
        json ->> '$.spec.holderIdentity' AS holder,
        try_cast(json ->> '$.spec.renewTime' AS TIMESTAMPTZ) AS renewed,
        list_max(try_cast(json ->> '$.metadata.managedFields[*].time' AS TIMESTAMPTZ[])) AS written
    FROM objects
    WHERE api_group = 'coordination.k8s.io' AND kind = 'Lease'
)

SELECT
    leases.*,
    epoch(least(
        captures.time,
        CASE WHEN captures.source != 'api' THEN max(greatest(written, renewed)) OVER () END
    )) - epoch(greatest(written, renewed)) AS silence
FROM leases
JOIN captures ON captures.id = leases.capture;
