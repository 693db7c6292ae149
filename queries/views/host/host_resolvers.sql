-- A resolv.conf on a node.
--
-- node: The node.
-- path: The file.
-- nameservers: Its servers, in order.
-- search: Its search domains.
CREATE VIEW host_resolvers AS
SELECT
    node,
    path,
    regexp_extract_all(content, '(?m)^\s*nameserver\s+(\S+)', 1) AS nameservers,
    regexp_extract_all(regexp_extract(content, '(?m)^\s*search\s+(.*)', 1), '\S+') AS search
FROM files
WHERE probe = 'resolv-conf';
