-- title: Trace a Service from its selector to the packet rules on each node
-- needs: Service, Pod
-- param-service: NAME or NAMESPACE/NAME.
-- among-service: _known_services
WITH wanted AS (
    SELECT namespace, name AS service, selector IS NOT NULL AS has_selector, cluster_ips
    FROM _known_services
    WHERE $service IN (name, namespace || '/' || name)
),

-- What the API server alone says, for a headless Service or a bundle with no node evidence.
selections AS (
    SELECT namespace, service, list_sort(flatten(list(addresses))) AS addresses
    FROM service_pods
    WHERE ready
    GROUP BY ALL
),

backends AS (
    SELECT namespace, service, list(DISTINCT address ORDER BY address) AS addresses
    FROM endpoints
    WHERE ready
    GROUP BY ALL
),

steps AS (
    SELECT * FROM service_paths SEMI JOIN wanted USING (namespace, service)
    UNION ALL BY NAME
    SELECT
        namespace,
        service,
        CASE WHEN has_selector AND collected('', 'Pod', wanted.namespace) THEN
            coalesce(selections.addresses, [])
        END AS selected,
        CASE
            WHEN collected('', 'Endpoints', wanted.namespace)
                OR collected('discovery.k8s.io', 'EndpointSlice', wanted.namespace)
                THEN coalesce(backends.addresses, [])
        END AS api_endpoints
    FROM wanted
    ANTI JOIN service_paths USING (namespace, service)
    LEFT JOIN selections USING (namespace, service)
    LEFT JOIN backends USING (namespace, service)
),

deciding AS (
    SELECT node, service_address AS cluster_ip, port, protocol, list(rule ORDER BY rule) AS rules
    FROM packet_routes
    GROUP BY ALL
)

SELECT
    namespace,
    service,
    port || '/' || protocol AS port,
    cluster_ip,
    node,
    CASE
        WHEN selected = [] AND coalesce(api_endpoints, []) = [] THEN 'no ready pod is selected'
        WHEN api_endpoints = [] THEN 'the API server has no ready endpoint'
        WHEN expected = [] THEN 'topology or traffic policy leaves this node no endpoint'
        WHEN routed = expected THEN 'routed as expected'
        WHEN cached_endpoints != expected AND coalesce(routed = cached_endpoints, true)
            THEN 'the yurthub cache differs from the API server'
        WHEN routed != expected THEN 'the packet rules differ from the endpoints'
        WHEN api_endpoints IS NULL THEN 'unknown: endpoints were not collected'
        WHEN cluster_ips = [] THEN 'it has endpoints, and no cluster IP to route'
        ELSE 'it has endpoints; the bundle has no packet rules for it'
    END AS verdict,
    selected,
    api_endpoints,
    expected,
    cached_endpoints,
    routed,
    action,
    rules
FROM steps
JOIN wanted USING (namespace, service)
LEFT JOIN deciding USING (node, cluster_ip, port, protocol)
ORDER BY namespace, service, node, cluster_ip, steps.port, protocol;
