-- Each container's spec beside its status.
CREATE TABLE _containers AS
WITH specs AS (
    SELECT
        * EXCLUDE (spec),
        unnest(list_concat(spec.initContainers, spec.containers)) AS container,
        generate_subscripts(list_concat(spec.initContainers, spec.containers), 1)
            <= coalesce(len(spec.initContainers), 0) AS init,
        spec.restartPolicy AS restart_policy
    FROM _pods
),

paired AS (
    SELECT *, [s FOR s IN statuses IF s.name = container.name][1] AS status FROM specs
)

SELECT
    ref AS pod_ref,
    namespace,
    name AS pod,
    uid AS pod_uid,
    workload,
    node,
    host_network,
    live,
    container.name,
    init,
    if(init, 'init container ', 'container ') || container.name AS title,
    container.image,
    container.imagePullPolicy AS pull_policy,
    container.resources.limits['memory'] AS memory_limit,
    nullif([p.containerPort FOR p IN container.ports], []) AS ports,
    list_concat(container.command, container.args) AS command,
    coalesce(container.restartPolicy, restart_policy) AS restart_policy,
    coalesce(status.ready, false) AS ready,
    coalesce(status.restartCount, 0) AS restarts,
    status.state.waiting,
    status.state.running,
    status.state.terminated,
    coalesce(status.state.terminated, status.lastState.terminated) AS last_exit
FROM paired;
