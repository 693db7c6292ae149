-- What logs add to `_past_troubles`: the last words before an exit, and bursts of errors that have stopped.
CREATE VIEW _logged_troubles AS
SELECT
    exit.subject,
    exit.ref,
    exit.began,
    exit.ended,
    exit.what,
    format(
        '{} exited after it logged: {}', named(exit.subject),
        _error_text(known, '', _excerpt(_without_klog_header(_plain_message(message)), 180))
    ) AS cause,
    2 AS weight,
    proof AS evidence,
    true AS sure
FROM _past_troubles AS exit
JOIN _log_errors AS error ON (error.ref, error.container) = (exit.ref, exit.container)
WHERE previous AND coalesce(time >= exit.began - INTERVAL 1 MINUTE, true)
QUALIFY row_number() OVER (PARTITION BY exit.ref, exit.container ORDER BY _is_specific(known) DESC, line DESC) = 1
UNION ALL
SELECT
    coalesce(error.workload, error.ref),
    error.ref,
    first_seen,
    time,
    'a burst of errors',
    CASE WHEN _is_specific(known) THEN
        format('{} logged that {}.', named(coalesce(error.workload, error.ref)), known.meaning)
    END,
    1,
    proof,
    false
FROM _log_errors AS error
LEFT JOIN _containers AS writer ON (writer.pod_ref, writer.name) = (error.ref, error.container)
LEFT JOIN _nodes AS node ON node.name = error.node
WHERE dated AND NOT previous AND _is_recent_past(time) AND first_seen IS NOT NULL
    AND count >= if(_is_specific(known), 10, 20)
    AND (level IN ('error', 'fatal') OR _is_specific(known))
    AND minutes_apart <= 1
    AND minutes_old > greatest(0.25, 5 * minutes_apart)
    AND time - first_seen >= INTERVAL 10 SECOND
    -- Not the errors of a start.
    AND NOT coalesce(time < writer.running.startedAt + INTERVAL 2 MINUTE AND first_seen < writer.running.startedAt + INTERVAL 10 SECOND, false)
    AND NOT coalesce(first_seen < node.created + INTERVAL 30 SECOND, false);
