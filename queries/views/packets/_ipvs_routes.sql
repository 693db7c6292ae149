-- IPVS's virtual servers with their real ones. IPVS knows no names, and has no rule that rejects.
CREATE VIEW _ipvs_routes AS
WITH lines AS (
    SELECT
        *,
        -- /proc/net/ip_vs is in hexadecimal. Its IPv6 addresses are left out.
        CASE
            WHEN regexp_full_match(words[2], '[0-9A-F]{8}:[0-9A-F]{4}') THEN
                array_to_string([('0x' || words[2][i:i + 1])::INTEGER FOR i IN [1, 3, 5, 7]], '.')
                || ':' || ('0x' || words[2][10:])::INTEGER
            WHEN path != '/proc/net/ip_vs' AND _port_of(words[2]) IS NOT NULL THEN words[2]
        END AS endpoint,
        max(number) FILTER (words[1] IN ('TCP', 'UDP', 'SCTP'))
            OVER (PARTITION BY node, path ORDER BY number) AS server
    FROM _lines_of('ipvs')
)

SELECT
    virtual.node,
    'ipvs' AS backend,
    NULL::VARCHAR AS label,
    virtual.words[1] AS protocol,
    _host_of(virtual.endpoint) AS cluster_ip,
    _port_of(virtual.endpoint) AS port,
    if(real.endpoint IS NULL, 'reject', 'forward') AS action,
    real.endpoint AS target,
    concat_ws(' ', trim(virtual.line), trim(real.line)) AS rule,
    virtual.path
FROM lines AS virtual
LEFT JOIN lines AS real
    ON real.node IS NOT DISTINCT FROM virtual.node
    AND real.path = virtual.path
    AND real.server = virtual.number
    AND real.words[1] = '->'
    AND real.words[4] != '0'  -- a weight of zero only drains old connections
WHERE virtual.number = virtual.server AND virtual.endpoint IS NOT NULL;
