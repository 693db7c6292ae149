-- The part of each node's cache from which kube-proxy gets its endpoints. From 1.6 that is the
-- multiplexer's, which is stored unfiltered; files under kube-proxy's own name are then leftovers.
CREATE TABLE _proxy_cache AS
SELECT DISTINCT ON (node) node, component, resource, component != 'kube-proxy' AS unfiltered
FROM yurthub_cache
WHERE resource IN ('endpointslices', 'endpoints')
    AND (component = 'kube-proxy' OR component LIKE 'multiplexer-proxy-%')
ORDER BY node, unfiltered DESC, resource DESC;
