-- title: When does each certificate on the nodes expire?
-- needs: node:certificates
SELECT
    node,
    path,
    position,
    not_after,
    floor((epoch(not_after) - epoch(hosts.time)) / 86400)::BIGINT AS days_left,
    hosts.time BETWEEN not_before AND not_after AS valid
FROM host_certificates
LEFT JOIN hosts USING (node)
ORDER BY not_after, node, path, position;
