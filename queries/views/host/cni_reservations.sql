-- A pod address that the host-local plugin has reserved on a node.
--
-- node: The node.
-- network: The CNI network.
-- address: The address.
CREATE VIEW cni_reservations AS
SELECT node, split_part(line, '/', -2) AS network, split_part(line, '/', -1) AS address
FROM _lines_of('cni-reservations')
WHERE ip_family(address) IS NOT NULL;
