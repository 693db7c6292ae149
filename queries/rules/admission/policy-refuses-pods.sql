-- title: A quota or a policy refuses a workload's pods
-- severity: warning
-- needs: Deployment.apps | StatefulSet.apps | DaemonSet.apps | Job.batch
-- given: FROM _refusals
-- explains: refused
-- why: The policy works as it was set, and the workload gets no pods. A PodSecurity level may come
--   from the API server's default, with no label on the namespace.
-- look-alikes: "would violate PodSecurity", which only warns. A webhook that cannot be called.
-- fix: Change the pod template to meet the policy, or the policy to admit it.
WITH policies (pattern, api_group, kind, namespaced, complaint, advice) AS (
    VALUES
        (
            'exceeded quota: ([^,]+), (.*)', '', 'ResourceQuota', true,
            'has too little left', 'Raise the quota, or free some of it.'
        ),
        (
            'failed quota: ([^:]+): (.*)', '', 'ResourceQuota', true,
            'demands values that a container omits',
            'Set them on every container, init containers too, or add a LimitRange with defaults.'
        ),
        (
            '()violates PodSecurity (.*)', '', 'Namespace', false,
            'enforces a PodSecurity level that the pods violate',
            'Change the pods'' security context, or set the label pod-security.kubernetes.io/enforce.'
        ),
        (
            '()((?:minimum|maximum) \S+ usage per .*)', '', 'Namespace', false,
            'has a LimitRange that the pods exceed', 'Bring the pods'' resources within it, or widen it.'
        ),
        (
            'no PriorityClass with name (\S+) was found()', 'scheduling.k8s.io', 'PriorityClass', false,
            'does not exist', 'Create the class, or name one that exists.'
        ),
        (
            'RuntimeClass "([^"]+)" not found()', 'node.k8s.io', 'RuntimeClass', false,
            'does not exist', 'Create the class, or name one that exists.'
        )
)

SELECT
    object_ref(
        api_group,
        kind,
        CASE WHEN namespaced THEN workload.namespace END,
        coalesce(_extract(proof.detail, pattern), workload.namespace)
    ) AS subject,
    list(workload) AS affected,
    concat(
        format('{} {}, so {} cannot create pods', named(subject), complaint, listed(list(named(workload)))),
        coalesce(': ' || nullif(left(min(regexp_extract(proof.detail, pattern, 2)), 200), ''), '.')
    ) AS summary,
    list(proof ORDER BY workload) AS evidence,
    concat(advice, CASE WHEN complaint != 'does not exist' THEN kubectl('describe', subject) END) AS fix
FROM _refusals
JOIN policies ON regexp_matches(proof.detail, pattern)
GROUP BY subject, complaint, advice;
