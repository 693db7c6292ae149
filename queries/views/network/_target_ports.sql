-- Each port of a Service beside each pod that it selects, and whether the pod declares its target.
CREATE TABLE _target_ports AS
WITH pairs AS (
    SELECT
        service.ref AS service,
        service.cluster_ips,
        unnest(service.ports) AS port,
        pod.ref AS pod,
        pod.workload,
        pod.ready,
        pod.readiness.lastTransitionTime AS since,
        pod.addresses,
        [list_concat([c.image], c.command, c.args) FOR c IN pod.spec.containers] AS programs,
        coalesce(
            flatten([c.ports FOR c IN list_concat(pod.spec.containers, pod.spec.initContainers)]), []
        ) AS pod_ports
    FROM service_pods AS match
    JOIN _services AS service ON service.ref = service_ref(match.namespace, match.service)
    JOIN _pods AS pod ON pod.ref = pod_ref(match.namespace, match.pod)
)

SELECT
    *,
    try_cast(port.target_port AS INTEGER) IS NULL AS by_name,
    len([
        1 FOR p IN pod_ports
        IF port.target_port IN (p.name, p.containerPort::VARCHAR)
            AND coalesce(p.protocol, 'TCP') = port.protocol
    ]) > 0 AS declared,
    coalesce(listed([
        concat(p.name || ':', p.containerPort, '/' || nullif(p.protocol, 'TCP')) FOR p IN pod_ports
    ]), 'no port') AS offered
FROM pairs;
