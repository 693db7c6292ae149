-- A Service has no backends because the workloads behind it are unavailable, or its bare pods unready.
-- given: FROM symptoms WHERE state = 'no-backends'
SELECT symptom.finding AS effect, cause.finding AS cause
FROM symptoms AS symptom
JOIN (
    SELECT service, workload AS ref, 'unavailable' AS state FROM _service_workloads
    UNION ALL
    SELECT service_ref(namespace, service), pod_ref(namespace, pod), 'not-ready' FROM service_pods
) AS backend ON backend.service = symptom.ref
JOIN causes AS cause ON cause.ref = backend.ref AND cause.state = backend.state
WHERE symptom.state = 'no-backends';
