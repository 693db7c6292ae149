-- A machine whose own evidence is in the bundle. It need not be a Node.
--
-- node: Its name.
-- architecture: Its processor, as Kubernetes names it.
-- os: Its operating system.
-- kernel: Its kernel's version.
-- kernel_arguments: The kernel's command line.
-- time: When it was captured, by its own clock.
-- cluster_time: The same moment by the cluster's clock, as far as that is known.
-- booted: When it last booted, by its own clock.
CREATE TABLE hosts AS
WITH facts AS (
    SELECT
        node,
        map_from_entries(list(DISTINCT (split_part(line, '=', 1), _extract(line, '=(.*)')))) AS facts
    FROM _lines_of('host')
    GROUP BY node
),

visits AS (
    SELECT coverage.node, arg_max(captures, captures.started) AS capture
    FROM coverage
    JOIN captures ON captures.id = coverage.capture
    WHERE coverage.source = 'node' AND coverage.status IN ('complete', 'truncated')
    GROUP BY coverage.node
),

texts AS (
    SELECT
        node,
        any_value(_extract(content, 'PRETTY_NAME="?([^"\n]*)')) FILTER (probe = 'os-release') AS os,
        any_value(trim(content, chr(10))) FILTER (probe = 'kernel-cmdline') AS kernel_arguments
    FROM files
    WHERE probe IN ('os-release', 'kernel-cmdline')
    GROUP BY node
)

SELECT
    node,
    _go_architecture(facts.facts['machine']) AS architecture,
    os,
    facts.facts['kernel'] AS kernel,
    kernel_arguments,
    capture.time,
    to_timestamp(epoch(capture.started) + coalesce(
        (SELECT arg_max(clock_offset, started) FROM captures WHERE source = 'api'), 0
    )) AS cluster_time,
    to_timestamp(try_cast(facts.facts['boot_time'] AS BIGINT)) AS booted
FROM visits
LEFT JOIN facts USING (node)
LEFT JOIN texts USING (node);
