-- A Service.
--
-- type: `ClusterIP`, `NodePort`, `LoadBalancer` or `ExternalName`.
-- ip_families: `IPv4`, `IPv6` or both, the primary one first.
-- cluster_ips: Its virtual addresses; empty if it is headless.
-- selector: The labels of the pods that it selects; NULL if it has no selector.
-- ports: Its ports, each with `name`, `protocol`, `port`, `target_port` and `node_port`.
CREATE VIEW services AS
SELECT namespace, name, type, ip_families, cluster_ips, selector, ports, labels, created, uid, ref
FROM _services;
