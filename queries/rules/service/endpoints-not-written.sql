-- title: A Service's pods are ready, but nothing writes its endpoints
-- severity: critical
-- needs: Service, Pod, EndpointSlice.discovery.k8s.io | Endpoints
-- given: FROM service_pods ANTI JOIN (FROM endpoints WHERE ready) USING (namespace, service) WHERE ready
-- shows: not-reconciled
-- explains: no-endpoints
-- why: kube-controller-manager fills a Service within seconds of a pod turning ready. While it does
--   not, kube-proxy refuses connections although the pods and the selector are right.
-- look-alikes: Pods that have just turned ready. A port name that no pod defines, or pods without
--   an address of the Service's family, which the controller skips on purpose.
-- fix: Check that kube-controller-manager runs and holds its lease, that --controllers does not
--   turn off the endpoint controllers, and whether its log shows refused writes.

-- kubectl does not print when a pod turned ready. It was not before its last container started.
WITH starts AS (
    SELECT pod_ref AS pod, max(coalesce(running.startedAt, last_exit.finishedAt)) AS started
    FROM _containers
    GROUP BY pod_ref
),

empty_services AS (
    SELECT
        service.ref,
        min(target.pod) AS pod,
        greatest(min(coalesce(target.since, starts.started)), service.created) AS since
    FROM _target_ports AS target
    LEFT JOIN starts USING (pod)
    JOIN _services AS service ON service.ref = target.service
    WHERE target.ready
        AND NOT target.from_manifest
        -- A pod that keeps restarting leaves and joins the endpoints while they are read.
        AND target.pod NOT IN (SELECT pod_ref FROM _restarting_containers)
        AND (target.declared OR NOT target.by_name)
        AND list_has_any([ip_family(a) FOR a IN target.addresses], service.ip_families)
        AND service.ref NOT IN (SELECT service_ref(namespace, service) FROM endpoints WHERE ready)
        AND (
            collected('discovery.k8s.io', 'EndpointSlice', service.namespace)
            OR collected('', 'Endpoints', service.namespace)
        )
        -- Every cluster has endpoints for its API server.
        AND EXISTS (FROM _api_endpoint_groups)
    GROUP BY service.ref, service.created
)

SELECT
    thing_ref('Component', 'kube-controller-manager') AS subject,
    list(ref) AS affected,
    concat(
        'kube-controller-manager has written no ready endpoint for ', listed(list(named(ref))),
        ', whose pods are ready', ' and have waited ' || age_text(min(since)), '.'
    ) AS summary,
    list_concat(
        (
            SELECT list(event_evidence(events) ORDER BY last_seen DESC)[:2]
            FROM events
            WHERE reason LIKE 'FailedTo%Endpoint%' AND ref.name IN (SELECT ref.name FROM empty_services)
        ),
        (
            SELECT list(evidence(source, '--controllers=' || value))
            FROM _component_flags
            WHERE flag = 'controllers' AND contains(value, '-endpoint')
        ),
        list(field_evidence(ref, 'endpoints', format('none is ready, yet {} is', named(pod))) ORDER BY ref)
    ) AS evidence,
    within_minutes(since, 1) AS provisional
FROM empty_services
GROUP BY provisional;
