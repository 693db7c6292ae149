-- Components whose minor version is further from an API server's than Kubernetes supports.
CREATE TABLE _version_skews AS
WITH versions AS (
    SELECT ref, 'kubelet' AS component, kubelet_version AS version FROM _nodes
    UNION ALL
    SELECT
        workload,
        _extract(spec.containers[1].image, '(kube-(?:apiserver|controller-manager|scheduler|proxy))'),
        _extract(spec.containers[1].image, ':(v1\.\d+\.\d+)')
    FROM _pods
    WHERE live AND host_network AND namespace = 'kube-system'
    UNION ALL
    SELECT
        thing_ref('Component', 'kube-apiserver'),
        'kube-apiserver',
        _extract(content, '"gitVersion": *"([^"]+)')
    FROM files
    WHERE path = '/version'
),

minors AS MATERIALIZED (
    SELECT DISTINCT *, try_cast(_extract(version, '^v?1\.(\d+)') AS INTEGER) AS minor
    FROM versions
    WHERE component IS NOT NULL
)

SELECT
    own.*,
    server.ref AS server,
    server.version AS server_version,
    server.minor - own.minor AS behind,
    CASE
        WHEN own.component NOT IN ('kubelet', 'kube-proxy') THEN 1
        WHEN own.minor < 25 THEN 2
        ELSE 3
    END AS allowed
FROM minors AS own
JOIN minors AS server ON server.component = 'kube-apiserver'
WHERE behind > allowed OR (behind < 0 AND own.component != 'kube-apiserver');
