-- The endpoints that each node's yurthub gives kube-proxy.
CREATE TABLE _cached_endpoints AS
WITH groups AS (
    SELECT
        node,
        namespace,
        _service_of_endpoints(kind, name, json) AS service,
        path,
        unfiltered,
        unnest(_endpoint_groups(kind, json), max_depth := 2)
    FROM _cached_objects
    JOIN _proxy_cache USING (node, component, resource)
)

SELECT
    node,
    namespace,
    service,
    path,
    ports,
    backend.address,
    backend.ready,
    backend.pod,
    backend.node AS pod_node
FROM (SELECT *, unnest(backends) AS backend FROM groups)
LEFT JOIN _topology AS topology USING (node, namespace, service)
WHERE NOT unfiltered OR topology.nodes IS NULL OR list_contains(topology.nodes, backend.node);
