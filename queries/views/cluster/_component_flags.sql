-- The command-line flags of the control plane's components and kube-proxy, where they run as pods.
CREATE TABLE _component_flags AS
WITH command_lines AS (
    SELECT
        pod_ref(namespace, pod) AS ref,
        node,
        array_to_string(command, ' ') AS line,
        regexp_extract(
            line, '(?:^|[/ ])(kube-(?:apiserver|controller-manager|scheduler|proxy)|etcd) ', 1
        ) AS component
    FROM _containers
    WHERE host_network AND component != ''
),

flags AS (
    SELECT *, unnest(regexp_extract_all(line, '--[\w-]+(?:[= ][^-\s]\S*)?')) AS word
    FROM command_lines
)

SELECT
    component,
    node,
    named(ref) || ', command' AS source,
    regexp_extract(word, '^--([\w-]+)', 1) AS flag,
    coalesce(nullif(trim(regexp_extract(word, '[= ](.*)', 1), '"'''), ''), 'true') AS value
FROM flags;
