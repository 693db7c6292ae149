-- The ConfigMaps, Secrets, keys and claims that a waiting pod or a template names, and that are not there.
CREATE TABLE _missing_references AS
WITH waiting_pods AS (
    SELECT ref, workload, severity, namespace
    FROM _unready_pods
    WHERE phase = 'Pending' OR ref IN (SELECT pod_ref FROM _containers WHERE waiting.reason = 'CreateContainerConfigError')
),

specs AS MATERIALIZED (
    SELECT ref, workload, severity, namespace, json -> 'spec' AS spec
    FROM waiting_pods
    JOIN _json_of_pods('waiting_pods') USING (ref)
    UNION ALL
    SELECT
        ref,
        ref,
        'warning',
        namespace,
        coalesce(json -> '$.spec.template.spec', json -> '$.spec.jobTemplate.spec.template.spec')
    FROM _controllers
    JOIN (SELECT ref, json FROM objects WHERE api_group IN ('apps', 'batch')) USING (ref)
    WHERE ref = workload AND wants_pods AND desired IS DISTINCT FROM 0
),

uses AS (
    SELECT
        specs.* EXCLUDE (spec),
        tree.fullkey[3:] AS field,
        object_ref(
            '',
            CASE
                WHEN tree.key LIKE 'configMap%' THEN 'ConfigMap'
                WHEN tree.key LIKE 'secret%' THEN 'Secret'
                ELSE 'PersistentVolumeClaim'
            END,
            namespace,
            coalesce(tree.value ->> 'name', tree.value ->> 'secretName', tree.value ->> 'claimName')
        ) AS target,
        list_concat([tree.value ->> 'key'], tree.value ->> '$.items[*].key') AS keys
    FROM specs
    CROSS JOIN (
        -- Filtered here, or each field would get a copy of the whole spec.
        SELECT key, fullkey, value FROM json_tree(spec)
        WHERE regexp_full_match(key, '(configMap|secret)(Ref|KeyRef)?|persistentVolumeClaim')
    ) AS tree
    -- A StatefulSet's claim template replaces a volume of the same name.
    WHERE NOT (ref.kind = 'StatefulSet' AND tree.key = 'persistentVolumeClaim')
        AND (tree.value ->> 'optional') IS DISTINCT FROM 'true'
),

existing AS (
    SELECT
        ref AS target,
        CASE WHEN json_exists(json, '$.data') OR NOT contains(json, '"kubecoroner/partial"') THEN
            flatten([json_keys(json, '$.data'), json_keys(json, '$.binaryData'), json_keys(json, '$.stringData')])
        END AS existing_keys
    FROM objects
    WHERE kind IN ('ConfigMap', 'Secret', 'PersistentVolumeClaim') AND ref IN (SELECT target FROM uses)
),

pod_errors AS (
    SELECT ref, list(proof ORDER BY proof.source DESC, proof.detail) AS proofs
    FROM (
        SELECT ref, event_evidence(_pod_events) AS proof FROM _pod_events
        WHERE within_minutes(last_seen, 10)
        UNION ALL
        SELECT pod_ref, _container_evidence(pod_ref, 'status of ' || title, waiting.message) FROM _containers
        WHERE waiting.reason = 'CreateContainerConfigError'
    )
    GROUP BY ref
),

checked_uses AS (
    SELECT
        uses.*,
        existing.target IS NOT NULL AS present,
        existing_keys,
        [
            p FOR p IN proofs
            IF contains(p.detail, format('{} "{}" not found', lower(target.kind), target.name))
        ][1] AS not_found_error,
        [
            k FOR k IN keys
            IF k IS NOT NULL AND if(
                present,
                NOT list_contains(existing_keys, k),
                list_bool_or([contains(p.detail, format('find key {} in', k)) FOR p IN proofs])
            )
        ] AS missing_keys
    FROM uses
    LEFT JOIN existing USING (target)
    LEFT JOIN pod_errors USING (ref)
)

FROM checked_uses
WHERE len(missing_keys) > 0
    OR (NOT present AND (not_found_error IS NOT NULL OR collected('', target.kind, target.namespace)));
