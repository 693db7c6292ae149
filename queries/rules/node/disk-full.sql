-- title: A file system that Kubernetes writes to is nearly full
-- severity: warning
-- needs: node:disks
-- given: FROM host_disks WHERE available < size * 0.05 OR free_inodes < inodes * 0.05
-- explains: disk-full
-- why: Pulls, logs and etcd's writes fail, and the kubelet evicts pods.
-- look-alikes: Read-only images, which are always full, and large disks with many gigabytes left.
-- fix: Free space or enlarge the disk.
SELECT
    thing_ref('Disks', node) AS subject,
    format('{} on {} has only {} left.', mount, node, if(
        free_inodes < inodes * 0.05, counted(free_inodes, 'inode'), format_bytes(available)
    )) AS summary,
    [node_evidence(node, 'df', concat(
        format('{}: {} of {} free', device, format_bytes(available), format_bytes(size)),
        format(', {} of {} inodes', free_inodes, inodes)
    ))] AS evidence,
    'Free space or enlarge the disk. To see what fills it:'
        || command(format('du -xh -d 3 {} | sort -h | tail', quoted(mount))) AS fix
FROM host_disks
WHERE regexp_full_match(mount, '/|/var(/log|/lib(/(kubelet|containerd|containers|docker|etcd|rancher))?)?')
    AND NOT regexp_matches(device, '^(/dev/loop|composefs)')
    AND size > 4e9
    AND (available < least(size * 0.05, 2e9) OR free_inodes < inodes * 0.05);
