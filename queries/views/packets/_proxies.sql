-- What serves Services on each captured node: kube-proxy, or a network plugin in its place.
CREATE TABLE _proxies AS
WITH programs AS (
    SELECT node, name FROM host_processes
    UNION ALL
    SELECT node, name FROM _containers WHERE live AND host_network
)

SELECT
    node,
    bool_or(name = 'kube-proxy') AS runs_kube_proxy,
    NOT runs_kube_proxy AND bool_or(regexp_matches(name, 'cilium|kube-router|ovnkube|antrea|calico-node'))
        AS replaced
FROM programs
SEMI JOIN hosts USING (node)
GROUP BY node;
