-- title: The kubelet exits as it starts
-- severity: critical
-- needs: logs
-- given: FROM log_matches('"command failed"|failed to run Kubelet|Failed to start (Cont|cAdv)')
--   UNION ALL FROM log_matches('[Ff]ailed to find memory cgroup|bootstrap client certificate')
-- shows: bad-certificate
-- explains: down
-- why: The node never joins, or goes silent, and nothing on it is started or restarted.
-- look-alikes: Failures before a start that worked, as while kubeadm has yet to write the
--   configuration. "Swap is on" alone is only a notice.
-- fix: Mend what its last line names, and restart it.
WITH signatures (rank, topic, pattern, problem, remedy) AS (
    VALUES
        (1, 'swap', 'with swap on is not supported', 'swap is on',
            'Turn swap off, in /etc/fstab too, or set failSwapOn: false.' || command('swapoff -a')),
        (2, 'driver', 'is different from docker cgroup driver',
            'its cgroup driver differs from Docker''s',
            'Make cgroupDriver in its configuration and native.cgroupdriver in daemon.json the same.'),
        (3, 'memory', '(?i)failed to find memory cgroup|Cgroup subsystem not mounted: .*memory',
            'the kernel has no memory cgroup',
            'Append cgroup_memory=1 cgroup_enable=memory to the one line of kernel arguments, and reboot.'),
        (4, 'v1', 'not run on a host using cgroup v1', 'it refuses cgroup v1',
            'Boot with systemd.unified_cgroup_hierarchy=1, or set failCgroupV1: false.'),
        (5, 'certificate', 'bootstrap client certificate.* is expired',
            'its client certificate has expired',
            'Check the clock. Then make a new kubelet.conf from the cluster''s CA, or join again.'),
        (6, 'inotify', 'inotify_init.*too many open files', 'inotify instances are used up',
            'Raise the limit.' || command('sysctl -w fs.inotify.max_user_instances=8192')),
        (7, 'watches', 'inotify_add_watch.*no space left', 'inotify watches are used up',
            'Raise the limit.' || command('sysctl -w fs.inotify.max_user_watches=1048576')),
        (8, 'runtime', 'validate (service connection|CRI v1)|runtime\.v1\w*\.RuntimeService',
            'the container runtime does not answer',
            'Start the runtime, and check that its CRI plugin is enabled and its socket is the right one.'),
        (9, 'flag', 'unknown flag', 'it is given a flag that its version lacks',
            'Remove the flag from its unit or from kubeadm-flags.env.'),
        (10, 'other', '', NULL, 'Mend what the line names, and restart the kubelet.')
),

streams AS (
    SELECT
        node,
        stream,
        max(line) AS last_line,
        max(line) FILTER (regexp_matches(message, '\] "?Started kubelet"?$')) AS started
    FROM logs
    WHERE regexp_matches(unit, 'kubelet|^k3s|^rke2') OR stream LIKE 'file/%'
    GROUP BY ALL
),

-- klog puts a value of several lines after `=<`, on the lines that follow.
hits AS (
    SELECT hit.* REPLACE (coalesce(trim(next.message, ' ' || chr(9)), hit.message) AS message)
    FROM log_matches(
        '"command failed"|failed to run Kubelet|Failed to start (ContainerManager|cAdvisor)|'
        '[Ff]ailed to find memory cgroup|bootstrap client certificate.* is expired'
    ) AS hit
    LEFT JOIN logs AS next
        ON (next.capture, next.node, next.stream) = (hit.capture, hit.node, hit.stream)
        AND next.line = CASE WHEN hit.message LIKE '%=<' THEN hit.line + 1 END
),

failures AS (
    SELECT DISTINCT ON (hit.node)
        hit.node, hit.message, log_evidence(hit) AS proof, signatures.*
    FROM hits AS hit
    JOIN streams ON streams.stream = hit.stream AND streams.node IS NOT DISTINCT FROM hit.node
    JOIN signatures ON regexp_matches(message, pattern)
    WHERE line > coalesce(started, 0)
        AND (minutes_old <= 3 OR line > last_line - 30)
        AND (unit IS NOT NULL OR topic != 'other')
    -- The last run speaks, and within it the line that says most.
    QUALIFY line > max(line) OVER (PARTITION BY hit.node, hit.stream) - 4
    ORDER BY hit.node, rank, line DESC
),

facts AS (
    SELECT node, 'swap' AS topic, node_evidence(node, '/proc/swaps', min(path)) AS fact
    FROM host_swap
    GROUP BY node
    UNION ALL
    SELECT node, 'memory', node_evidence(node, '/proc/cmdline', kernel_arguments) FROM hosts
)

SELECT
    if(node IS NULL, thing_ref('Component', 'kubelet'), node_ref(node)) AS subject,
    [CASE WHEN topic = 'certificate' AND node IS NOT NULL THEN thing_ref('Certificates', node) END]
        AS affected,
    concat(
        'The kubelet', ' of ' || node, ' cannot start: ',
        coalesce(problem, left(coalesce(_extract(message, 'err="(.*)"'), message), 240)), '.'
    ) AS summary,
    [proof, fact] AS evidence,
    remedy AS fix
FROM failures
LEFT JOIN facts USING (node, topic);
