-- A port on an address behind a Service.
--
-- service: The Service.
-- address: The IP address.
-- name: The name of the Service's port; empty if it has none.
-- port: The port on that address.
-- protocol: `TCP`, `UDP` or `SCTP`.
CREATE TABLE endpoint_ports AS
SELECT DISTINCT
    namespace,
    service,
    backend.address,
    coalesce(entry.name, '') AS name,
    entry.port,
    entry.protocol
FROM (
    SELECT namespace, service, backend, unnest(ports) AS entry
    FROM (SELECT *, unnest(backends) AS backend FROM _api_endpoint_groups)
);
