-- An attempt to collect something, and how it ended. Where captures overlap, the newest counts.
--
-- source: `discovery`, `objects`, `logs`, `node`, `import`, or `recording` for a period that one covers or misses.
-- target: What was asked for: a resource, a log stream, a probe, a file or a period.
-- status: `complete`, `truncated`, `forbidden`, `failed`, `unsupported` or `skipped`.
-- detail: Why it is not complete.
-- api_group: The API group in scope.
-- kind: The kind in scope; NULL for every kind.
-- namespace: The namespace in scope; NULL for every namespace.
-- node: The node in scope.
-- name: The object in scope; NULL for every object.
-- items: How many objects, lines or files it gave.
CREATE TABLE coverage AS
WITH attempts AS NOT MATERIALIZED (
    SELECT source, target, status, detail, api_group, kind, namespace, node, name, items, capture
    FROM (FROM _bundle.coverage WHERE source != 'objects' UNION ALL FROM _object_coverage)
)

SELECT attempt.*
FROM attempts AS attempt
JOIN captures ON captures.id = attempt.capture
WHERE attempt.source != 'logs' OR _several_captures()
-- A later attempt that brought nothing does not hide an earlier one's evidence.
QUALIFY rank() OVER (
    PARTITION BY attempt.source, attempt.target, attempt.namespace, attempt.node, attempt.name
    ORDER BY attempt.status = 'complete' OR attempt.items > 0 DESC, captures.started DESC, captures.id
) = 1
-- One capture has each log once, and there may be too many to rank for nothing.
UNION ALL
SELECT * FROM attempts WHERE source = 'logs' AND NOT _several_captures();
