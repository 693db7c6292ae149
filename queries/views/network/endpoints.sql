-- An address behind a Service, from its EndpointSlices or else its Endpoints.
--
-- service: The Service.
-- address: The IP address.
-- ready: Whether it gets traffic: it is ready, and at least one of the Service's ports resolved on it.
-- pod: The pod at that address, if it is one.
-- node: That pod's node.
CREATE TABLE endpoints AS
SELECT
    namespace,
    service,
    backend.address,
    bool_or(backend.ready AND (has_ports OR NOT coalesce(wants_ports, false))) AS ready,
    backend.pod,
    any_value(backend.node) AS node
FROM (
    SELECT namespace, service, coalesce(len(ports), 0) > 0 AS has_ports, unnest(backends) AS backend
    FROM _api_endpoint_groups
)
LEFT JOIN (SELECT namespace, name AS service, len(ports) > 0 AS wants_ports FROM _services)
    USING (namespace, service)
GROUP BY namespace, service, backend.address, backend.pod;
