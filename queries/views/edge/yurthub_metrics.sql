-- A sample from a node's yurthub.
--
-- node: The node.
-- name: The metric, without the prefix `node_yurthub_`.
-- labels: Its labels.
-- value: Its value.
CREATE TABLE yurthub_metrics AS
SELECT
    node,
    _extract(line, '^node_yurthub_(\w+)') AS name,
    map(
        regexp_extract_all(line, '(\w+)="(?:[^"\\]|\\.)*"', 1),
        regexp_extract_all(line, '\w+="((?:[^"\\]|\\.)*)"', 1)
    ) AS labels,
    try_cast(_extract(line, '^\w+(?:\{.*\})? (\S+)') AS DOUBLE) AS value
FROM _lines_of('yurthub-metrics')
WHERE name IS NOT NULL;
