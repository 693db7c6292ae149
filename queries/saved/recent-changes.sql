-- title: Which objects were written shortly before the capture, and by which client?
-- param-minutes: How far back to look.
-- default-minutes: 60
WITH writes AS (
    SELECT
        ref,
        unnest(from_json(
            json -> '$.metadata.managedFields',
            '[{"manager": "VARCHAR", "subresource": "VARCHAR", "time": "TIMESTAMPTZ"}]'
        ), max_depth := 2)
    FROM objects
    -- Controllers write these all the time.
    WHERE kind NOT IN ('Event', 'Lease', 'Endpoints', 'EndpointSlice', 'Pod')
)

SELECT DISTINCT time, named(ref) AS object, manager AS client
FROM writes
WHERE subresource IS DISTINCT FROM 'status' AND within_minutes(time, $minutes)
ORDER BY time DESC, object, client;
