-- title: etcd is full, damaged, slow or without a leader
-- severity: critical
-- needs: logs
-- given: FROM log_matches('database space exceeded|etcdserver: (no space|no leader|corrupt)')
--   UNION ALL FROM log_matches('alarm:(NOSPACE|CORRUPT)|slow fdatasync')
-- explains: no-writes
-- why: The cluster cannot store changes, so statuses and events stop too and may look healthy.
-- look-alikes: "required revision has been compacted" is routine, and so is one brief election.
-- fix: Check the members with `etcdctl endpoint status --cluster` and `etcdctl alarm list`.
WITH signatures (rank, pattern, fewest, severity, problem, remedy) AS (
    VALUES
        (1, 'space exceeded|no space|NOSPACE', 1, 'critical',
            'has reached its space quota and refuses writes',
            'Compact, defragment and disarm. If the data in use fills it, raise --quota-backend-bytes.'
            || command('etcdctl compact REVISION && etcdctl defrag --cluster && etcdctl alarm disarm')),
        (2, 'corrupt|CORRUPT', 1, 'critical', 'has a member whose data is corrupt',
            'Remove that member and add it again with an empty data directory, or restore a snapshot.'),
        (3, 'no leader', 5, 'critical', 'has no leader',
            'Bring back a majority of its members, and check the network between them.'
            || command('etcdctl endpoint status --cluster')),
        (4, 'slow fdatasync', 5, 'warning', 'waits more than a second for its disk, again and again',
            'Move its data directory to a faster disk that nothing else writes to.')
)

SELECT
    thing_ref('Component', 'etcd') AS subject,
    severity,
    format('etcd {}.', problem) AS summary,
    [arg_max(log_evidence(hit), (time, line))] AS evidence,
    remedy AS fix
FROM log_matches(
    'database space exceeded|etcdserver: (no space|no leader|corrupt)|'
    'alarm:(NOSPACE|CORRUPT)|slow fdatasync'
) AS hit
JOIN signatures ON regexp_matches(message, pattern)
WHERE coalesce(minutes_old <= if(rank = 3, 2, 5), true)
    AND NOT regexp_matches(message, 'DEACTIVATE|disarm')
    -- An application may run an etcd of its own.
    AND coalesce(regexp_matches(namespace, '^(kube-system|openshift-(etcd|kube-.*))$'), true)
GROUP BY rank, fewest, severity, problem, remedy
HAVING count(*) >= fewest;
