-- Custom resources whose status is not good, each with its most telling condition or phase.
-- `standing` is `failing`, `minor` (by design, long over, or beside a good Ready) or `passing`.
CREATE TABLE _ailing_resources AS
WITH custom AS MATERIALIZED (
    SELECT
        ref,
        json -> '$.status' AS status,
        json ->> '$.spec.clusterServiceVersionNames[*]' AS installs,
        from_json(json -> '$.metadata', _metadata_shape()::JSON) AS metadata
    FROM objects
    WHERE _is_custom_group(api_group)
),

conditions AS (
    SELECT
        ref,
        coalesce(entry.value ->> 'type', entry.key) AS type,
        lower(entry.value ->> 'status') AS state,
        entry.value AS body
    FROM (
        SELECT ref, unnest(CASE json_type(status, '$.conditions')
            WHEN 'ARRAY' THEN
                [{'key': NULL::VARCHAR, 'value': c} FOR c IN json_extract(status, '$.conditions[*]')]
            WHEN 'OBJECT' THEN
                map_entries(from_json(json_extract(status, '$.conditions'), '"MAP(VARCHAR, JSON)"'))
        END) AS entry
        FROM custom
    )
),

signs AS (
    SELECT
        ref,
        'condition ' || type AS field,
        format('has {}={}', type, body ->> 'status') AS claim,
        CASE
            WHEN regexp_matches(type, '^Not?(Err|Fail|Degraded|Stalled)') THEN NULL
            WHEN regexp_matches(
                type,
                'Stalled$|(?i)(degraded|fail(ed|ure|ing)|errors?|^stalled|unhealthy|notready|invalid)$'
            ) THEN CASE WHEN state = 'true' THEN 'bad' END
            WHEN regexp_matches(
                type,
                '(Ready|Healthy)$|(?i)^(ready|healthy|available|synced|reconciled|installed|valid'
                || '|accepted|programmed|resolvedrefs|succeeded|deployed|released)$'
            ) THEN CASE WHEN state = 'false' THEN 'not good' END
        END AS sign,
        body,
        lower(type) NOT IN ('ready', 'available') AND state = 'false' AND bool_or(
            lower(type) IN ('ready', 'available') AND state = 'true'
        ) OVER (PARTITION BY ref) AS secondary
    FROM conditions
    UNION ALL
    SELECT
        ref,
        'status.' || field,
        format('is in the {} {}', field, status ->> ('$.' || field)),
        CASE
            WHEN regexp_matches(
                status ->> ('$.' || field),
                '(?i)^(\w*failed\w*|failure|failing|error(ed)?|faulted|degraded|unhealthy|unavailable)$'
            ) THEN 'bad'
            WHEN regexp_matches(
                status ->> ('$.' || field), '(?i)^(pending|installing|provisioning|creating)$'
            ) THEN 'waiting'
        END,
        status,
        false
    FROM custom
    CROSS JOIN (VALUES ('phase'), ('state'), ('robustness'), ('health.status')) AS fields (field)
),

judged AS (
    SELECT
        ref,
        field,
        claim,
        sign,
        nullif(body ->> 'reason', '') AS reason,
        nullif(coalesce(body ->> 'message', body ->> 'failureReason'), '') AS message,
        try_cast(body ->> 'lastTransitionTime' AS TIMESTAMPTZ) AS changed,
        coalesce(changed, metadata.creationTimestamp) AS since,
        try_cast(
            coalesce(status ->> 'completionTime', status ->> 'completionTimestamp', status ->> 'finishedAt')
            AS TIMESTAMPTZ
        ) AS finished,
        CASE
            WHEN secondary OR (finished IS NOT NULL AND NOT within_minutes(finished, 1440)) THEN 'minor'
            WHEN (status ->> 'phase') = 'Failed' THEN 'failing'
            WHEN just_began(since) THEN 'passing'
            WHEN sign = 'bad' OR regexp_matches(reason, '(?i)fail|error|invalid') THEN 'failing'
            WHEN regexp_matches(
                concat(reason, ' ', message),
                '(?i)^\w*(disabled|paused|suspended|stopped|hibernat|cancel|completed|VMINotExists)'
                || '|scaled to (0|zero)|\bnot? [\w ]*(configured|specified) yet'
            ) THEN 'minor'
            WHEN within_minutes(since, 30) AND (sign = 'waiting' OR regexp_matches(
                reason, '(?i)progress|pending|wait|creating|provisioning|installing|updating|reconciling'
            )) THEN 'passing'
            ELSE 'failing'
        END AS standing,
        metadata.labels['olm.copiedFrom'] AS copied_from,
        metadata.ownerReferences AS owner_references,
        installs
    FROM signs
    JOIN custom USING (ref)
    WHERE sign IS NOT NULL AND metadata.deletionTimestamp IS NULL
)

SELECT DISTINCT ON (ref) * FROM judged
ORDER BY ref, standing, message IS NULL, reason IS NULL, sign, field;
