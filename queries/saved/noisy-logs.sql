-- title: Which logs have the most errors?
-- needs: logs
-- param-top: How many logs to show.
-- default-top: 20
SELECT
    stream,
    node,
    count(*) FILTER (level IN ('error', 'fatal')) AS errors,
    count(*) FILTER (level = 'warning') AS warnings,
    count(*) AS lines,
    arg_max(message, line) FILTER (level IN ('error', 'fatal')) AS last_error
FROM logs
GROUP BY stream, node
HAVING errors + warnings > 0
ORDER BY errors DESC, warnings DESC, stream, node
LIMIT $top;
