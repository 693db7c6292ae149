-- The environment of the containers of some pods, which have `ref`, `workload` and `ready`.
-- `origin` is the ConfigMap or Secret that gives the value, and `keys` are all that it has.
-- A row without a `name` stands for an envFrom whose keys are unknown.
CREATE MACRO _variables_of(pod_rows) AS TABLE
WITH specs AS (
    SELECT ref AS pod_ref, workload, ready, unnest(_containers_in(json -> 'spec')) AS spec
    FROM query_table(pod_rows)
    JOIN _json_of_pods(pod_rows) USING (ref)
),

entries AS (
    SELECT
        * EXCLUDE (spec),
        spec ->> 'name' AS container,
        unnest(list_concat(spec -> '$.envFrom[*]', spec -> '$.env[*]')) AS entry,
        generate_subscripts(list_concat(spec -> '$.envFrom[*]', spec -> '$.env[*]'), 1) AS position
    FROM specs
),

sourced AS (
    SELECT
        *,
        coalesce(entry -> 'secretRef', entry -> '$.valueFrom.secretKeyRef') AS secret,
        coalesce(secret, entry -> 'configMapRef', entry -> '$.valueFrom.configMapKeyRef') AS source,
        CASE WHEN source IS NOT NULL THEN
            object_ref('', if(secret IS NULL, 'ConfigMap', 'Secret'), pod_ref.namespace, source ->> 'name')
        END AS origin
    FROM entries
),

contents AS (
    SELECT
        ref AS origin,
        _keys_of(json) AS keys,
        from_json(_laid_over(json -> 'data', json -> 'stringData'), '"MAP(VARCHAR, VARCHAR)"') AS content,
        _last_change(json) AS changed
    FROM objects
    WHERE kind IN ('ConfigMap', 'Secret') AND ref IN (SELECT origin FROM sourced)
),

keyed AS (
    SELECT *, unnest(if(json_exists(entry, 'name'), [source ->> 'key'], coalesce(keys, [NULL]))) AS key
    FROM sourced
    LEFT JOIN contents USING (origin)
)

SELECT
    pod_ref,
    workload,
    ready,
    container,
    coalesce(entry ->> 'name', coalesce(entry ->> 'prefix', '') || key) AS name,
    coalesce(entry ->> 'value', content[key]) AS value,
    origin,
    key,
    keys,
    NOT list_contains(keys, key) AS key_is_missing,
    changed,
    position,
    min(position) OVER (PARTITION BY pod_ref, container, name) AS first_position
FROM keyed
QUALIFY row_number() OVER (PARTITION BY pod_ref, container, name ORDER BY position DESC) = 1;

-- Text as lower-case words with a space on each side, so that `DB_HOST=a` and `db host: a` are equal.
CREATE MACRO _spaced_words(text) AS regexp_replace(' ' || lower(left(text, 1000)) || ' ', '[^a-z0-9]+', ' ', 'g');
