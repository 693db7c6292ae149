-- An address on a node's network interface.
--
-- node: The node.
-- interface: The interface, such as `eth0` or `cni0`.
-- address: The IP address.
-- prefix_length: The length of its network's prefix.
CREATE VIEW host_addresses AS
SELECT
    node,
    words[2] AS interface,
    split_part(words[4], '/', 1) AS address,
    _prefix_length(words[4]) AS prefix_length
FROM _lines_of('addresses')
WHERE words[3] IN ('inet', 'inet6');
