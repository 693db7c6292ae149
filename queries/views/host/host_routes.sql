-- A route of a node.
--
-- node: The node.
-- destination: A range, or `default`.
-- type: `unicast`, or another type such as `blackhole`.
-- gateway: The next hop, if there is one.
-- interface: The outgoing interface.
CREATE VIEW host_routes AS
SELECT
    node,
    if(words[1] = 'default' OR ip_family(words[1]) IS NOT NULL, words[1], words[2]) AS destination,
    if(destination = words[1], 'unicast', words[1]) AS type,
    _extract(line, ' via (\S+)') AS gateway,
    _extract(line, ' dev (\S+)') AS interface
FROM _lines_of('routes')
WHERE words[1] != 'nexthop';
