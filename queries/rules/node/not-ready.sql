-- title: A node is not ready
-- severity: critical
-- needs: Node
-- given: FROM _nodes WHERE NOT ready
-- shows: down
-- explains: not-ready
-- why: It takes no new pods, and its pods get no traffic from Services.
-- look-alikes: A node that has just joined, or that an autoscaler is removing.
--   A cordoned node is still ready.
-- fix: Check that the machine is up, that its kubelet and runtime run, and that it reaches the
--   API server.

-- kubectl's table does not say why a node is not ready, and a pasted log of its kubelet may.
WITH kubelet_errors AS (
    SELECT node_ref(node) AS ref, max_by(proof, (level = 'fatal', count, line), 2) AS proofs
    FROM _log_errors
    WHERE unit = 'kubelet' AND level IN ('error', 'fatal') AND minutes_old <= 15
        AND node IN (SELECT name FROM _nodes WHERE partial IS NOT NULL AND readiness.message IS NULL)
    GROUP BY node
),

-- Nor does it say that the network plugin is missing. A kubelet that still tries to start the plugin is not down.
failing_agents AS (
    SELECT source AS ref, list(target) AS agents
    FROM _agent_edges
    JOIN _containers ON pod_ref = target
    WHERE source IN (SELECT ref FROM _nodes WHERE partial IS NOT NULL AND readiness.message IS NULL)
        AND regexp_matches(waiting.reason, 'Image|CrashLoop|^Create|^Run')
    GROUP BY source
),

last_warnings AS (
    SELECT node.ref, arg_max({'reason': event.reason, 'proof': event_evidence(event)}, last_seen) AS warning
    FROM _nodes AS node
    JOIN events AS event ON event.kind = 'Node' AND event.name = node.name
    WHERE event.type = 'Warning'
        AND regexp_matches(event.reason, 'OOM|Evict|DiskSpace|GCFailed|Reboot|Shutdown|Kernel|Hung|ReadOnly|Error')
        AND epoch(node.readiness.lastTransitionTime) - epoch(last_seen) BETWEEN 0 AND 600
    GROUP BY node.ref
)

SELECT
    node.ref AS subject,
    list(pod.ref) FILTER (pod.ref IS NOT NULL) AS affected,
    CASE WHEN agents IS NOT NULL THEN ['no-network'] END AS shows,
    concat(
        named(node.ref),
        CASE
            WHEN silence > 0 THEN ' has not been heard from for ' || duration_text(silence)
            WHEN node.readiness.lastTransitionTime IS NULL OR within_minutes(node.readiness.lastTransitionTime, 0.1)
                THEN ' is NotReady' || if(node.readiness.status = 'False', '', ': its kubelet has stopped reporting')
            ELSE if(node.readiness.status = 'False', ' has been NotReady for ', ' has not been heard from for ')
                || age_text(node.readiness.lastTransitionTime)
        END,
        coalesce(
            ', and its kubelet logs: ' || _excerpt(_without_klog_header(proofs[1].detail), 160),
            format('; just before that it reported {} ({}).', warning.reason, _excerpt(warning.proof.detail, 120)),
            ', likely because its network plugin does not start (' || named(list_min(agents)) || ').',
            '.'
        )
    ) AS summary,
    list_concat(proofs, [_condition_evidence(
        node.ref, 'Ready', concat_ws(': ', node.readiness.reason, node.readiness.message)
    ), warning.proof, field_evidence(lease.ref, 'spec.renewTime', time_text(renewed))]) AS evidence,
    CASE WHEN node.partial IS NOT NULL THEN
        'Check that the machine is up, that its kubelet and runtime run, and that it reaches the API server.'
        || _ask_for(concat(
            CASE WHEN node.readiness.message IS NULL THEN kubectl('describe', node.ref) END,
            _journal_command('kubelet')
        ))
    END AS fix,
    (node.readiness.status = 'False' AND _may_be_new(node.created))
        OR (
            within_minutes(node.readiness.lastTransitionTime, 10)
            AND bool_or(regexp_matches(node.taints::VARCHAR, 'ByClusterAutoscaler|karpenter.sh/disrupt'))
        ) AS provisional
FROM _nodes AS node
LEFT JOIN kubelet_errors ON kubelet_errors.ref = node.ref
LEFT JOIN last_warnings ON last_warnings.ref = node.ref
LEFT JOIN failing_agents ON failing_agents.ref = node.ref
-- The condition changes only after a grace period, so the Lease knows better.
LEFT JOIN _heartbeats AS lease
    ON (lease.namespace, lease.name) = ('kube-node-lease', node.name)
    AND node.readiness.status = 'Unknown'
    AND renewed < node.readiness.lastTransitionTime
-- While no node is ready, a pod that shows no node waits for this one too.
CROSS JOIN (SELECT NOT bool_or(ready) AS none_ready FROM _nodes)
CROSS JOIN unnest(if(none_ready AND agents IS NOT NULL, [node.name, ''], [node.name])) AS names (node_name)
-- A pod that was unready long before has a fault of its own.
LEFT JOIN _unready_pods AS pod
    ON coalesce(pod.node, '') = node_name
    AND NOT coalesce(list_contains(agents, pod.ref), false)
    AND coalesce(epoch(pod.since) >= epoch(node.readiness.lastTransitionTime) - 300, true)
WHERE node.readiness.status = 'Unknown'
    OR (
        node.readiness.status = 'False'
        AND NOT contains(coalesce(node.readiness.message, ''), 'NetworkPluginNotReady')
    )
GROUP BY node.ref, node.readiness, node.created, node.partial, proofs, warning, agents, lease.ref, renewed, silence;
