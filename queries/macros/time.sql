-- Time is the capture's. No rule reads the analyst's clock.

-- When the cluster's pods were captured, by the cluster's clock; without pods, the newest capture.
CREATE MACRO captured_at() AS (SELECT capture_time.taken FROM _capture_time AS capture_time);

-- Whether a time is within so many minutes of the capture. False if either is unknown.
CREATE MACRO within_minutes(moment, minutes) AS
coalesce(epoch(captured_at()) - epoch(moment) <= minutes * 60, false);

-- Whether a state began so shortly before the capture that it may pass by itself.
CREATE MACRO just_began(moment) AS within_minutes(moment, 3);

-- The same, or its start is unknown. Nothing then shows that it has lasted.
CREATE MACRO _may_be_new(moment) AS moment IS NULL OR just_began(moment);

-- A number of seconds in words: `40 seconds`, `3 hours`.
CREATE MACRO duration_text(seconds) AS
CASE
    WHEN seconds < 120 THEN counted(greatest(seconds, 0)::BIGINT, 'second')
    WHEN seconds < 7200 THEN counted((seconds / 60)::BIGINT, 'minute')
    WHEN seconds < 172800 THEN counted((seconds / 3600)::BIGINT, 'hour')
    WHEN seconds IS NOT NULL THEN counted((seconds / 86400)::BIGINT, 'day')
END;

-- How long before the capture a time was, in words.
CREATE MACRO age_text(moment) AS duration_text(epoch(captured_at()) - epoch(moment));

CREATE MACRO _rfc3339(moment) AS strftime(moment, '%Y-%m-%dT%H:%M:%S.%fZ');

-- A time in words: `2025-03-14 12:00:00 UTC`.
CREATE MACRO time_text(moment) AS strftime(moment, '%Y-%m-%d %H:%M:%S UTC');
