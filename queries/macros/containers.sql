-- Each container's spec beside its status. The pods' columns are kept, but for `spec` and `statuses`.
CREATE MACRO _containers_of(pod_rows) AS TABLE
WITH specs AS (
    SELECT
        * EXCLUDE (spec),
        unnest(list_concat(spec.initContainers, spec.containers)) AS container,
        generate_subscripts(list_concat(spec.initContainers, spec.containers), 1)
            <= coalesce(len(spec.initContainers), 0) AS init
    FROM query_table(pod_rows)
),

paired AS (
    SELECT * EXCLUDE (statuses), [s FOR s IN statuses IF s.name = container.name][1] AS status
    FROM specs
)

SELECT
    * EXCLUDE (status),
    container.name,
    container.image,
    container.imagePullPolicy AS pull_policy,
    list_concat(container.command, container.args) AS command,
    coalesce(status.ready, false) AS ready,
    coalesce(status.restartCount, 0) AS restarts,
    status.state.waiting,
    status.state.running,
    status.state.terminated,
    coalesce(status.state.terminated, status.lastState.terminated) AS last_exit
FROM paired;
