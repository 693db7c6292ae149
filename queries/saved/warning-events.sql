-- title: Which warnings does the cluster give, and about how many objects?
-- needs: Event
-- param-namespace: Only this namespace.
-- default-namespace:
-- among-namespace: _known_namespaces
SELECT
    reason,
    kind,
    count(DISTINCT ref) AS objects,
    sum(count)::BIGINT AS times,
    age_text(max(last_seen)) AS quiet_for,
    arg_max(named(ref) || ': ' || message, last_seen) AS latest
FROM events
WHERE type = 'Warning' AND $namespace IN ('', namespace)
GROUP BY reason, kind
ORDER BY times DESC, reason, kind;
