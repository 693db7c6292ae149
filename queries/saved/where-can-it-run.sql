-- title: On which nodes may a workload run, and what keeps it off the others?
-- needs: Node
-- param-workload: NAME or NAMESPACE/NAME.
-- among-workload: _templates
SELECT
    named(ref) AS workload,
    fits,
    count(*) AS nodes,
    listed(list(node)) AS names,
    array_to_string(reasons, '; ') AS why_not
FROM node_fit
WHERE $workload IN (name, namespace || '/' || name)
GROUP BY ref, fits, reasons
ORDER BY workload, fits DESC, why_not;
