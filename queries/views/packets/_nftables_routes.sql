-- Where kube-proxy's nftables tables send each cluster IP.
CREATE VIEW _nftables_routes AS
WITH tables AS MATERIALIZED (
    SELECT node, path, unnest(regexp_extract_all(content, '(?ms)^table ip6? kube-proxy \{.*?^\}')) AS text
    FROM files
    WHERE probe = 'nftables'
),

chains AS MATERIALIZED (
    SELECT node, family, _extract(block, 'chain (\S+)') AS name, block
    FROM (
        SELECT
            node,
            left(text, 9) AS family,
            unnest(regexp_extract_all(text, '(?ms)^\s*chain \S+ \{.*?^\s*\}$')) AS block
        FROM tables
    )
),

-- address . protocol . port [comment "service"] : verdict
entries AS (
    SELECT
        node,
        path,
        family,
        element,
        string_split(element, ' ') AS words,
        _extract(element, 'goto (\S+)$') AS chain
    FROM (
        SELECT node, path, left(text, 9) AS family, unnest(regexp_extract_all(
            text, '[0-9a-f:.]+ \. (?:tcp|udp|sctp) \. \d+(?: comment "[^"]*")? : (?:goto [^\s,]+|drop)'
        )) AS element
        FROM tables
    )
),

-- A Service's chain translates by itself, or chooses among a chain for each endpoint.
bodies AS (
    SELECT node, family, name AS service_chain, block FROM chains WHERE name LIKE 'service-%'
    UNION ALL
    SELECT node, family, service_chain, block
    FROM (
        SELECT
            node,
            family,
            name AS service_chain,
            unnest(regexp_extract_all(block, 'goto (endpoint-[^\s,]+)', 1)) AS name
        FROM chains
    )
    JOIN chains USING (node, family, name)
),

targets AS (
    SELECT node, family, service_chain AS chain, trim(rule) AS rule, unnest(regexp_extract_all(
        regexp_replace(rule, '([0-9a-f.]*[.:][0-9a-f:.]+) \. (\d+)', '[\1]:\2', 'g'),
        '(?:\[[0-9a-f:.]+\]|\d+(?:\.\d+){3}):\d+'
    )) AS target
    FROM (SELECT *, regexp_extract(block, '.*dnat .*') AS rule FROM bodies)
)

SELECT
    node,
    'nftables' AS backend,
    coalesce(
        _extract(element, 'comment "(.*)"'),
        regexp_replace(chain, '^service-\w+-([^/]+/[^/]+)/\w+/', '\1:')
    ) AS label,
    upper(words[3]) AS protocol,
    words[1] AS cluster_ip,
    try_cast(words[5] AS INTEGER) AS port,
    CASE WHEN chain IS NULL THEN 'drop' WHEN chain = 'reject-chain' THEN 'reject' ELSE 'forward' END
        AS action,
    target,
    coalesce(rule, element) AS rule,
    path
FROM entries
LEFT JOIN targets USING (node, family, chain)
WHERE target IS NOT NULL OR action != 'forward';
