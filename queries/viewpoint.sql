-- The bundle's tables as they were at one time, made from those that it stores. Every view reads
-- these. `_bundle.viewpoint` has one row:
--   time             that time, by the API server's clock
--   whole            the captures that are shown as they are
--   recording        the recording that gives the objects, or NULL
--   without_pod_logs the captures of nodes whose containers' logs the recording has a newer copy of
--   keeps_events     the capture that gets the recorded events which the cluster has dropped, or NULL

CREATE TABLE _bundle.watches AS
SELECT attempt.*
FROM _stored.coverage AS attempt
JOIN _bundle.viewpoint ON attempt.capture = viewpoint.recording
WHERE source = 'watch' AND target != 'every kind' AND attempt.time <= viewpoint.time
QUALIFY row_number() OVER (PARTITION BY target, namespace ORDER BY attempt.time DESC) = 1;

-- What a lost watch saw last may be out of date, so it is left out.
CREATE TABLE _bundle.recorded_objects AS
WITH newest AS (
    SELECT capture, api_group, kind, namespace, name, max(version.time) AS time
    FROM _stored.changes AS version
    JOIN _bundle.viewpoint ON version.capture = viewpoint.recording
    WHERE version.time <= viewpoint.time
    GROUP BY ALL
)

SELECT version.* EXCLUDE (time, change)
FROM _stored.changes AS version
SEMI JOIN newest USING (capture, api_group, kind, namespace, name, time)
SEMI JOIN _bundle.watches AS watch
    ON (watch.api_group, watch.kind) = (version.api_group, version.kind)
    AND coalesce(watch.namespace = version.namespace, true)
    AND watch.status = 'complete'
WHERE change != 'deleted'
ORDER BY kind;

CREATE VIEW _bundle.present_objects AS
SELECT * FROM _stored.objects WHERE capture IN (SELECT unnest(whole) FROM _bundle.viewpoint)
UNION ALL
SELECT * FROM _bundle.recorded_objects;

CREATE TABLE _bundle.dropped_events AS
SELECT version.* EXCLUDE (time, change) REPLACE (keeps_events AS capture)
FROM _stored.changes AS version
JOIN _bundle.viewpoint ON keeps_events IS NOT NULL
ANTI JOIN (SELECT namespace, name FROM _bundle.present_objects WHERE kind = 'Event') USING (namespace, name)
WHERE api_group = '' AND kind = 'Event' AND change != 'deleted'
QUALIFY row_number() OVER (PARTITION BY namespace, name ORDER BY version.time DESC) = 1;

CREATE VIEW _bundle.objects AS
SELECT * FROM _bundle.present_objects UNION ALL SELECT * FROM _bundle.dropped_events;

-- For each log that there was at that time, the stored copy that has the most of it. A container's
-- id tells its runs apart.
CREATE TABLE _bundle.chosen_logs AS
WITH statuses AS (
    SELECT capture, namespace, name AS pod, (pod_json).spec.nodeName AS node, unnest(list_concat(
        (pod_json).status.initContainerStatuses, (pod_json).status.containerStatuses
    )) AS status
    FROM (
        SELECT *, from_json(json, '{"spec": {"nodeName": "VARCHAR"}, "status": {
            "initContainerStatuses": ["JSON"], "containerStatuses": ["JSON"]
        }}') AS pod_json
        FROM (FROM _bundle.recorded_objects UNION ALL FROM _stored.objects)
        WHERE api_group = '' AND kind = 'Pod' AND (SELECT recording IS NOT NULL FROM _bundle.viewpoint)
    )
),

runs AS MATERIALIZED (
    SELECT
        capture, namespace, pod, node, previous,
        concat_ws('/', namespace, pod, status ->> 'name', CASE WHEN previous THEN 'previous' END) AS stream,
        left(split_part(
            status ->> if(previous, '$.lastState.terminated.containerID', '$.containerID'), '/', -1
        ), 12) AS run
    FROM statuses
    CROSS JOIN (VALUES (false), (true)) AS each_run (previous)
    WHERE run != ''
),

first_lines AS (
    SELECT capture, node, stream, min(time) AS first_line, bool_or(previous) AS has_ended
    FROM _stored.logs
    WHERE (SELECT recording IS NOT NULL FROM _bundle.viewpoint)
    GROUP BY ALL
),

