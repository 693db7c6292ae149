-- What each unfinished pod requests, as the scheduler counts it, and the host ports that it takes.
CREATE TABLE _pod_requests AS
WITH pods AS MATERIALIZED (
    SELECT ref, node, spec FROM _pods WHERE phase IN ('Pending', 'Running')
),

parts AS (
    SELECT ref, node, runs_first, unnest(map_entries(requests), max_depth := 2)
    FROM (
        SELECT ref, node, unnest(list_concat(
            [{'runs_first': false, 'requests': c.resources.requests} FOR c IN spec.containers],
            [
                {'runs_first': c.restartPolicy IS DISTINCT FROM 'Always', 'requests': c.resources.requests}
                FOR c IN spec.initContainers
            ],
            [{'runs_first': NULL::BOOLEAN, 'requests': spec.overhead}]
        ), max_depth := 2)
        FROM pods
    )
)

SELECT
    ref,
    node,
    key AS resource,
    coalesce(
        greatest(sum(quantity(value)) FILTER (NOT runs_first), max(quantity(value)) FILTER (runs_first)), 0
    ) + coalesce(sum(quantity(value)) FILTER (runs_first IS NULL), 0) AS amount
FROM parts
GROUP BY ALL
UNION ALL
SELECT ref, node, 'pods', 1 FROM pods
UNION ALL
SELECT DISTINCT ref, node, format('port {}/{}', port.hostPort, coalesce(port.protocol, 'TCP')), 1
FROM (SELECT ref, node, unnest(flatten([c.ports FOR c IN spec.containers])) AS port FROM pods)
WHERE port.hostPort > 0;
