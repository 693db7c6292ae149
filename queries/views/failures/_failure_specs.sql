-- The spec of each container that has a failure, and of its pod. `kubectl describe` leaves out fields
-- such as securityContext, so those come from the workload's manifest. `whole` is false without one.
CREATE TABLE _failure_specs AS
WITH failing AS (SELECT DISTINCT pod_ref AS ref, container FROM _container_failures),

specs AS (
    SELECT
        failing.ref AS pod_ref,
        container,
        document.json -> 'spec' AS own,
        CASE WHEN _is_printed(pod.partial) THEN
            coalesce(owner.json -> '$.spec.template.spec', owner.json -> '$.spec.jobTemplate.spec.template.spec')
        END AS template,
        NOT _is_printed(pod.partial)
            OR (template IS NOT NULL AND NOT _is_printed(controller.partial)) AS whole
    FROM failing
    JOIN _pods AS pod ON pod.ref = failing.ref
    JOIN _json_of_pods('failing') AS document ON document.ref = failing.ref
    LEFT JOIN (SELECT ref, json FROM objects WHERE api_group IN ('apps', 'batch')) AS owner
        ON owner.ref = pod.workload
    LEFT JOIN _controllers AS controller ON controller.ref = pod.workload
)

SELECT
    pod_ref,
    container,
    whole,
    _laid_over(template, own) AS pod_spec,
    _laid_over(_by_name(_containers_in(template), container), _by_name(_containers_in(own), container)) AS spec,
    [
        _laid_over(_by_name(json_extract(template, '$.volumes[*]'), v ->> 'name'), v) FOR v IN json_extract(pod_spec, '$.volumes[*]')
    ] AS volumes,
    _laid_over(pod_spec -> 'securityContext', spec -> 'securityContext') AS security,
    try_cast(security ->> 'runAsUser' AS BIGINT) AS run_as
FROM specs;