copies AS MATERIALIZED (
    SELECT
        attempt.capture AS from_capture,
        attempt.target AS from_stream,
        attempt.node,
        attempt.namespace,
        attempt.name AS pod,
        attempt.status,
        attempt.detail,
        attempt.items,
        CASE
            WHEN attempt.target LIKE 'unit/%' THEN attempt.target
            WHEN taker.source = 'record' THEN regexp_extract(attempt.target, '#([^/]+)/', 1)
            ELSE runs.run
        END AS run,
        -- A node's own lines are dated by its own clock.
        viewpoint.time + to_seconds(CASE
            WHEN taker.source = 'node' THEN coalesce(taker.clock_offset, 0) - coalesce(recorder.clock_offset, 0)
            ELSE 0
        END) AS until,
        if(taker.source = 'record', attempt.time, taker.started + to_seconds(coalesce(taker.clock_offset, 0)))
            AS taken,
        coalesce(first_line <= until, false) AS has_lines,
        taken >= until OR coalesce(has_ended, false) AS reaches
    FROM _stored.coverage AS attempt
    JOIN _stored.captures AS taker ON taker.id = attempt.capture
    CROSS JOIN _bundle.viewpoint
    JOIN _stored.captures AS recorder ON recorder.id = viewpoint.recording
    LEFT JOIN runs ON (runs.capture, runs.stream) = (attempt.capture, attempt.target)
    LEFT JOIN first_lines
        ON (first_lines.capture, first_lines.stream) = (attempt.capture, attempt.target)
        AND first_lines.node IS NOT DISTINCT FROM attempt.node
    WHERE attempt.source = 'logs'
),

wanted AS (
    SELECT namespace, pod, node, previous, stream, run
    FROM runs
    WHERE capture = (SELECT recording FROM _bundle.viewpoint)
    UNION
    SELECT NULL, NULL, node, false, run, run FROM copies WHERE run LIKE 'unit/%' AND reaches
)

SELECT
    wanted.* EXCLUDE (run),
    from_capture,
    from_stream,
    until,
    coalesce(items, 0) AS items,
    CASE
        WHEN status IS NULL THEN 'skipped'
        WHEN status = 'complete' AND NOT reaches THEN 'truncated'
        ELSE status
    END AS status,
    CASE
        WHEN copies.status IS NULL THEN 'no copy of this run''s log was taken'
        WHEN copies.status = 'complete' AND NOT reaches THEN 'it was last read before that time'
        ELSE detail
    END AS detail
FROM wanted
LEFT JOIN copies
    ON copies.run = wanted.run
    AND coalesce(copies.pod, copies.node) = coalesce(wanted.pod, wanted.node)
QUALIFY row_number() OVER (
    PARTITION BY wanted.node, wanted.stream
    ORDER BY has_lines DESC, copies.status = 'complete' OR items > 0 DESC, reaches DESC, abs(epoch(taken) - epoch(until))
) = 1;

CREATE VIEW _bundle.logs AS
SELECT * FROM _stored.logs
WHERE capture IN (SELECT unnest(whole) FROM _bundle.viewpoint)
    AND (pod IS NULL OR capture NOT IN (SELECT unnest(without_pod_logs) FROM _bundle.viewpoint))
UNION ALL
SELECT entry.* REPLACE (
    (SELECT recording FROM _bundle.viewpoint) AS capture, chosen.stream AS stream, chosen.previous AS previous
)
FROM _stored.logs AS entry
JOIN _bundle.chosen_logs AS chosen
    ON (chosen.from_capture, chosen.from_stream) = (entry.capture, entry.stream)
    AND chosen.node IS NOT DISTINCT FROM entry.node
WHERE entry.time <= chosen.until;

CREATE TABLE _bundle.coverage AS
SELECT attempt.*
FROM _stored.coverage AS attempt
CROSS JOIN _bundle.viewpoint
WHERE (list_contains(whole, capture) AND NOT (list_contains(without_pod_logs, capture) AND source = 'logs' AND name IS NOT NULL))
    OR (capture = recording AND source = 'discovery')
    OR (source = 'recording' AND keeps_events IS NOT NULL)
UNION ALL BY NAME
SELECT watch.* REPLACE ('objects' AS source, (
    SELECT count(*) FROM _bundle.recorded_objects AS found
    WHERE (found.api_group, found.kind) = (watch.api_group, watch.kind)
        AND coalesce(watch.namespace = found.namespace, true)
) AS items)
FROM _bundle.watches AS watch
UNION ALL BY NAME
SELECT
    recording AS capture,
    'logs' AS source,
    stream AS target,
    CASE WHEN pod IS NOT NULL THEN '' END AS api_group,
    CASE WHEN pod IS NOT NULL THEN 'Pod' END AS kind,
    namespace, node, pod AS name, status, detail, items
FROM _bundle.chosen_logs
CROSS JOIN _bundle.viewpoint;

CREATE VIEW _bundle.files AS
SELECT * FROM _stored.files
WHERE capture IN (SELECT unnest(list_append(whole, recording)) FROM _bundle.viewpoint);

CREATE VIEW _bundle.yurthub_cache AS
SELECT * FROM _stored.yurthub_cache WHERE capture IN (SELECT unnest(whole) FROM _bundle.viewpoint);
