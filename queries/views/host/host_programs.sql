-- A helper program that Kubernetes may need on a node.
--
-- node: The node.
-- name: The program, such as `conntrack`.
-- path: Where it is; NULL if it is not installed.
CREATE VIEW host_programs AS
SELECT node, words[1] AS name, words[2] AS path FROM _lines_of('programs');
