-- title: A container sends calls for a Service to an HTTP proxy
-- severity: warning
-- needs: Pod, logs
-- uses: Service
-- given: FROM _log_errors WHERE ref.kind = 'Pod' AND _is_proxy_error(text)
-- explains: crashing, failed, not-ready, not-working, failing-calls
-- why: A proxy outside the cluster cannot resolve or reach its Services.
-- look-alikes: A failing call to an outside host. A NO_PROXY that comes from a ConfigMap or Secret is not checked.
-- fix: Add the cluster's names and ranges to NO_PROXY.
WITH calls AS (
    SELECT
        ref, workload, container, known.signature, proof, count,
        lower(coalesce(
            _extract(text, 'ConnectionPool\(host=''([\w.-]+)'), _extract(text, 'https?://([\w.-]*\w)')
        )) AS host,
        if(regexp_matches(text, 'https://|HTTPSConnection'), 'HTTPS_PROXY', 'HTTP_PROXY') AS variable
    FROM _log_errors
    WHERE ref.kind = 'Pod' AND _is_proxy_error(text)
        AND ((ongoing AND count >= 3) OR ref IN (SELECT pod_ref FROM _failed_runs))
),

settings AS (
    SELECT
        calls.*,
        _by_name(_containers_in(json -> 'spec'), container) AS spec,
        from_json(spec -> 'env', '[{"name": "VARCHAR", "value": "VARCHAR", "valueFrom": "JSON"}]') AS env,
        [e FOR e IN env IF upper(e.name) = variable AND e.value != ''][1] AS proxy,
        [e FOR e IN env IF upper(e.name) = 'NO_PROXY'][1] AS bypass
    FROM calls
    JOIN _json_of_pods('calls') USING (ref)
    WHERE regexp_matches(host, '\.svc(\.|$)|^kubernetes\.default$') OR host IN (SELECT host FROM _service_names)
)

SELECT DISTINCT ON (workload, container)
    workload AS subject,
    list(ref) OVER (PARTITION BY workload, container) AS affected,
    container,
    signature,
    format(
        '{} sends its calls for {} to an HTTP proxy, where they fail: it sets {}, and NO_PROXY lacks that address.',
        named(workload), host, proxy.name
    ) AS summary,
    [
        proof,
        field_evidence(ref, 'env ' || proxy.name, proxy.value),
        field_evidence(ref, 'env NO_PROXY', coalesce(bypass.value, 'unset'))
    ] AS evidence,
    format('Add {} to {}, with .svc, .cluster.local and the Service range.', host, coalesce(bypass.name, 'NO_PROXY'))
        || _edit_fix(workload) AS fix
FROM settings
WHERE proxy IS NOT NULL
    AND if(bypass IS NULL, NOT json_exists(spec, 'envFrom'), (bypass).valueFrom IS NULL)
    AND NOT regexp_matches(coalesce(bypass.value, ''), '\[redacted|\$\(')
    AND NOT contains(proxy.value, '//' || host)
    AND len([
        entry FOR entry IN regexp_extract_all(coalesce(bypass.value, ''), '[^,\s]+')
        IF _in_zone(host, ltrim(_host_of(entry), '*.')) OR _bypass_range_holds(entry, host)
    ]) = 0
ORDER BY count DESC, host, ref;
