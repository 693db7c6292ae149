-- An address behind a Service, from its EndpointSlices or else its Endpoints.
--
-- service: The Service.
-- address: The IP address.
-- ready: Whether it is meant to get traffic.
-- pod: The pod at that address, if it is one.
-- node: That pod's node.
CREATE TABLE endpoints AS
SELECT
    namespace,
    service,
    backend.address,
    bool_or(backend.ready) AS ready,
    backend.pod,
    any_value(backend.node) AS node
FROM (SELECT namespace, service, unnest(backends) AS backend FROM _api_endpoint_groups)
GROUP BY namespace, service, backend.address, backend.pod;
