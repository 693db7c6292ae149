-- When each workload last had a pod turn unready or begin to terminate.
CREATE TABLE _latest_changes AS
SELECT workload, max(since) AS since
FROM (
    SELECT workload, since FROM _unready_pods
    UNION ALL
    SELECT workload, deleted FROM _pods WHERE just_began(deleted)
)
GROUP BY workload;
