-- title: CoreDNS cannot reach its upstream resolver
-- severity: warning
-- needs: logs
-- given: FROM log_matches('ERROR\] .*(read|dial) (udp|tcp) \S+:53: ') WHERE minutes_old <= 10
-- why: Outside names do not resolve, and lookups of cluster names stall on the node's search
--   domains, while CoreDNS stays ready.
-- look-alikes: The HINFO query with which CoreDNS tests for a loop as it starts. A few lost
--   packets, or errors that have stopped.
-- fix: Forward to a resolver that the site can reach, or remove `forward` from the Corefile.
WITH errors AS (
    SELECT
        pod_ref(namespace, pod) AS server,
        trim(_extract(message, '([\w.:\[\]]+):53: '), '[]') AS upstream,
        minutes_old,
        log_evidence(hit) AS proof
    FROM log_matches('ERROR\] .*(read|dial) (udp|tcp) \S+:53: ') AS hit
    WHERE minutes_old <= 10
        AND NOT previous
        AND NOT contains(message, 'HINFO')
        AND regexp_matches(concat(pod, container), 'dns')
)

SELECT
    thing_ref('Resolver', upstream) AS subject,
    list(DISTINCT server) AS affected,
    format(
        'The cluster''s DNS gets no answer from its upstream {}: {} in the last 10 minutes.',
        upstream, counted(count(*), 'failed lookup')
    ) AS summary,
    [
        arg_min(proof, minutes_old),
        (
            SELECT min(node_evidence(node, path, 'nameserver ' || upstream))
            FROM host_resolvers
            WHERE list_contains(nameservers, upstream)
        )
    ] AS evidence,
    format(
        'Open the way to {} on port 53, or replace it in the nodes'' resolv.conf or the Corefile. On'
        || ' an offline site, remove `forward` from the Corefile.', upstream
    ) AS fix,
    count(*) < 5 OR min(minutes_old) > 3 AS provisional
FROM errors
-- A node-local cache forwards to the cluster's own Service, which is another fault.
WHERE upstream NOT IN (SELECT unnest(cluster_ips) FROM _services)
GROUP BY upstream;
