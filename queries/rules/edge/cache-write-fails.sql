-- title: A node's yurthub cannot write its cache
-- severity: warning
-- needs: logs
-- given: FROM log_matches(
--   'cache.*(no space left|read-only file|input/output error|disk quota|: permission denied)')
-- explains: stale-cache
-- why: All looks well while the cloud is in reach. Without it, the node falls back on old objects.
-- look-alikes: A healthy hub also logs `could not cache` and `could not decode`, for a watch that
--   ended or a key that is in use. Only an error of the disk counts, and only for ten minutes.
-- fix: Mend the disk under the cache, then restart yurthub while the node is connected.
SELECT
    node_ref(node) AS subject,
    format(
        'yurthub on {} cannot write its cache: {}, {} in the last ten minutes.',
        node,
        listed(list(regexp_extract(
            message,
            'no space left on device|read-only file system|input/output error|disk quota exceeded'
            || '|permission denied'
        ))),
        counted(count(*), 'time')
    ) AS summary,
    [arg_max(log_evidence(hit), (time, line))] AS evidence,
    format('On {}, mend the disk under the cache, then restart yurthub while it is connected.', node)
    || command('df -h /etc/kubernetes/cache; df -i /etc/kubernetes/cache') AS fix
FROM log_matches(
    'cache.*(no space left|read-only file|input/output error|disk quota|: permission denied)'
) AS hit
WHERE concat(unit, container) LIKE '%hub%' AND minutes_old <= 10 AND node IS NOT NULL
GROUP BY node;
