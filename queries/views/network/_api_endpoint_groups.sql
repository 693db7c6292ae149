-- Each Service's addresses with their ports: from its EndpointSlices, or else from its Endpoints.
CREATE TABLE _api_endpoint_groups AS
WITH sources AS (
    SELECT kind, namespace, _service_of_endpoints(kind, name, json) AS service, json
    FROM objects
    WHERE (api_group = 'discovery.k8s.io' AND kind = 'EndpointSlice')
        OR (api_group = '' AND kind = 'Endpoints')
    QUALIFY kind = 'EndpointSlice'
        OR NOT bool_or(kind = 'EndpointSlice') OVER (PARTITION BY namespace, service)
)

SELECT namespace, service, unnest(_endpoint_groups(kind, json), max_depth := 2)
FROM sources
WHERE service IS NOT NULL;
