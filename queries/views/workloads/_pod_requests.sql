-- What each unfinished pod requests, as the scheduler counts it, and the host ports that it takes.
CREATE TABLE _pod_requests AS
WITH pods AS MATERIALIZED (
    SELECT ref, node, spec FROM _pods WHERE phase IN ('Pending', 'Running')
),

parts AS MATERIALIZED (
    SELECT ref, node, part, turn, unnest(map_keys(requests)) AS resource, unnest(map_values(requests)) AS value
    FROM (
        SELECT ref, node, unnest(list_concat(
            [{'part': 'app', 'turn': 0, 'requests': c.resources.requests} FOR c IN spec.containers],
            list_transform(spec.initContainers, lambda c, i: {
                'part': if(c.restartPolicy = 'Always', 'sidecar', 'init'),
                'turn': i,
                'requests': c.resources.requests
            }),
            [
                {'part': 'pod', 'turn': 0, 'requests': spec.resources.requests},
                {'part': 'overhead', 'turn': 0, 'requests': spec.overhead}
            ]
        ), max_depth := 2)
        FROM pods
    )
),

-- An init container runs beside the sidecars that started before it.
amounts AS (
    SELECT
        *,
        sum(own) FILTER (part = 'sidecar') OVER (PARTITION BY ref, resource ORDER BY turn) AS earlier_sidecars
    FROM (SELECT *, quantity(value) AS own FROM parts WHERE part IN ('init', 'sidecar'))
    UNION ALL BY NAME
    SELECT *, quantity(value) AS own FROM parts WHERE part NOT IN ('init', 'sidecar')
),

host_ports AS MATERIALIZED (
    SELECT
        ref,
        node,
        format('{}/{}', port.hostPort, coalesce(port.protocol, 'TCP')) AS number,
        CASE WHEN port.hostIP NOT IN ('', '0.0.0.0') THEN port.hostIP END AS address,
        concat('port ', number, ' of ' || address) AS resource
    FROM (
        SELECT ref, node, unnest(flatten([
            c.ports
            FOR c IN list_concat(spec.containers, [s FOR s IN spec.initContainers IF s.restartPolicy = 'Always'])
        ])) AS port
        FROM pods
    )
    WHERE port.hostPort > 0
)

SELECT
    ref,
    node,
    resource,
    coalesce(
        max(own) FILTER (part = 'pod'),
        greatest(
            sum(own) FILTER (part IN ('app', 'sidecar')),
            max(own + coalesce(earlier_sidecars, 0)) FILTER (part = 'init')
        ),
        0
    ) + coalesce(sum(own) FILTER (part = 'overhead'), 0) AS amount
FROM amounts
GROUP BY ALL
UNION ALL
SELECT ref, node, 'pods', 1 FROM pods
UNION ALL
(
    SELECT ref, node, resource, 1 FROM host_ports
    UNION
    -- A port on every address conflicts with the same port on one address.
    SELECT holder.ref, holder.node, wanted.resource, 1
    FROM host_ports AS holder
    JOIN (SELECT DISTINCT number, address, resource FROM host_ports WHERE node IS NULL) AS wanted USING (number)
    WHERE holder.node IS NOT NULL AND (holder.address IS NULL OR wanted.address IS NULL)
);
