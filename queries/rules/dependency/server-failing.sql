-- title: Clients fail on a server that looks ready
-- severity: critical
-- needs: Service, Pod, logs
-- uses: ConfigMap
-- given: FROM _failed_calls WHERE suffers OR count >= 3
-- explains: failing-calls, crashing, failed
-- why: No step on the way is broken, so the server itself refuses, is at its limit or answers with errors.
--   It is reported if a client is not ready, or several clients keep failing, or the server listens on
--   localhost only. An address outside the cluster is reported only if a client is not ready.
-- look-alikes: Errors from before the server was ready, and a single error now and then.
-- fix: Read the server's log and settings.
WITH failures AS MATERIALIZED (
    FROM _failed_calls
    WHERE kind IS NOT NULL AND (suffers OR count >= 3)
        AND pod NOT IN (SELECT ref FROM causes WHERE state IN ('failing-calls', 'no-dns'))
        AND coalesce(service NOT IN (SELECT ref FROM causes WHERE state IN ('no-endpoints', 'wrong-route')), true)
),

servers AS MATERIALIZED (
    SELECT service, workload, list(DISTINCT port) AS ports, max(since) AS since
    FROM _target_ports
    WHERE ready
    GROUP BY service, workload
),

-- A database's address is often in a Secret. Its driver's error shows the kind of server, and of several
-- the likeliest is one that logs the same, or else is named like the client.
unnamed AS (
    SELECT failures.* REPLACE (servers.service AS service, 'name' AS basis, usual_port AS port)
    FROM failures
    JOIN servers
        ON servers.service.namespace = pod.namespace AND list_contains([p.port FOR p IN ports], usual_port)
    WHERE coalesce(basis = 'guess', true) AND kind = 'overloaded'
    QUALIFY dense_rank() OVER (
        PARTITION BY pod
        ORDER BY
            servers.workload IN (SELECT workload FROM _log_errors WHERE ongoing AND known.kind = 'overloaded') DESC NULLS LAST,
            _common_start(servers.workload.name, pod.name) DESC,
            servers.service
    ) = 1
),

complaints AS (
    SELECT
        servers.workload AS server,
        kind,
        list(DISTINCT call.workload) AS clients,
        list(DISTINCT pod) AS pods,
        bool_or(suffers) AS suffering,
        bool_or(epoch(last_seen) - epoch(greatest(first_seen, since)) >= 60) AS lasts,
        bool_or(basis = 'address') AS certain,
        flatten(list([p.target_port FOR p IN ports IF coalesce(call.port::VARCHAR IN (p.port::VARCHAR, p.target_port), true)]))
            AS listens,
        arg_max(call, (count, pod, call.proof)) AS example
    FROM (FROM failures WHERE basis != 'guess' UNION ALL FROM unnamed) AS call
    JOIN servers USING (service)
    WHERE NOT _is_lookup_failure(kind) AND call.workload != servers.workload
        AND coalesce(epoch(last_seen) > epoch(since) + 30, true)
        -- A server whose own calls fail is not the cause.
        AND servers.workload NOT IN (SELECT ref FROM causes WHERE state = 'failing-calls')
        AND (_is_connect_failure(kind) OR kind = 'overloaded' OR servers.workload NOT IN (
            SELECT workload FROM _failed_calls WHERE service IN (SELECT ref FROM causes WHERE state = 'no-endpoints')
        ))
    GROUP BY server, kind
),

own_settings AS (
    SELECT DISTINCT ON (server, kind)
        server, kind, place,
        -- A shell command holds the option among many other words.
        _excerpt(coalesce(
            _extract(value, '(?i) (--?(?:bind|listen|host|addr|b\b|max.?(?:conn|clients))[\w.-]*[ =]\S+)'),
            concat(name || '=', value)
        ), 60) AS words,
        field_evidence(place, _setting_text(origin, name, file), _excerpt(value, 200)) AS proof
    FROM complaints
    JOIN _settings ON workload = server
    WHERE CASE kind
        WHEN 'overloaded' THEN regexp_matches(concat(name, '=', value), '(?i)max.?(user.)?(conn|clients)\w*[= ]+\d{1,3}$')
        WHEN 'connection-refused' THEN
            regexp_matches(
                concat(name, ' ', value),
                '(?i)(bind|listen|^-*(server.|http.)?(host|addr)|^-b)[\w.-]*[ =]+(127\.0\.0\.1|localhost)($|[: ])'
            )
            AND coalesce(list_contains(listens, _extract(value, '(?:\.1|localhost):(\d+)')), true)
    END
    ORDER BY origin, name, value
),

