-- The Leases of nodes and leaders. `renewed` is by the holder's clock, and `written` by the API
-- server's, though old servers do not keep it fresh. `silence` is in seconds; an import, whose parts
-- differ in age, goes by its newest Lease. A recording leaves out the renewals of a Lease until they stop.
CREATE TABLE _heartbeats AS
WITH leases AS (
    SELECT
        ref,
        namespace,
        name,
        capture,
        json ->> '$.spec.holderIdentity' AS holder,
        json_exists(json, '$.metadata.annotations."kubecoroner/renewing"') AS is_renewing,
        try_cast(json ->> '$.spec.renewTime' AS TIMESTAMPTZ) AS renewed,
        list_max(try_cast(json ->> '$.metadata.managedFields[*].time' AS TIMESTAMPTZ[])) AS written
    FROM objects
    WHERE api_group = 'coordination.k8s.io' AND kind = 'Lease'
)

SELECT
    leases.*,
    if(is_renewing, 0, epoch(least(
        captures.time,
        CASE WHEN captures.source != 'api' THEN max(greatest(written, renewed)) OVER () END
    )) - epoch(greatest(written, renewed))) AS silence
FROM leases
JOIN captures ON captures.id = leases.capture;
