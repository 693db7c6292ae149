-- title: Whose IP address is this, and what still points to it?
-- needs: Pod, Service, Node
-- param-address: An IP address.
-- type-address: address
SELECT 'pod' AS role, named(ref) AS holder, node FROM pods WHERE list_contains(addresses, $address)
UNION
SELECT 'cluster IP', named(ref), NULL FROM services WHERE list_contains(cluster_ips, $address)
UNION
SELECT 'node', named(ref), name FROM nodes WHERE list_contains(addresses, $address)
UNION
SELECT 'interface', interface, node FROM host_addresses WHERE address = $address
UNION
SELECT 'sandbox', named(pod_ref(namespace, pod)), node FROM sandboxes WHERE address = $address
UNION
SELECT 'CNI reservation', network, node FROM cni_reservations WHERE address = $address
UNION
SELECT 'endpoint', named(service_ref(namespace, service)), node FROM endpoints WHERE address = $address
UNION
SELECT 'cached endpoint', named(service_ref(namespace, service)), node
FROM _cached_endpoints
WHERE address = $address
UNION
SELECT 'packet rule target', coalesce(named(service_ref(namespace, service)), service_address), node
FROM packet_routes
WHERE address = $address
ORDER BY ALL;
