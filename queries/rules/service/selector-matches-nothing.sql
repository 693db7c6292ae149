-- title: A Service's selector matches no pod and no pod template
-- severity: info
-- needs: Service, Pod | Deployment.apps | StatefulSet.apps | DaemonSet.apps
-- given: FROM _services WHERE selector IS NOT NULL AND ref NOT IN (SELECT service FROM _service_workloads)
-- explains: no-endpoints
-- why: Connections to it are refused. It is critical where a running pod misses by one label and
--   is clearly the one that was meant: by its name, or by a value that is almost the same, or
--   because it serves the Service's port and no other Service selects it. In manifests, such a miss by
--   a workload of the Service's name is a warning. With no such pod, it is critical once a client fails on it.
-- look-alikes: A workload with the right labels that has no pods, or is scaled to zero. A Service
--   that was installed for an optional component.
-- fix: Make the selector equal to the pods' labels, or delete the Service if it is left over.
WITH unmatched_services AS (
    SELECT *, _is_manifest(partial) AS only_planned
    FROM _services AS service
    WHERE ref NOT IN (SELECT service FROM _service_workloads)
        AND (
            only_planned
            OR (ref IN (SELECT ref FROM _empty_services) AND collected('apps', 'Deployment', service.namespace))
        )
),

candidates AS (
    SELECT DISTINCT ON (workload)
        workload,
        ref,
        namespace,
        labels,
        flatten([
            flatten([[p.name, p.containerPort::VARCHAR] FOR p IN c.ports]) FOR c IN spec.containers
        ]) AS ports,
        workload IN (SELECT workload FROM _service_workloads) AS has_service
    FROM (
        SELECT workload, ref, namespace, name, labels, spec FROM _pods WHERE live
        UNION ALL
        SELECT workload, ref, namespace, name, pod_labels, pod_spec FROM _controllers WHERE _is_manifest(partial)
    )
    WHERE namespace IN (SELECT namespace FROM unmatched_services)
    ORDER BY workload, name
),

-- A workload of the Service's name wins. Of the other Services, 100 a namespace are compared with every workload.
pairs AS (
    SELECT service.ref AS service_ref, pod.ref AS pod_ref
    FROM unmatched_services AS service
    JOIN candidates AS pod ON (pod.namespace, pod.workload.name) = (service.namespace, service.name)
    UNION
    SELECT service.ref, pod.ref
    FROM (
        SELECT ref, namespace
        FROM unmatched_services
        WHERE (namespace, name) NOT IN (SELECT (namespace, workload.name) FROM candidates)
        QUALIFY row_number() OVER (
            PARTITION BY namespace ORDER BY ref IN (SELECT service FROM _service_clients WHERE fails) DESC, name
        ) <= 100
    ) AS service
    JOIN candidates AS pod USING (namespace)
),

near_misses AS (
    SELECT
        service.ref,
        pod.ref AS pod,
        pod.workload,
        pod.labels,
        _unmatched_keys(service.selector, pod.labels) AS unmatched,
        unmatched[1] AS key,
        -- Without these keys the selector would be empty, and the Service would get no endpoints.
        len([1 FOR k IN unmatched IF pod.labels[k] IS NULL]) = cardinality(service.selector) AS shares_no_key,
        pod.workload.name = service.name AS same_name,
        damerau_levenshtein(service.selector[key], pod.labels[key])
            <= least(2, len(service.selector[key]) // 3) AS misspelt,
        list_has_any(pod.ports, [p.target_port FOR p IN service.ports]) AS serves_port
    FROM pairs
    JOIN unmatched_services AS service ON service.ref = service_ref
    JOIN candidates AS pod ON pod.ref = pod_ref
    WHERE (len(unmatched) = 1 OR (same_name AND len(unmatched) > 1))
        AND (same_name OR (misspelt AND (serves_port OR NOT has_service)) OR (serves_port AND NOT has_service))
    QUALIFY row_number() OVER (
        PARTITION BY service.ref ORDER BY same_name DESC, misspelt DESC, pod.ref
    ) = 1
)

SELECT
    service.ref AS subject,
    CASE
        WHEN only_planned THEN 'warning'
        WHEN miss.pod IS NOT NULL OR service.ref IN (SELECT service FROM _service_clients WHERE fails) THEN 'critical'
        ELSE 'info'
    END AS severity,
    if(miss.pod IS NULL OR miss.same_name OR miss.misspelt, 'confirmed', 'likely') AS confidence,
    concat(
        format('{} selects {}', named(service.ref), _labels_text(service.selector)),
        CASE WHEN NOT only_planned THEN ', which no pod has' END,
        format(
            if(miss.workload.kind = 'Pod', '; {} has {}', '; the pods of {} have {}'),
            named(miss.workload), coalesce(key || '=' || miss.labels[key], 'no label ' || key)
        ),
        '.'
    ) AS summary,
    [
        field_evidence(service.ref, 'spec.selector', _labels_text(service.selector)),
        field_evidence(miss.pod, 'labels', _labels_text(miss.labels))
    ] AS evidence,
    CASE
        WHEN shares_no_key AND miss.workload.kind = 'Pod' THEN
            'Give the pod the label, in its manifest too.' || kubectl('label', miss.pod) || ' '
            || array_to_string([quoted(label) FOR label IN _label_pairs(service.selector)], ' ')
        WHEN miss.pod IS NOT NULL THEN
            'Make the selector match those pods.'
            || _patch_fix(service.ref, 'strategic', json_object('spec', json_object('selector', map_concat(
                map(unmatched, [miss.labels[k] FOR k IN unmatched]),
                if(shares_no_key, _naming_labels(miss.labels), MAP {})
            ))))
    END AS fix
FROM unmatched_services AS service
LEFT JOIN near_misses AS miss USING (ref)
WHERE NOT only_planned OR miss.same_name;
