-- A container of a pod, init containers too.
--
-- pod: Its pod.
-- image: Its image, as the pod names it.
-- restarts: How often it was restarted.
-- init: Whether it is an init container.
-- node: Its pod's node.
-- ready: Whether it is ready.
-- state: `waiting`, `running` or `terminated`; NULL before the kubelet reports on it.
-- reason: Why it is waiting or terminated, such as `CrashLoopBackOff`.
-- message: The kubelet's words for that.
-- started: When its current run began.
-- last_exit_code: The exit code of the last run that ended.
-- last_exit_reason: Why that run ended, such as `OOMKilled`.
-- last_exit_time: When that run ended.
-- pull_policy: Its `imagePullPolicy`.
-- command: Its command and arguments.
CREATE VIEW containers AS
SELECT
    namespace,
    pod,
    name,
    image,
    restarts,
    init,
    node,
    ready,
    CASE
        WHEN waiting IS NOT NULL THEN 'waiting'
        WHEN running IS NOT NULL THEN 'running'
        WHEN terminated IS NOT NULL THEN 'terminated'
    END AS state,
    coalesce(waiting.reason, terminated.reason) AS reason,
    coalesce(waiting.message, terminated.message) AS message,
    coalesce(running.startedAt, terminated.startedAt) AS started,
    last_exit.exitCode AS last_exit_code,
    last_exit.reason AS last_exit_reason,
    last_exit.finishedAt AS last_exit_time,
    pull_policy,
    command
FROM _containers;
