-- One collection from one source. A merged bundle has several.
--
-- id: The id by which the bundle's rows name it.
-- source: `api`, `node`, `import` or `record`. With `--at`, a recording is an `api` capture of that time.
-- node: The node, if the source is one.
-- time: Its start, by the source's own clock.
-- started: Its start, by the collector's clock.
-- ended: Its end, by the collector's clock.
-- time_inferred: Whether these times were inferred from the evidence.
-- utc_offset: The site's time zone, in seconds east of UTC.
-- clock_offset: Seconds by which the source's clock was ahead of the collector's.
-- partial: Why it was stopped early, if it was.
CREATE TABLE captures AS
SELECT
    id,
    source,
    node,
    to_timestamp(epoch(started) + coalesce(clock_offset, 0)) AS time,
    started,
    ended,
    time_inferred,
    utc_offset,
    clock_offset,
    partial
FROM _bundle.captures
ORDER BY started;
