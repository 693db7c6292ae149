-- The whole spec of each pod that has no node. A pod in kubectl's text takes what that does not print,
-- such as affinity, from its workload's template.
CREATE TABLE _pending_specs AS
WITH pods AS MATERIALIZED (
    SELECT ref, workload, partial FROM _pods WHERE live AND node IS NULL AND phase = 'Pending'
),

specs AS MATERIALIZED (
    SELECT
        ref,
        coalesce(json -> '$.spec.template.spec', json -> '$.spec.jobTemplate.spec.template.spec', json -> 'spec')
            AS spec
    FROM objects
    WHERE kind != 'Event' AND (ref IN (SELECT unnest([ref, workload]) FROM pods)) IS TRUE -- as in _json_of_pods
)

SELECT
    pods.ref,
    if(
        _is_printed(partial),
        json_merge_patch(coalesce(template.spec, '{}'), coalesce(own.spec, '{}')),
        own.spec
    ) AS spec
FROM pods
JOIN specs AS own ON own.ref = pods.ref
LEFT JOIN specs AS template ON template.ref = pods.workload;
