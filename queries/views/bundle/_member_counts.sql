-- How many pods each workload has in each state, and what stands behind each Service. Unlike the
-- pods' names and addresses, these stay the same when a pod is replaced.
CREATE TABLE _member_counts AS
WITH members AS (
    SELECT
        -- From the pod alone, since the other bundle may have other kinds.
        if(
            controller.kind = 'ReplicaSet' AND labels['pod-template-hash'] IS NOT NULL,
            _deployment_of(controller, labels),
            controller
        ) AS ref,
        'pods' AS members,
        CASE
            WHEN ready THEN 'Ready'
            ELSE coalesce(
                [s.state.waiting.reason FOR s IN statuses IF s.state.waiting.reason != ''][1],
                reason,
                nullif(phase, 'Running'),
                'NotReady'
            )
        END AS state
    FROM _pods
    WHERE controller.kind NOT IN ('Node', 'Job') AND deleted IS NULL
    UNION ALL
    SELECT
        service_ref(namespace, service),
        'endpoints',
        concat_ws(' ', if(ready, 'Ready', 'NotReady'), CASE WHEN pod IS NULL THEN address END)
    FROM endpoints
    ANTI JOIN (SELECT namespace, name AS pod FROM _pods WHERE deleted IS NOT NULL)
        USING (namespace, pod)
    UNION ALL
    SELECT DISTINCT service_ref(namespace, service), 'endpoints', concat('port ', port, '/', protocol)
    FROM endpoint_ports
    SEMI JOIN (SELECT namespace, service FROM endpoints WHERE pod IS NULL) USING (namespace, service)
)

SELECT ref, members, state, count(*) AS count
FROM members
GROUP BY ALL;
