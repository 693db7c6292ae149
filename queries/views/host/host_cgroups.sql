-- A cgroup controller on a node.
--
-- node: The node.
-- controller: The controller, such as `memory`.
-- version: 2 where the node runs the unified hierarchy, else 1.
-- enabled: Whether it can be used.
CREATE VIEW host_cgroups AS
WITH controllers AS (
    SELECT node, words[1] AS controller, 1 AS version, words[4] = '1' AS enabled
    FROM _lines_of('cgroups')
    WHERE path = '/proc/cgroups' AND words[1] NOT LIKE '#%'
    UNION ALL
    SELECT node, unnest(words), 2, true
    FROM _lines_of('cgroups')
    WHERE path LIKE '%/cgroup.controllers'
)

FROM controllers QUALIFY version = max(version) OVER (PARTITION BY node);
