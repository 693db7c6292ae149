-- Aggregated APIs that are not available, with the Service that should serve each.
CREATE TABLE _api_services AS
SELECT
    ref,
    concat(json ->> '$.spec.group', '/', json ->> '$.spec.version') AS api,
    service_ref(json ->> '$.spec.service.namespace', json ->> '$.spec.service.name') AS service,
    _condition(from_json(json -> '$.status.conditions', _conditions_shape()::JSON), 'Available')
        AS availability
FROM objects
WHERE api_group = 'apiregistration.k8s.io'
    AND kind = 'APIService'
    AND (availability).status = 'False';
