-- title: CoreDNS exits because it has no usable upstream resolver
-- severity: critical
-- needs: Pod, logs
-- given: FROM log_matches('plugin/loop: .*(Loop \(|loop detected)|plugin/forward: no nameservers found')
-- explains: crashing
-- why: CoreDNS forwards to the servers in the resolv.conf that the kubelet hands it. It exits if
--   there is none, or if one is a loopback address, which inside its pod is CoreDNS itself.
-- look-alikes: The same line from a run before the file was mended. A stub resolver in
--   /etc/resolv.conf is fine if the kubelet reads another file.
-- fix: Point the kubelet's resolvConf at a file with real servers, and recreate the pods.
WITH last_words AS (
    SELECT
        pod_ref(namespace, pod) AS pod_ref,
        container AS name,
        arg_max(log_evidence(hit), (time, line)) AS proof,
        contains((proof).detail, 'plugin/loop') AS loops
    FROM log_matches('plugin/loop: .*(Loop \(|loop detected)|plugin/forward: no nameservers found') AS hit
    GROUP BY namespace, pod, container
),

resolvers AS (
    SELECT node, path, coalesce(listed(nameservers), 'no server') AS servers
    FROM host_resolvers
    LEFT JOIN (
        SELECT node, min(value) AS chosen FROM host_settings WHERE key = 'resolvConf' GROUP BY node
    ) AS setting USING (node)
    LEFT JOIN (SELECT node, value FROM _component_flags WHERE flag = 'resolv-conf') AS flag USING (node)
    WHERE path = coalesce(flag.value, chosen, '/etc/resolv.conf')
)

SELECT
    workload AS subject,
    [pod_ref] AS affected,
    concat(
        named(workload),
        if(loops, ' exits because it forwards queries to itself', ' exits because it has no upstream resolver'),
        format('; {} on {} lists {}', path, node, servers),
        '.'
    ) AS summary,
    [proof, node_evidence(node, path, servers)] AS evidence,
    if(
        loops,
        'Set the kubelet''s resolvConf to a file without loopback servers, which with systemd-resolved'
        || ' is /run/systemd/resolve/resolv.conf, or name a real server in the Corefile''s `forward`.',
        'Add a nameserver to the node''s resolv.conf, or on an offline site remove `forward` from the Corefile.'
    ) || ' Then recreate the pods.' || kubectl('delete', pod_ref) AS fix
FROM _crashing_containers
JOIN last_words USING (pod_ref, name)
LEFT JOIN resolvers USING (node);
