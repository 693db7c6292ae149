-- Something that happened. Kubernetes keeps only a condition's last change and a container's last exit.
--
-- time: When it first happened, by the cluster's clock. A node's times are corrected
--   where its clock was measured.
-- type: `event`, `condition`, `restart`, `rollout`, `change`, `deletion`, `boot`, or `error`: the first of each
--   different error line of a workload or a unit.
-- warning: Whether it shows a problem.
-- kind: The kind of the object that it happened to; `Component` for a node's unit.
-- node: The node on which it happened.
-- message: What happened.
-- count: How often it happened; for a restart, the container's restarts.
CREATE VIEW timeline AS
WITH entries AS (
    SELECT time, type, warning, node, message, count, ref FROM _timeline_entries WHERE type != 'error'
    UNION ALL BY NAME
    SELECT
        unnest(arg_min({'time': time, 'node': node, 'message': message, 'ref': ref}, (time, ref, node))),
        'error' AS type,
        true AS warning,
        sum(count)::BIGINT AS count
    FROM _timeline_entries
    WHERE type = 'error'
    GROUP BY workload, pattern
)

SELECT time, type, warning, ref.namespace, ref.kind, ref.name, node, message, count, ref
FROM entries
ORDER BY time, ref, type, message;
