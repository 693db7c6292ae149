-- A line of the form `key: value` or `key = value` in a node's configuration.
--
-- node: The node.
-- component: `kubelet`, `runtime`, `registry`, `static pod` or `flannel`.
-- path: The file.
-- section: The TOML table that the line stands in, if any.
-- key: The key, without its parents.
-- value: The value, without quotes.
CREATE TABLE host_settings AS
WITH lines AS (
    SELECT 'kubelet' AS component, * FROM _lines_of('kubelet-config')
    UNION ALL SELECT 'runtime', * FROM _lines_of('runtime-config')
    UNION ALL SELECT 'registry', * FROM _lines_of('registry-config')
    UNION ALL SELECT 'static pod', * FROM _lines_of('static-pods')
    UNION ALL SELECT 'flannel', * FROM _lines_of('flannel-subnet')
)

SELECT
    node,
    component,
    path,
    last_value(_extract(line, '^\s*\[([^\s,]+)\]\s*$') IGNORE NULLS)
        OVER (PARTITION BY node, path ORDER BY number) AS section,
    _extract(line, '^[\s-]*"?([\w.-]+)"?\s*[:=]') AS key,
    trim(_extract(line, '^[\s-]*"?[\w.-]+"?\s*[:=]\s*(.*?),?(?:\s+#.*)?\s*$'), '"''') AS value
FROM lines
QUALIFY value IS NOT NULL;
