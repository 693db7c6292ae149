-- title: kube-proxy is set to IPVS and cannot use it
-- severity: warning
-- needs: logs
-- given: FROM log_matches('[Cc]an.t use (the )?(IPVS|ipvs) proxier|IPVS proxier will not be used')
-- explains: crashing
-- why: An older kube-proxy falls back to iptables in silence, and a recent one exits. Before 1.13
--   it asks for nf_conntrack_ipv4, which kernel 4.19 folded into nf_conntrack.
-- look-alikes: `Failed to load kernel module` alone, which is harmless if the host has loaded it.
-- fix: Load the ip_vs modules and install ipset on the node, upgrade kube-proxy if it asks for
--   nf_conntrack_ipv4, or set its mode to iptables.
WITH complaints AS (
    SELECT
        node,
        CASE WHEN pod IS NOT NULL THEN pod_ref(namespace, pod) END AS pod,
        log_evidence(hit) AS proof,
        previous,
        unit,
        time,
        _extract(message, '(?:modules?[^\[]*)\[([\w ]+)\]') AS modules
    FROM log_matches('[Cc]an.t use (the )?(IPVS|ipvs) proxier|IPVS proxier will not be used') AS hit
)

SELECT
    thing_ref('Component', 'kube-proxy') AS subject,
    list(DISTINCT pod) AS affected,
    concat(
        'kube-proxy', ' on ' || listed(list(node)), ' is set to IPVS and cannot use it',
        '; it misses the kernel modules ' || max(modules), '.'
    ) AS summary,
    [arg_max(proof, time)] AS evidence
FROM complaints
WHERE (NOT previous OR pod IN (SELECT pod_ref FROM _crashing_containers))
    -- A service's journal also holds the runs before it was mended.
    AND (unit IS NULL OR NOT EXISTS (
        FROM log_matches('Using ipvs Proxier') AS later
        WHERE later.node = complaints.node AND later.time > complaints.time
    ))
HAVING count(*) > 0;
