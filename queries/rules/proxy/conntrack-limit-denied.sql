-- title: kube-proxy exits because it may not set the conntrack limit
-- severity: critical
-- needs: Pod, logs
-- given: FROM log_matches('nf_conntrack(_max|/parameters/hashsize): (permission denied|read-only)')
-- explains: crashing, no-proxy
-- why: Recent kernels make the limit read-only inside a container, so on a kind, k3d or LXC node
--   kube-proxy never starts, and no Service works there.
-- look-alikes: The same line from a run before the setting was changed. A conntrack table that is full.
-- fix: Set conntrack.maxPerCore to 0 in kube-proxy's configuration.
SELECT
    crashing.workload AS subject,
    list_concat(list(crashing.pod_ref), list(node_ref(crashing.node))) AS affected,
    format(
        'kube-proxy on {} exits because the kernel does not let it raise nf_conntrack_max.',
        listed(list(crashing.node))
    ) AS summary,
    [arg_max(log_evidence(hit), hit.time)] AS evidence,
    'Set conntrack.maxPerCore to 0, or pass --conntrack-max-per-core=0, then delete its pods.'
    || kubectl('edit', object_ref('', 'ConfigMap', crashing.workload.namespace, 'kube-proxy')) AS fix
FROM log_matches('nf_conntrack(_max|/parameters/hashsize): (permission denied|read-only)') AS hit
JOIN _crashing_containers AS crashing
    ON (crashing.namespace, crashing.pod, crashing.name) = (hit.namespace, hit.pod, hit.container)
WHERE contains(crashing.name, 'proxy')
GROUP BY crashing.workload;
