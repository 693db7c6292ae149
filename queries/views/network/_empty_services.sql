-- Services with a selector that have no ready pod and no ready endpoint.
CREATE TABLE _empty_services AS
SELECT service.*
FROM _services AS service
ANTI JOIN (
    SELECT namespace, service AS name FROM service_pods WHERE ready
    UNION ALL
    SELECT namespace, service FROM endpoints WHERE ready
) USING (namespace, name)
WHERE service.selector IS NOT NULL AND collected('', 'Pod', service.namespace);
