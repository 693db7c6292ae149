-- The periods in which a recording shows something wrong with an object. `ended` is NULL if it never
-- did. One that is not `sure` also happens in a healthy cluster, and counts only if a rule finds a fault.
CREATE VIEW _recorded_troubles AS
WITH numbered AS (
    SELECT
        *,
        count_if(NOT is_bad) OVER earlier AS episode,
        coalesce(NOT lag(is_bad OR is_gone) OVER earlier, false) AS follows_health,
        coalesce(NOT lead(is_bad OR is_gone) OVER earlier, false) AS recovers
    FROM _recorded_states
    WINDOW earlier AS (PARTITION BY ref ORDER BY time)
),

episodes AS (
    SELECT
        ref,
        any_value(subject) AS subject,
        min(time) AS began,
        CASE WHEN count(until) = count(*) THEN max(until) END AS ended,
        coalesce(epoch(ended), 'infinity') - epoch(began) AS seconds,
        arg_min(failure, time) FILTER (failure IS NOT NULL) AS failure,
        bool_or(follows_health) AS was_well,
        bool_or(recovers) AS recovered
    FROM numbered
    WHERE is_bad
    GROUP BY ref, episode
    HAVING NOT arg_min(coalesce(is_over AND change = 'listed', false), time)
),

warnings AS (
    SELECT
        object_ref(_group_of(about['apiVersion']), about['kind'], about['namespace'], about['name']) AS ref,
        reason,
        min(time) AS began,
        max(time) AS last_seen
    FROM (
        SELECT
            time,
            ref AS event,
            json ->> '$.type' AS type,
            json ->> '$.reason' AS reason,
            from_json(json -> '$.involvedObject', '"MAP(VARCHAR, VARCHAR)"') AS about
        FROM object_changes
        WHERE api_group = '' AND kind = 'Event' AND change IN ('added', 'modified')
    )
    WHERE type = 'Warning'
    GROUP BY event, about, reason
),

explained AS (
    SELECT episode.*, (
        SELECT arg_min(reason, warning.began) FROM warnings AS warning
        WHERE warning.ref = episode.ref AND episode.ref.kind != 'Node' AND reason != 'Unhealthy'
            AND warning.began >= episode.began
            AND warning.began <= coalesce(episode.ended, 'infinity')
    ) AS warning
    FROM episodes AS episode
    WHERE seconds >= 10 OR failure LIKE 'exit code%'
),

troubles AS (
    SELECT
        subject,
        ref,
        began,
        ended,
        coalesce(failure, if(ref.kind = 'Service', 'no ready endpoints', coalesce(warning, 'not ready'))) AS what,
        CASE ref.kind
            WHEN 'Pod' THEN failure IS NOT NULL OR was_well OR warning IS NOT NULL OR seconds >= 180
            WHEN 'Node' THEN was_well OR seconds >= 180
            WHEN 'Service' THEN was_well AND recovered
            ELSE failure IS NOT NULL
        END AS sure
    FROM explained
    WHERE failure IS NOT NULL OR was_well OR warning IS NOT NULL OR seconds >= 30
    UNION ALL
    -- A container may be back before its pod is seen to be unready.
    SELECT subject, ref, time - INTERVAL 1 SECOND, time + INTERVAL 1 SECOND, restarted_after, true
    FROM _recorded_states
    WHERE restarted_after IS NOT NULL
    UNION ALL
    SELECT ref, ref, began, last_seen + INTERVAL 2 SECOND, reason, false
    FROM warnings
    WHERE ref.kind != 'Pod' AND ref.name IS NOT NULL AND last_seen - began >= INTERVAL 10 SECOND
    UNION ALL
    -- A change that was taken back may have broken something that no status shows.
    SELECT ref, ref, time, undone, 'changed, and changed back', false
    FROM _recorded_edits
    WHERE undone - time >= INTERVAL 10 SECOND AND ref.api_group NOT IN ('apps', 'batch') AND ref.kind != 'Pod'
)

SELECT *, evidence(NULL, NULL) AS evidence FROM troubles;
