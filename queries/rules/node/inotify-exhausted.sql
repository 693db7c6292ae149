-- title: A node has run out of inotify instances or watches
-- severity: warning
-- needs: logs
-- given: FROM log_matches('(failed complete|inotify\w*|fsnotify|[wW]atcher).*(too many open|no space left)')
-- explains: crashing
-- why: The limits are per user, so all containers that run as root share them. Whatever starts next
--   and watches a file fails.
-- look-alikes: "accept tcp: too many open files" is one process out of descriptors.
-- fix: Raise the limit, and keep it in /etc/sysctl.d.
WITH hits AS (
    SELECT
        hit.node,
        pod.ref,
        if(contains(hit.message, 'no space left'), 'watches', 'instances') AS resource,
        coalesce(named(pod.workload), hit.unit, hit.pod, hit.stream) AS victim,
        log_evidence(hit) AS proof
    FROM log_matches(
        '(failed complete|inotify\w*|fsnotify|[wW]atcher).*(too many open files|no space left on device)'
    ) AS hit
    LEFT JOIN _pods AS pod ON pod.namespace = hit.namespace AND pod.name = hit.pod
    WHERE hit.node IS NOT NULL
        AND coalesce(minutes_old <= if(pod.ready, 2, 10), NOT pod.ready, true)
        -- That is the kubelet's own end, which has a rule.
        AND NOT regexp_matches(hit.message, 'Failed to start (ContainerManager|cAdvisor)')
)

SELECT
    node_ref(hits.node) AS subject,
    list(DISTINCT ref) AS affected,
    format(
        '{} has run out of inotify {}, so {} cannot watch files.',
        hits.node, resource, listed(list(victim))
    ) AS summary,
    [max(proof), node_evidence(hits.node, 'fs.inotify.max_user_' || resource, max(setting.value))]
        AS evidence,
    'Raise the limit on the node, and keep it in /etc/sysctl.d.' || command(format(
        'sysctl -w fs.inotify.max_user_{}={}', resource, if(resource = 'watches', 1048576, 8192)
    )) AS fix
FROM hits
LEFT JOIN host_sysctls AS setting
    ON setting.node = hits.node AND setting.name = 'fs.inotify.max_user_' || resource
GROUP BY hits.node, resource;
