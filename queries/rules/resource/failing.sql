-- title: A custom resource reports that it is failing
-- severity: warning
-- needs: Pod | Node | CustomResourceDefinition.apiextensions.k8s.io
-- given: FROM _ailing_resources WHERE standing != 'passing'
-- why: Operators report their failures in conditions and phases, and often nowhere else. Owners,
--   copies and objects with the same message are folded into the object nearest the cause.
-- look-alikes: An object that is under three minutes into its state, or half an hour if it says that
--   it is progressing. One that is switched off, a run that ended over a day ago, and a lesser
--   condition of an object that is Ready are `info`.
-- fix: Act on the message, and read the log of the operator that manages the object.
WITH RECURSIVE failing AS (
    FROM _ailing_resources WHERE standing = 'failing' AND sign != 'waiting'
),

-- From an object to the one whose trouble it repeats.
echoes (echo, origin) AS MATERIALIZED (
    SELECT ref, object_ref(ref.api_group, ref.kind, copied_from, ref.name)
    FROM _ailing_resources
    WHERE copied_from IS NOT NULL
    UNION
    SELECT object_ref(ref.api_group, 'ClusterServiceVersion', ref.namespace, unnest(installs)), ref
    FROM failing
    UNION
    SELECT _owner_ref(owner, scope), ref
    FROM (SELECT ref, unnest(owner_references) AS owner FROM failing)
    CROSS JOIN LATERAL (VALUES (ref.namespace), ('')) AS scopes (scope)
    UNION
    SELECT speaker.ref, failing.ref
    FROM (
        SELECT ref, unnest(regexp_extract_all(message, '\b[A-Z]\w+ [a-z0-9][\w.-]*\w')) AS mention
        FROM failing
    ) AS speaker
    JOIN failing
        ON mention = failing.ref.kind || ' ' || failing.ref.name
        AND speaker.ref.namespace = failing.ref.namespace
    WHERE speaker.ref != failing.ref
),

reach (member, origin) AS (
    SELECT ref, ref FROM _ailing_resources
    UNION
    SELECT member, echoes.origin FROM reach JOIN echoes ON echo = reach.origin
),

origins AS (
    SELECT member, arg_min(origin, (origin IN (SELECT echo FROM echoes), origin)) AS origin
    FROM reach
    SEMI JOIN _ailing_resources ON ref = origin
    GROUP BY member
),

-- The owners of what is explained are not ready for the same reason.
waiting_owners AS (
    SELECT _owner_ref(owner, scope) AS ref
    FROM (
        SELECT namespace, unnest(
            from_json(json -> '$.metadata', _metadata_shape()::JSON).ownerReferences
        ) AS owner
        FROM objects
        SEMI JOIN causes USING (ref)
    )
    CROSS JOIN LATERAL (VALUES (namespace), ('')) AS scopes (scope)
),

folded AS (
    SELECT
        arg_min(cause, (cause.standing, cause.ref)) AS first,
        list(member) AS affected,
        bool_or(own.standing = 'failing') AS grave
    FROM origins
    JOIN _ailing_resources AS cause ON cause.ref = origin
    JOIN _ailing_resources AS own ON own.ref = member
    WHERE origin NOT IN (SELECT ref FROM causes)
        AND (cause.sign = 'bad' OR origin NOT IN (SELECT ref FROM waiting_owners))
    GROUP BY origin.api_group, origin.kind, cause.claim, coalesce(cause.message, named(origin))
    HAVING bool_or(own.standing != 'passing')
)

SELECT
    first.ref AS subject,
    affected,
    if(grave, 'warning', 'info') AS severity,
    if(first.sign = 'waiting', 'likely', 'confirmed') AS confidence,
    concat(
        named(first.ref), ' ', first.claim,
        ' (' || first.reason || ')',
        ' for ' || age_text(first.changed),
        ': ' || rtrim(left(regexp_replace(first.message, '\s+', ' ', 'g'), 400), '. '),
        if(len(affected) > 1, format('; {} the same trouble', if(
            len(affected) = 2, 'one more object has', (len(affected) - 1) || ' more objects have'
        )), ''),
        '.'
    ) AS summary,
    [
        field_evidence(
            first.ref,
            first.field,
            coalesce(nullif(concat_ws(': ', first.reason, first.message), ''), first.claim)
        )
    ] AS evidence,
    format('Act on its status, and read the log of the operator for {}.', first.ref.api_group)
    || kubectl('describe', first.ref) AS fix
FROM folded;
