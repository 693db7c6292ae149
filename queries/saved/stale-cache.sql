-- title: Where does a node's yurthub cache differ from the API server?
-- needs: node:yurthub-cache
SELECT
    node,
    hub.connected,
    component,
    resource,
    concat_ws('/', nullif(namespace, ''), name) AS object,
    state,
    fields,
    changed
FROM yurthub_drift
LEFT JOIN yurthub_hubs AS hub USING (node)
WHERE state IN ('stale', 'deleted', 'missing', 'corrupt')
ORDER BY node, component, resource, object;
