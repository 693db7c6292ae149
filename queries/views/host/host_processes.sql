-- A Kubernetes component or container runtime that runs on a node.
--
-- node: The node.
-- name: The program, such as `kubelet`.
-- command: Its command line.
CREATE VIEW host_processes AS
SELECT node, split_part(words[1], '/', -1) AS name, line AS command FROM _lines_of('processes');
