-- title: Which Services have no ready endpoint, and what do they select?
-- needs: Service, Pod
SELECT
    service.namespace,
    service.name AS service,
    _labels_text(any_value(service.selector)) AS selector,
    count(selected.pod) AS selected_pods,
    count(selected.pod) FILTER (selected.ready) AS ready_pods
FROM services AS service
ANTI JOIN endpoints
    ON endpoints.namespace = service.namespace AND endpoints.service = service.name AND endpoints.ready
LEFT JOIN service_pods AS selected
    ON selected.namespace = service.namespace AND selected.service = service.name
WHERE service.type != 'ExternalName' AND (
    collected('', 'Endpoints', service.namespace)
    OR collected('discovery.k8s.io', 'EndpointSlice', service.namespace)
)
GROUP BY service.namespace, service.name
ORDER BY service.namespace, service.name;
