-- A CNI configuration file on a node.
--
-- node: The node.
-- path: The file.
-- name: The network's name.
-- active: Whether it is the first in its folder by name, which is the one that the runtime uses.
-- plugins: The programs that it calls, those for addresses too.
CREATE VIEW cni_configs AS
SELECT
    node,
    path,
    document ->> 'name' AS name,
    path = min(path) OVER (PARTITION BY node, parse_dirpath(path)) AS active,
    list_distinct(flatten([
        [plugin ->> 'type', plugin ->> '$.ipam.type']
        FOR plugin IN coalesce(try_cast(document -> 'plugins' AS JSON[]), [document])
    ])) AS plugins
FROM (SELECT *, try_cast(content AS JSON) AS document FROM files WHERE probe = 'cni-config')
WHERE regexp_matches(path, '\.(conf|conflist|json)$');
