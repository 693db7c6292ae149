-- An event. `namespace`, `kind`, `name`, `uid` and `ref` are those of the object that it is about.
--
-- kind: The kind of the object that it is about.
-- type: `Normal` or `Warning`.
-- reason: Its reason, such as `FailedMount`.
-- message: Its text.
-- count: How often it happened.
-- last_seen: When it last happened.
-- first_seen: When it first happened.
-- container: The container that it is about, if it names one.
-- component: What reported it, such as `kubelet`.
CREATE TABLE events AS
WITH parsed AS (
    SELECT unnest(from_json(json, {
        'metadata': {'creationTimestamp': 'TIMESTAMPTZ'},
        'involvedObject': 'MAP(VARCHAR, VARCHAR)',
        'type': 'VARCHAR',
        'reason': 'VARCHAR',
        'message': 'VARCHAR',
        'count': 'INTEGER',
        'firstTimestamp': 'TIMESTAMPTZ',
        'lastTimestamp': 'TIMESTAMPTZ',
        'eventTime': 'TIMESTAMPTZ',
        'series': {'count': 'INTEGER', 'lastObservedTime': 'TIMESTAMPTZ'},
        'source': {'component': 'VARCHAR'},
        'reportingComponent': 'VARCHAR'
    }::JSON))
    FROM objects
    WHERE api_group = '' AND kind = 'Event'
)

SELECT
    coalesce(involvedObject['namespace'], '') AS namespace,
    involvedObject['kind'] AS kind,
    involvedObject['name'] AS name,
    type,
    reason,
    message,
    coalesce(series.count, nullif(count, 0), 1) AS count,
    coalesce(series.lastObservedTime, lastTimestamp, eventTime, metadata.creationTimestamp)
        AS last_seen,
    coalesce(firstTimestamp, eventTime, metadata.creationTimestamp) AS first_seen,
    nullif(regexp_extract(involvedObject['fieldPath'], '\{(.+)\}', 1), '') AS container,
    coalesce(nullif(source.component, ''), nullif(reportingComponent, '')) AS component,
    involvedObject['uid'] AS uid,
    object_ref(_group_of(involvedObject['apiVersion']), kind, namespace, name) AS ref
FROM parsed;
