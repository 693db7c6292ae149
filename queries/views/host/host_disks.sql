-- A local file system on a node.
--
-- node: The node.
-- mount: Where it is mounted.
-- device: Its device.
-- size: Its size in bytes.
-- available: The bytes that an ordinary user may still write.
-- inodes: Its number of inodes.
-- free_inodes: How many of those are free.
CREATE VIEW host_disks AS
WITH blocks AS (
    SELECT
        node,
        array_to_string(words[6:], ' ') AS mount,
        words[1] AS device,
        try_cast(words[2] AS BIGINT) * 1024 AS size,
        try_cast(words[4] AS BIGINT) * 1024 AS available
    FROM _lines_of('disks')
    WHERE size IS NOT NULL
),

inodes AS (
    SELECT DISTINCT
        node,
        array_to_string(words[6:], ' ') AS mount,
        try_cast(words[2] AS BIGINT) AS inodes,
        try_cast(words[4] AS BIGINT) AS free_inodes
    FROM _lines_of('inodes')
)

SELECT * FROM blocks LEFT JOIN inodes USING (node, mount);
