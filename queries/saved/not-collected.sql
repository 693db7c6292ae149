-- title: What is missing from the bundle or was cut, and why?
SELECT source, status, count(*) AS attempts, listed(list(target)) AS targets, detail
FROM coverage
WHERE status != 'complete'
GROUP BY source, status, detail
ORDER BY source, status, attempts DESC, detail;