announcements AS (
    SELECT
        pod.workload AS server,
        log_evidence(hit) AS proof,
        line,
        unnest(_announced_addresses(hit.message)) AS address
    FROM log_matches(
        '(?i)(listening|listener|running|serving( http)?|server|started|socket created) (on|at)\b|bound(_addresses| to)\b'
    ) AS hit
    JOIN _pods AS pod ON pod.ref = pod_ref(hit.namespace, hit.pod)
    WHERE NOT previous AND pod.workload IN (SELECT server FROM complaints)
),

own_addresses AS (
    SELECT
        server,
        'connection-refused' AS kind,
        arg_max(proof, line) AS proof,
        min(_address_text(address.host, address.port)) AS words
    FROM announcements
    JOIN complaints USING (server)
    WHERE address.port IS NULL OR list_contains(listens, address.port)
    GROUP BY server
    HAVING bool_and(_is_loopback(address.host))
),

own_errors AS (
    SELECT
        workload AS server,
        arg_max({'pod': ref, 'proof': proof, 'words': message}, (_is_specific(known), count, line)) AS own
    FROM _log_errors
    WHERE ongoing AND workload IN (SELECT server FROM complaints)
    GROUP BY workload
)

SELECT
    server AS subject,
    list_concat(clients, pods, [own.pod]) AS affected,
    example.signature,
    if(suffering OR kind IN ('overloaded', 'connection-refused'), 'critical', 'warning') AS severity,
    if(certain, 'confirmed', 'likely') AS confidence,
    CASE WHEN suffering THEN ['not-ready'] END AS explains,
    concat(
        named(server), ' ',
        CASE
            WHEN kind = 'overloaded' THEN 'has too many connections or requests' || coalesce(' (' || setting.words || ')', '')
            WHEN coalesce(setting.words, address.words) IS NOT NULL
                THEN format('listens only on localhost ({})', coalesce(setting.words, address.words))
            WHEN kind = 'connection-refused' THEN 'is ready but refuses connections' || coalesce(' on port ' || listens[1], '')
            WHEN kind = 'server-error' THEN 'answers with errors'
            WHEN kind = 'wrong-protocol' THEN 'speaks another protocol than its clients, such as TLS or plain HTTP'
            WHEN kind = 'connection-lost' THEN 'closes its connections'
            ELSE 'is ready but does not answer in time'
        END,
        ', so calls from ', _listed_or_counted([named(c) FOR c IN clients], 'workload'), ' fail',
        CASE WHEN coalesce(setting.words, address.words) IS NULL THEN '; it logs: ' || _excerpt(own.words, 80) END,
        '.'
    ) AS summary,
    [example.proof, setting.proof, address.proof, own.proof] AS evidence,
    CASE
        WHEN kind = 'overloaded' THEN
            'Compare the limit in the running server, such as max_connections, with the sum of the clients'' pools.'
            || ' Raise the limit, or make the pools smaller.' || _edit_fix(coalesce(place, server))
        WHEN coalesce(setting.words, address.words) IS NOT NULL THEN
            concat('Make the server listen on 0.0.0.0', ': set ' || _listen_setting(listens[1]), '.')
            || _edit_fix(coalesce(place, server))
        ELSE 'Read the server''s log, and see with `ss -ltn` in its pod where it listens.' || kubectl('logs', server)
    END AS fix
FROM complaints
LEFT JOIN own_settings AS setting USING (server, kind)
LEFT JOIN own_addresses AS address USING (server, kind)
LEFT JOIN own_errors USING (server)
WHERE suffering OR coalesce(setting.words, address.words) IS NOT NULL OR (lasts AND (len(clients) > 1 OR kind = 'overloaded'))
UNION ALL BY NAME
SELECT
    thing_ref('Address', _address_text(host, port)) AS subject,
    list_concat(list(failures.workload), list(pod)) AS affected,
    arg_max(signature, (count, pod)) AS signature,
    'critical' AS severity,
    'likely' AS confidence,
    ['not-ready'] AS explains,
    concat(
        _listed_or_counted(list(named(failures.workload)), 'workload'), ' cannot reach ', _address_text(host, port),
        ' (' || min(setting) || ')', ', which is no Service or pod of the cluster: ',
        replace(arg_max(kind, (count, pod)), '-', ' '), '.'
    ) AS summary,
    [arg_max(proof, (count, pod, proof)), min(field_evidence(place, setting, _excerpt(value, 200)))] AS evidence,
    'Check that the address is right, that the server there runs, and that no firewall or egress policy is in between.'
        AS fix
FROM failures
JOIN (SELECT workload, host, place, setting, value FROM _declared_calls) USING (workload, host)
WHERE suffers AND service IS NULL AND basis = 'address' AND (_is_connect_failure(kind) OR kind = 'name-not-found')
    AND contains(host, '.') AND NOT _is_loopback(host) AND NOT regexp_matches(host, '\.svc\b')
    AND host NOT IN (SELECT unnest(addresses) FROM _pods)
    AND pod NOT IN (SELECT ref FROM causes WHERE state = 'crashing')
GROUP BY host, port;
