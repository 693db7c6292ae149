-- A version of an object, as `record` saw it. Versions that differ only in their times are left out.
--
-- time: When it was seen, by the API server's clock.
-- change: `added`, `modified`, `deleted`, or `listed` if it may be from any time before.
-- api_group: Its API group; empty for the core group.
-- kind: Its kind, such as `Pod`.
-- json: The whole object; NULL once it is deleted.
CREATE VIEW object_changes AS
SELECT
    time,
    change,
    api_group,
    kind,
    namespace,
    name,
    CASE WHEN change != 'deleted' THEN json END AS json,
    uid,
    capture,
    object_ref(api_group, kind, namespace, name) AS ref
FROM _stored.changes AS version
WHERE EXISTS (
    FROM _bundle.spans AS span
    WHERE span.capture = version.capture AND version.time <= span.until AND coalesce(version.time > span.after, true)
);
