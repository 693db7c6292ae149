-- For each failing probe, the setting that is wrong (`fault`), if the evidence shows one. It is compared
-- with the server's answer, the container's other probes, its ports, and the ports in its log and settings.
CREATE TABLE _probe_faults AS
WITH first_lines AS MATERIALIZED (
    SELECT entry.* EXCLUDE (level), pod_ref, name
    FROM logs AS entry
    JOIN (SELECT DISTINCT pod_ref, name FROM _probe_failures) AS failing
        ON (pod_ref.namespace, pod_ref.name, name) = (entry.namespace, entry.pod, entry.container)
    WHERE line <= 300
),

announcements AS (
    SELECT
        pod_ref,
        name,
        log_evidence(entry) AS said,
        regexp_extract(
            message,
            '(?i)\b(?:listen(?:ing)?|serving|started|running|server)\b[^"]{0,40}? (?:on|at):? '
            || '(?:(?:tcp |http )?port\S{0,4} |\S*:)?(\d{2,5})(?:[^\d.:-]|\.?$)',
            1
        ).nullif('')::INTEGER AS port,
        regexp_matches(message, '(?i)metric|pprof|debug|jmx|prometheus') AS is_extra,
        regexp_matches(message, '(127\.0\.0\.1|localhost|\[::1\]):\d') AS on_loopback
    FROM first_lines AS entry
),

logged AS (
    SELECT
        pod_ref,
        name,
        list(DISTINCT port) AS logged_ports,
        list(DISTINCT port) FILTER (NOT is_extra) AS main_ports,
        list(DISTINCT port) FILTER (NOT on_loopback) AS open_ports,
        arg_min(said, (is_extra, said)) AS announcement
    FROM announcements
    WHERE port IS NOT NULL
    GROUP BY ALL
),

-- A readiness probe passes if the container is ready, and a liveness probe if it would have killed by now.
passing AS (
    SELECT pod_ref, name, arg_min({'probe': probe, 'protocol': protocol, 'port': port, 'path': path}, probe) AS twin
    FROM _probes
    ANTI JOIN _probe_failures USING (pod_ref, name, probe)
    JOIN (SELECT pod_ref, name, ready, running FROM _containers) USING (pod_ref, name)
    WHERE port IS NOT NULL
        AND (ready OR (probe = 'liveness' AND epoch(captured_at()) - epoch(running.startedAt) > allowed + period))
    GROUP BY ALL
),

compared AS (
    SELECT
        failure.* REPLACE (
            coalesce(protocol, _probe_protocol(proof.detail)) AS protocol,
            coalesce(port, try_cast(_extract(_without_markers(proof.detail), '[\d\]]:(\d+)') AS INTEGER)) AS port
        ),
        logged.* EXCLUDE (pod_ref, name),
        twin,
        configured,
        _probe_answer(proof.detail) AS answer,
        -- A probe that has passed has the right port, path and protocol.
        coalesce(if(
            is_killed,
            last_run > allowed + period + timeout * threshold + coalesce(grace, 30) + 30
                AND (probe = 'startup' OR NOT has_startup_probe),
            epoch(readiness_changed) > epoch(running.startedAt) + 5
        ), false) AS has_passed
    FROM _probe_failures AS failure
    LEFT JOIN logged USING (pod_ref, name)
    LEFT JOIN passing USING (pod_ref, name)
    LEFT JOIN _configured_ports AS configured
        ON (configured.workload, configured.container) = (failure.workload, failure.name)
)

SELECT
    *,
    -- A container that declares both ports may open the probe's port later, with no setting for it.
    CASE WHEN main_ports IS NULL AND twin IS NULL AND answer = 'not listening'
        AND NOT list_contains(configured.numbers, port::VARCHAR)
        AND (list_contains(ports, port) AND list_has_any(ports, configured.ports)) IS NOT TRUE
        THEN configured.setting
    END AS port_setting,
    coalesce(
        main_ports,
        CASE WHEN twin IS NOT NULL THEN [twin.port] WHEN port_setting IS NOT NULL THEN configured.ports END,
        ports
    ) AS served_ports,
    CASE
        WHEN answer IN ('HTTP', 'HTTPS', 'gRPC', 'TCP') THEN answer
        WHEN twin.port = port AND twin.protocol NOT IN (protocol, 'TCP') AND protocol != 'TCP'
            AND (answer = 'not understood' OR (protocol = 'gRPC' AND answer = 'not listening'))
            THEN twin.protocol
    END AS spoken,
    CASE
        WHEN written_port IS NOT NULL AND port IS NULL AND (partial IS NULL OR answer = 'no such port name')
            THEN 'port name'
        WHEN spoken IS NOT NULL THEN 'protocol'
        WHEN answer = 'no such command' THEN 'command'
        WHEN answer = 'too late' THEN if(quantity(cpu_limit) < 0.1, 'cpu', 'timeout')
        WHEN has_passed THEN NULL
        WHEN answer IN ('no such path', 'denied') THEN 'path'
        WHEN proof IS NULL AND NOT is_killed AND delay >= 300
            AND epoch(captured_at()) - epoch(running.startedAt) < delay THEN 'delay'
        WHEN proof IS NOT NULL AND answer IS DISTINCT FROM 'not listening' THEN NULL
        WHEN list_contains(logged_ports, port) AND NOT list_contains(coalesce(open_ports, []), port)
            AND NOT host_network THEN 'address'
        WHEN NOT list_contains(list_concat(served_ports, logged_ports, [twin.port]), port) AND len(served_ports) > 0
            THEN 'port'
        WHEN is_killed AND proof IS NOT NULL AND (probe = 'startup' OR NOT has_startup_probe) THEN 'timing'
    END AS fault
FROM compared;
