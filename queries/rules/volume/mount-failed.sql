-- title: A pod's volume cannot be attached or mounted
-- severity: critical
-- needs: Pod, Event
-- given: FROM _pod_events WHERE reason IN ('FailedMount', 'FailedAttachVolume', 'FailedMapVolume')
-- explains: not-ready
-- why: No container starts until every volume is mounted.
-- look-alikes: A failure that the pod has got past. A missing ConfigMap, Secret or claim, and the
--   TokenRequest API, have their own rules.
-- fix: Mend what the event names.
WITH signatures (rank, pattern, problem, remedy) AS (
    VALUES
        (1, 'helper program|bad option; for several filesystems|wrong fs type, bad option'
            '|unknown filesystem type',
            'the node lacks the mount helper for its file system, or the file system is damaged',
            'Install the client on the node: for NFS, nfs-common or nfs-utils; for SMB, cifs-utils.'),
        (2, 'not found in the list of registered CSI drivers|CSINode \S+ does not contain driver',
            'its CSI driver is not registered with the kubelet',
            'Run the driver''s node plugin there, with host paths under the kubelet''s --root-dir.'),
        (3, 'Multi-Attach error', 'it is still attached to another node',
            'Stop the pod that holds it. A Deployment with such a volume needs the strategy Recreate.'),
        (4, 'hostPath type check failed|path "[^"]+" does not exist',
            'its path on the node is absent or of another type',
            'Create the path on the node, or correct the volume''s path and type.'),
        (5, 'access denied by server', 'the file server denies the node access',
            'Export the path to the node''s address.'),
        (6, 'mount\.\w+: .*(timed out|refused|No route|Failed to resolve|unreachable)',
            'the file server is unreachable', 'Check the server''s address, service and firewall.'),
        (7, 'UNEXPECTED INCONSISTENCY|fsck.* found errors', 'its file system is damaged',
            'Take a snapshot of the volume, then run fsck on it.'),
        (8, 'code = NotFound', 'the storage system does not find it',
            'Restore the volume in the storage system, or replace the claim.'),
        (10, 'Unable to (attach or )?mount volumes', 'the kubelet times out waiting for it',
            'Read the logs of the kubelet and of the storage driver on that node.'),
        (9, '', NULL, 'Mend what the event names.')
),

-- Sandboxes and images come after the mounts.
progress AS (
    SELECT ref, max(last_seen) AS moved_on
    FROM events
    WHERE reason IN ('FailedCreatePodSandBox', 'Pulling', 'Pulled', 'Created', 'Started')
    GROUP BY ref
),

attachments AS (
    SELECT ref, max(last_seen) AS attached
    FROM events
    WHERE reason = 'SuccessfulAttachVolume'
    GROUP BY ref
),

failures AS (
    SELECT
        event.*,
        regexp_matches(
            message,
            '(?i)(configmaps?|secrets?|persistentvolumeclaims?|serviceaccounts?) "[^"]+" not found'
            '|references non-existent|object "[^"]*"/"[^"]*" not registered'
            '|failed to fetch token: .*(could not find the requested resource|TokenRequest)'
        ) AS told_elsewhere
    FROM _pod_events AS event
    LEFT JOIN progress USING (ref)
    LEFT JOIN attachments USING (ref)
    WHERE reason IN ('FailedMount', 'FailedAttachVolume', 'FailedMapVolume')
        AND coalesce(moved_on < last_seen, true)
        AND (reason != 'FailedAttachVolume' OR coalesce(attached < last_seen, true))
),

read AS (
    SELECT
        ref,
        message,
        told_elsewhere,
        event_evidence(failures) AS proof,
        signatures.*,
        bool_or(told_elsewhere) OVER (PARTITION BY ref) AS has_other_cause
    FROM failures
    JOIN signatures ON regexp_matches(message, pattern)
    QUALIFY row_number() OVER (PARTITION BY ref, message ORDER BY rank = 9, rank) = 1
),

best AS (
    SELECT DISTINCT ON (ref) *
    FROM read
    WHERE NOT told_elsewhere
        AND NOT (has_other_cause AND contains(message, 'timed out waiting for the condition'))
    ORDER BY ref, rank, message
)

SELECT
    if(rank = 2, node_ref(pod.node), pod.workload) AS subject,
    [pod.ref, pod.workload] AS affected,
    pod.severity,
    concat(
        named(pod.workload), ' cannot mount ',
        coalesce('the volume ' || _extract(best.message, 'for volume "([^"]+)"'), 'a volume'),
        ' on ', pod.node, ': ',
        CASE
            WHEN rank = 1 AND program.name IS NOT NULL THEN 'mount.nfs is not installed there'
            WHEN rank = 2 THEN concat(
                'the CSI driver ',
                _extract(best.message, 'driver (?:name )?(\S+)') || ' ',
                'is not registered with the kubelet'
            )
            ELSE coalesce(
                problem, left(regexp_replace(best.message, '^.*?for volume "[^"]+" *:? *', ''), 200)
            )
        END,
        ' (' || _extract(best.message, 'type check failed: (.*)') || ')',
        '.'
    ) AS summary,
    [
        proof,
        node_evidence(program.node, 'programs', program.name || ' is not installed'),
        evidence(root.source, CASE WHEN rank = 2 THEN 'the kubelet has --root-dir=' || root.value END)
    ] AS evidence,
    remedy || kubectl('describe', pod.ref) AS fix,
    if(rank = 10 OR (rank = 1 AND program.name IS NULL), 'likely', 'confirmed') AS confidence,
    just_began(pod.since) AND rank NOT IN (1, 4, 5, 7) AS provisional
FROM _unready_pods AS pod
JOIN best USING (ref)
LEFT JOIN host_programs AS program
    ON program.node = pod.node
    AND program.name = 'mount.nfs'
    AND program.path IS NULL
    AND contains(best.message, '-t nfs')
LEFT JOIN (FROM _component_flags WHERE component = 'kubelet' AND flag = 'root-dir') AS root
    ON root.node = pod.node
WHERE pod.phase = 'Pending'
    AND _condition(pod.conditions, 'PodReadyToStartContainers').status IS DISTINCT FROM 'True'
    AND coalesce(list_bool_and([
        coalesce(s.state.waiting.reason, '') IN ('ContainerCreating', 'PodInitializing')
        FOR s IN pod.statuses
    ]), true);
