-- A Service and a pod that its selector matches. Finished and terminating pods are left out.
--
-- service: The Service.
-- pod: The pod.
-- ready: Whether the pod is ready.
-- node: The pod's node.
-- addresses: The pod's IP addresses.
-- host_network: Whether the pod uses its node's network.
-- workload: A reference to the pod's workload.
CREATE TABLE service_pods AS
SELECT
    pod.namespace,
    match.service.name AS service,
    pod.name AS pod,
    pod.ready,
    pod.node,
    pod.addresses,
    pod.host_network,
    pod.workload
FROM _selected_by_services(_pods) AS match
JOIN _pods AS pod ON pod.ref = match.selected
WHERE pod.live;
