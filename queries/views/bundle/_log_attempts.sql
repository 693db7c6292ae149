-- The coverage of logs, with the columns by which lines are chosen.
CREATE VIEW _log_attempts AS
SELECT
    target,
    status,
    detail,
    node,
    _extract(target, '^unit/([^#]+)') AS unit,
    coalesce(namespace, _extract(target, '^([^/]+)/[^/]+/')) AS namespace,
    coalesce(name, _extract(target, '^[^/]+/([^/]+)/')) AS pod,
    _extract(target, '^[^/]+/[^/]+/([^/#]+)') AS container,
    contains(target, '/previous') AS previous,
    concat(target, CASE WHEN unit IS NOT NULL THEN ' on ' || node END) AS title
FROM coverage
WHERE source = 'logs';
