-- When objects were deleted: those that are still there, those whose controller said so, and those
-- that a recording saw go.
CREATE VIEW _deletion_entries AS
SELECT
    ref,
    deleted - to_seconds(
        coalesce(try_cast(json ->> '$.metadata.deletionGracePeriodSeconds' AS INTEGER), 0)
    ) AS time,
    concat(
        'Deletion requested', ', and waits for ' || nullif(array_to_string(finalizers, ', '), '')
    ) AS message
FROM _deletions
UNION ALL
SELECT
    object_ref(if(kind = 'CronJob', 'batch', ''), if(kind = 'CronJob', 'Job', 'Pod'), namespace, gone),
    last_seen,
    format('Deleted by {} {}', kind, name)
FROM (SELECT *, _extract(message, '^(?i:deleted? (?:pod|job)):? (\S+)') AS gone FROM events)
WHERE reason = 'SuccessfulDelete' AND gone IS NOT NULL
UNION ALL
SELECT ref, time, if(is_deletion, 'Deleted', 'Gone')
FROM object_changes
LEFT JOIN (SELECT ref, time, is_deletion FROM _recorded_edits) USING (ref, time)
WHERE change = 'deleted' AND kind != 'Event';
