-- An image's name in one of a node's stores.
--
-- node: The node.
-- store: `cri`, `docker`, or `containerd/` and a namespace.
-- image: The image's full name, by tag or by digest.
-- platforms: What it is built for, such as `linux/arm64`; empty if the store does not say.
-- used_by_kubelet: Whether this is the store that the node's kubelet reads.
CREATE TABLE host_images AS
WITH containerd AS (
    -- REF TYPE DIGEST SIZE UNIT PLATFORMS LABELS
    SELECT
        node,
        path AS store,
        unnest([words[1], regexp_replace(words[1], '(:[^/:@]+)?(@.*)?$', '') || '@' || words[3]])
            AS name,
        regexp_extract_all(regexp_extract(line, ' ((?:linux|windows)/\S+)', 1), '[^,]+') AS platforms
    FROM _lines_of('images')
    WHERE path LIKE 'containerd/%' AND words[3] LIKE 'sha%:%' AND words[1] NOT LIKE 'sha256:%'
),

docker AS (
    SELECT
        node,
        path AS store,
        unnest(regexp_extract_all(array_to_string(words[3:], ','), '[^,]+')) AS name,
        [words[2]] AS platforms
    FROM _lines_of('images')
    WHERE path = 'docker'
),

cri_images AS (
    SELECT node, unnest(from_json(content, {
        'images': [{'id': 'VARCHAR', 'repoTags': ['VARCHAR'], 'repoDigests': ['VARCHAR']}]
    }::JSON).images, max_depth := 2)
    FROM files
    WHERE probe = 'images' AND path = 'cri' AND json_valid(content)
),

cri AS (
    SELECT
        node,
        'cri' AS store,
        unnest(list_concat(repoTags, repoDigests)) AS name,
        coalesce(platforms, []) AS platforms
    FROM cri_images
    LEFT JOIN (SELECT node, words[1] AS id, words[2:] AS platforms FROM _lines_of('image-platforms'))
        USING (node, id)
),

stores AS (
    FROM containerd UNION ALL FROM docker UNION ALL FROM cri
)

SELECT DISTINCT
    stores.node,
    store,
    full_image_name(stores.name) AS image,
    [p FOR p IN platforms IF p != 'unknown/unknown'] AS platforms,
    coalesce(
        CASE
            WHEN store = 'cri' THEN true
            WHEN store = 'containerd/k8s.io' THEN coalesce(_nodes.runtime NOT LIKE 'docker:%', true)
            WHEN store = 'docker' THEN coalesce(
                _nodes.runtime LIKE 'docker:%',
                NOT bool_or(store IN ('cri', 'containerd/k8s.io')) OVER (PARTITION BY stores.node)
                AND stores.node IN (SELECT node FROM host_processes WHERE name = 'kubelet')
            )
        END,
        false
    ) AS used_by_kubelet
FROM stores
LEFT JOIN _nodes ON _nodes.name = stores.node;
