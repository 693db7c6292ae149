-- title: A container keeps exiting
-- severity: critical
-- needs: Pod
-- shows: crashing
-- explains: not-ready
-- why: It does no work, and the kubelet waits up to five minutes between tries.
-- look-alikes: Restarts that are over, however many. A node's reboot restarts every container once.
-- fix: Mend what the container's last words name.
SELECT
    workload AS subject,
    [pod_ref] AS affected,
    severity,
    concat(
        format('{} is in a crash loop: its {} exits', named(workload), title),
        ' with code ' || last_exit.exitCode,
        coalesce(', saying: ' || left(trim(last_words.detail), 200), '.')
    ) AS summary,
    [
        last_words,
        field_evidence(pod_ref, 'status of ' || title, concat_ws(
            ', ',
            waiting.reason,
            counted(restarts, 'restart'),
            format('last exit {} ({})', last_exit.exitCode, last_exit.reason),
            last_exit.message
        ))
    ] AS evidence,
    if(
        last_exit.exitCode = 0,
        'Its command ends without an error. Keep it in the foreground, or run it as a Job.',
        'Mend what its log complains of. For the whole of the last run:'
    ) || kubectl('logs --previous -c ' || quoted(name), pod_ref) AS fix
FROM _crashing_containers;
