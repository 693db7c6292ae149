-- What each node has, and has left, of each resource or host port that an unscheduled pod asks for.
-- Nodes with the same `fit_key` give every such pod the same answer about it. Beyond the 50 largest
-- amounts left, that answer is "at most", so that a large cluster has few different ones.
CREATE TABLE _node_capacity AS
WITH requested AS MATERIALIZED (
    SELECT DISTINCT resource, amount FROM _pod_requests SEMI JOIN _unscheduled_pods USING (ref)
),

taken AS (
    SELECT node, resource, sum(amount) AS used, min(ref) AS holder FROM _pod_requests GROUP BY ALL
),

offered AS (
    SELECT
        node, resource, holder, smallest, largest,
        resource LIKE 'port %' AS is_port,
        if(is_port, 1, coalesce(quantity(allocatable[resource]), 0)) AS capacity,
        -- A node's description counts pods that the bundle may lack. A sum's last digits vary with its order.
        round(capacity - greatest(used, quantity(allocated[resource]), 0), 6) AS free
    FROM (
        SELECT
            name AS node,
            allocatable,
            from_json(
                try_cast(annotations['kubecoroner/allocated'] AS JSON) -> 'requests', '"MAP(VARCHAR, VARCHAR)"'
            ) AS allocated
        FROM _nodes
        WHERE allocatable IS NOT NULL
    )
    CROSS JOIN (SELECT resource, min(amount) AS smallest, max(amount) AS largest FROM requested GROUP BY resource)
    LEFT JOIN taken USING (node, resource)
),

-- The largest requests that fit tell which others do.
compared AS (
    SELECT
        offered.*,
        CASE WHEN dense_rank() OVER (PARTITION BY offered.resource ORDER BY free DESC, capacity DESC) > 50 THEN
            [in_total.amount, right_now.amount]
        END AS rough_fit
    FROM offered
    ASOF LEFT JOIN requested AS in_total ON in_total.resource = offered.resource AND capacity >= in_total.amount
    ASOF LEFT JOIN requested AS right_now ON right_now.resource = offered.resource AND free + 1e-9 >= right_now.amount
)

SELECT
    node,
    resource,
    is_port,
    capacity,
    free,
    CASE
        WHEN is_port THEN named(holder)
        WHEN rough_fit IS NULL OR min(capacity) OVER alike = max(capacity) OVER alike THEN _amount_text(resource, capacity)
        ELSE 'at most ' || _amount_text(resource, max(capacity) OVER alike)
    END AS capacity_text,
    if(rough_fit IS NULL, _amount_text(resource, greatest(free, 0)), 'at most ' || _amount_text(
        resource, greatest(max(free) OVER alike, 0)
    )) AS free_text,
    {
        'resource': resource,
        'rough': CASE WHEN largest > free THEN rough_fit END,
        'capacity': CASE WHEN largest > capacity AND rough_fit IS NULL THEN capacity END,
        'free': CASE WHEN largest > free AND smallest <= capacity AND rough_fit IS NULL THEN free END,
        'holder': CASE WHEN is_port THEN holder END
    } AS fit_key
FROM compared
WINDOW alike AS (PARTITION BY resource, rough_fit);
