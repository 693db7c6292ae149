-- A swap device or file that is active on a node.
--
-- node: The node.
-- path: The device or file.
-- size: Its size in bytes.
-- used: The bytes in use.
CREATE VIEW host_swap AS
SELECT
    node,
    words[1] AS path,
    try_cast(words[3] AS BIGINT) * 1024 AS size,
    try_cast(words[4] AS BIGINT) * 1024 AS used
FROM _lines_of('swap')
WHERE words[1] != 'Filename';
