-- title: A running client's calls fail because of another finding
-- severity: warning
-- needs: Service, Pod, logs
-- given: FROM _failed_calls WHERE service IS NOT NULL
-- shows: failing-calls
-- explains: failing-calls
-- why: It shows how far a fault reaches: the clients of the broken Service, and their clients in turn.
-- look-alikes: Errors about a Service in which nothing is found broken.
-- fix: Repair the Service that it calls.
WITH RECURSIVE calls AS (
    FROM _failed_calls WHERE service IS NOT NULL
),

broken (service) AS (
    SELECT ref FROM causes WHERE state = 'no-endpoints'
    UNION
    SELECT service FROM _service_workloads WHERE workload IN (SELECT ref FROM causes WHERE state = 'failing-calls')
    UNION
    SELECT link.service
    FROM broken
    JOIN calls USING (service)
    JOIN _service_workloads AS link USING (workload)
)

SELECT
    workload AS subject,
    list(pod) AS affected,
    'likely' AS confidence,
    CASE WHEN bool_or(suffers) THEN ['not-ready'] END AS explains,
    format(
        '{} {}{} errors for its calls to {}.',
        named(workload), if(bool_or(suffers), 'is not ready and ', ''), if(bool_and(typed), 'gets', 'logs'),
        _listed_or_counted(list(named(service)), 'Service')
    ) AS summary,
    [arg_max(proof, (basis != 'guess', count, pod, proof))] AS evidence,
    NOT bool_or(pod IN (SELECT ref FROM _unready_pods WHERE NOT _may_be_new(since))) AS provisional
FROM calls
SEMI JOIN broken USING (service)
WHERE pod NOT IN (SELECT ref FROM causes WHERE state = 'failing-calls')
    AND pod NOT IN (SELECT pod_ref FROM _restarting_containers UNION SELECT pod_ref FROM _failed_runs)
    AND (service, workload) NOT IN (SELECT (service, workload) FROM _service_workloads)
GROUP BY workload;
