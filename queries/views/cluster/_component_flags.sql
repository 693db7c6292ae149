-- The flags of Kubernetes' components, from their pods or else from their node's processes.
CREATE TABLE _component_flags AS
WITH command_lines AS (
    SELECT named(pod_ref) || ', command' AS source, node, array_to_string(command, ' ') AS line
    FROM _containers
    WHERE host_network AND live
    UNION ALL
    SELECT 'processes on ' || node, node, command FROM host_processes
),

flags AS (
    SELECT
        *,
        _extract(
            line,
            '(?:^|[/ ])(kube-(?:apiserver|controller-manager|scheduler|proxy)|kubelet|etcd|yurthub) -'
        ) AS component,
        unnest(regexp_extract_all(line, '--[\w-]+(?:[= ][^-\s]\S*)?')) AS word
    FROM command_lines
    WHERE component IS NOT NULL
)

SELECT DISTINCT ON (component, node, flag)
    component,
    node,
    source,
    _extract(word, '^--([\w-]+)') AS flag,
    coalesce(trim(_extract(word, '[= ](.*)'), '"'''), 'true') AS value
FROM flags
ORDER BY source;
