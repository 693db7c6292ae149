-- title: A container's heap may grow past its memory limit
-- severity: warning
-- needs: Pod
-- given: FROM _containers WHERE last_exit.reason = 'OOMKilled' AND memory_limit IS NOT NULL
-- explains: out-of-memory
-- why: The runtime collects garbage by the size of its heap, so the kernel kills it first.
-- look-alikes: Such a setting in a container that was not killed in the last hour.
-- fix: Lower the heap to about three quarters of the limit, or raise the limit.
WITH killed AS (
    SELECT pod_ref AS ref, pod_ref, workload, name, title, memory_limit, command
    FROM _containers
    WHERE last_exit.reason = 'OOMKilled' AND live AND (NOT ready OR within_minutes(last_exit.finishedAt, 60))
),

settings AS (
    SELECT
        pod_ref,
        workload,
        name,
        title,
        memory_limit,
        regexp_extract_all(
            concat_ws(' ', _by_name(_containers_in(json_extract(json, 'spec')), name) ->> '$.env[*].value', command),
            '-Xmx\d+[kKmMgG]?|--max[-_]old[-_]space[-_]size=\d+'
        )[-1] AS setting,
        try_cast(_extract(setting, '(\d+)') AS DOUBLE) * if(
            setting LIKE '--%', 2 ** 20, 1024 ** strpos('kmg', lower(setting[-1]))
        ) AS heap
    FROM killed
    JOIN _json_of_pods('killed') USING (ref)
)

SELECT
    workload AS subject,
    [pod_ref] AS affected,
    name AS container,
    format(
        'The {} of {} runs out of memory (OOMKilled): its heap setting {} does not fit in its memory limit of {}.',
        title, named(workload), setting, memory_limit
    ) AS summary,
    [_container_evidence(pod_ref, 'spec of ' || title, format('{}, memory limit {}', setting, memory_limit))] AS evidence,
    format(
        'Lower the heap to about {}, or raise the memory limit to about {}.',
        _amount_text('memory', quantity(memory_limit) * 0.75), _amount_text('memory', heap / 0.75)
    ) || _edit_fix(workload) AS fix
FROM settings
WHERE heap >= quantity(memory_limit);
