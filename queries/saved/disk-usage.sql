-- title: How full is each node's disk, in bytes and in inodes?
-- needs: node:disks
SELECT
    node,
    mount,
    format_bytes(size) AS size,
    format_bytes(available) AS available,
    round(100 - 100 * available / nullif(size, 0))::INTEGER AS percent_full,
    round(100 - 100 * free_inodes / nullif(inodes, 0))::INTEGER AS percent_of_inodes
FROM host_disks
ORDER BY greatest(percent_full, percent_of_inodes) DESC, node, mount;
