-- A kernel setting on a node.
--
-- node: The node.
-- name: Its name, such as `net.ipv4.ip_forward`.
-- value: Its value.
CREATE VIEW host_sysctls AS
SELECT node, words[1] AS name, array_to_string(words[3:], ' ') AS value
FROM _lines_of('sysctls')
WHERE words[2] = '=';
