-- title: A node's pod bridge keeps the address of an earlier subnet
-- severity: critical
-- needs: Pod, Event
-- given: FROM _sandbox_failures WHERE cause = 'bridge'
-- explains: not-ready
-- why: The bridge outlives a reset or a rejoin, and the plugin refuses to readdress it, so no new
--   pod starts on the node.
-- look-alikes: `could not add IP address … file exists`, a race that passes.
-- fix: Delete the bridge, and the plugin creates it anew. Then recreate the node's pods.
WITH failures AS (
    SELECT
        node,
        list(ref) AS pods,
        min(proof) AS example,
        coalesce(max(_extract(message, '([\w.-]+)\\*"? already has an IP')), 'cni0') AS bridge,
        max(_extract(message, 'different from ([\w.:]+/\d+)')) AS wanted
    FROM _sandbox_failures
    WHERE cause = 'bridge'
    GROUP BY node
)

SELECT
    thing_ref('Bridge', node || '/' || bridge) AS subject,
    pods AS affected,
    concat(
        format('The bridge {} on {} keeps an old address', bridge, node),
        ', ' || held.address || ',',
        ' where the network plugin wants ' || wanted,
        format(', so {} cannot start.', counted(len(pods), 'pod'))
    ) AS summary,
    [example, node_evidence(node, 'address of ' || bridge, held.address)] AS evidence,
    format('On {}, delete the bridge, then recreate the pods that still run there.', node)
    || command('ip link delete ' || quoted(bridge)) AS fix
FROM failures
LEFT JOIN (
    SELECT node, interface AS bridge, min(address || '/' || prefix_length) AS address
    FROM host_addresses
    WHERE address NOT LIKE 'fe80:%'
    GROUP BY node, interface
) AS held USING (node, bridge);
