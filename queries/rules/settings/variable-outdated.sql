-- title: A container still has a variable's value from before its ConfigMap changed
-- severity: info
-- needs: Pod, ConfigMap, logs
-- uses: Service
-- given: FROM _edited_config_maps
-- why: Variables are read once, when the container starts. It is a warning if an error that goes on has the old value.
-- look-alikes: A change to another key or to the metadata: the log must show the old value, as NAME=VALUE or as
--   the host of a failing call that no setting has any more. A container that started after the change.
-- fix: Restart the pods.
WITH assignments AS MATERIALIZED (
    SELECT *, pod_ref(namespace, pod) AS ref FROM log_matches('\b[A-Z][A-Z0-9_]{2,}=') WHERE NOT previous
),

chosen AS MATERIALIZED (
    -- The oldest pod of a workload stands for it, unless another logs errors.
    SELECT ref, workload, ready
    FROM _pods
    JOIN (SELECT ref.namespace, max(changed) AS changed FROM _edited_config_maps GROUP BY ALL) USING (namespace)
    WHERE live AND coalesce(created < changed, true)
    QUALIFY ref IN (SELECT ref FROM _log_errors WHERE ongoing AND known.fields['host'] IS NOT NULL) OR (
        ref IN (SELECT ref FROM assignments) AND (
            row_number() OVER (PARTITION BY workload ORDER BY created, name) = 1
            OR ref IN (SELECT ref FROM _log_errors WHERE ongoing)
        )
    )
),

older AS (
    SELECT variable.*, running.startedAt AS started
    FROM _variables_of(chosen) AS variable
    JOIN _containers AS reader ON (reader.pod_ref, reader.name) = (variable.pod_ref, variable.container)
    WHERE origin IN (SELECT ref FROM _edited_config_maps) AND changed > started
        -- Other values may be printed in another form, or be redacted.
        AND regexp_full_match(value, '[\w.:/@-]+')
),

printed AS (
    SELECT
        ref AS pod_ref,
        container,
        line,
        log_evidence(entry) AS proof,
        unnest(regexp_extract_all(message, '\b[A-Z][A-Z0-9_]{2,}=[^\s,;]+')) AS pair
    FROM assignments AS entry
    WHERE (namespace, pod, container) IN (SELECT (pod_ref.namespace, pod_ref.name, container) FROM older)
),

outdated AS (
    SELECT older.*, proof, trim(pair[len(name) + 2:], '"''.') AS old
    FROM older
    JOIN (SELECT *, split_part(pair, '=', 1) AS name FROM printed) USING (pod_ref, container, name)
    QUALIFY row_number() OVER (PARTITION BY pod_ref, container, name ORDER BY line DESC) = 1
        AND regexp_full_match(old, '[\w.:/@-]+') AND lower(old) != lower(value)
),

-- Calls that keep failing, to a host that none of the container's settings has now.
strays AS (
    SELECT
        older.*,
        error.proof AS harm,
        lower(error.known.fields['host']) AS old,
        error.known.fields['port'] AS port,
        regexp_matches(name, '._(HOST|HOSTNAME|ADDR|ADDRESS|SERVER|ENDPOINT)$') AS is_for_a_host
    FROM older
    JOIN _log_errors AS error ON (error.ref, error.container) = (older.pod_ref, older.container) AND error.ongoing
    WHERE old IS NOT NULL AND regexp_matches(name, '(HOST|HOSTNAME|ADDR|ADDRESS|SERVER|ENDPOINT|URL|URI)$')
    AND NOT EXISTS (
        FROM _settings AS setting
        WHERE (setting.workload, setting.container) = (older.workload, older.container)
            -- In a script, a word between spaces is a host only after an option.
            AND list_contains(
                regexp_extract_all(lower(setting.value), '(?:^|[/@=,]|\s--?\w+ +)([\w-]+)', 1)
                || regexp_extract_all(lower(setting.value), '([\w-]+)[\w.-]*:\d', 1),
                split_part(old, '.', 1)
            )
    )
),

-- A variable had that host if the log says so in words, such as `db host: old`. It likely had it if it now
-- names a Service with the call's port, and the host is no Service.
moved AS (
    SELECT
        stray.* EXCLUDE (port, is_for_a_host),
        said.proof,
        said.proof IS NULL AS is_guess
    FROM strays AS stray
    LEFT JOIN (
        SELECT pod_ref(namespace, pod) AS pod_ref, container, log_evidence(entry) AS proof, _spaced_words(message) AS words
        FROM logs AS entry
        JOIN (
            SELECT DISTINCT pod_ref.namespace, pod_ref.name AS pod, container
            FROM strays
            WHERE is_for_a_host
            LIMIT 100_000 -- or DuckDB expects more of these than lines, and holds the logs in memory
        ) USING (namespace, pod, container)
        WHERE NOT previous AND line <= 300
    ) AS said ON (said.pod_ref, said.container) = (stray.pod_ref, stray.container)
        AND is_for_a_host
        AND contains(words, _spaced_words(name || ' ' || old))
    WHERE said.proof IS NOT NULL OR (
        regexp_full_match(old, '[a-z][\w-]*') AND old != 'localhost' AND collected('', 'Service', stray.pod_ref.namespace)
        AND service_ref(stray.pod_ref.namespace, old) NOT IN (SELECT ref FROM _services)
        AND (service_ref(stray.pod_ref.namespace, _extract(value, '^(?:\w+://)?([\w-]+)')), stray.port)
            IN (SELECT (ref, p.port::VARCHAR) FROM _services, unnest(ports) AS each(p))
        -- Many servers have these ports.
        AND stray.port NOT IN ('80', '443', '8080')
    )
),

printed_harm AS (
    SELECT outdated.*, error.proof AS harm, false AS is_guess
    FROM outdated
    LEFT JOIN _log_errors AS error
        ON (error.ref, error.container) = (outdated.pod_ref, outdated.container) AND error.ongoing
            AND len(old) >= 6 AND regexp_matches(old, '[.:/@_-]') AND contains(error.message, old)
    QUALIFY row_number() OVER (PARTITION BY pod_ref, outdated.container, name ORDER BY harm) = 1
),

harmed AS (
    FROM (FROM printed_harm UNION ALL BY NAME FROM moved)
    QUALIFY row_number() OVER (PARTITION BY pod_ref, container, name ORDER BY harm IS NULL, is_guess, harm, proof) = 1
)

SELECT
    workload AS subject,
    [pod_ref] AS affected,
    container,
    named(origin) AS variant,
    if(count(harm) > 0, 'warning', 'info') AS severity,
    if(bool_and(is_guess), 'likely', 'confirmed') AS confidence,
    format(
        '{} runs with old values of {}, which changed after its container started: {}.',
        named(workload),
        named(origin),
        _listed_or_counted(list(format('{}={} (now {})', name, old, value)), 'variable')
    ) AS summary,
    [min(harm), min(proof), field_evidence(origin, 'last change', min(changed)::VARCHAR)] AS evidence,
    'Restart the pods, so that they read the new values.' || _restart_command(workload) AS fix
FROM harmed
GROUP BY workload, pod_ref, container, origin;
