-- Finding the log lines that say the same thing.

-- The numbers that make one error differ from another: an address family, a status, an exit code.
CREATE MACRO _significant_numbers(message) AS array_to_string(regexp_extract_all(
    message, '(?i)ipv?[46]|(?:status|code|errno|signal|resp|HTTP/[\d.]+)[ =:"]{1,3}\d{1,3}\b'
), ' ');

-- What repeats of a line share. Any word with a digit is a time, an address or a generated name.
CREATE MACRO _log_pattern(message) AS concat_ws(
    ' ',
    regexp_extract(message, '^[IWEF]'),
    regexp_replace(left(message, 1000), '[\w.:/-]*\d[\w.:/-]*', '#', 'g').regexp_replace('  +', ' ', 'g'),
    _significant_numbers(left(message, 1000)),
    CASE WHEN regexp_matches(message, '\d\.\d+\.\d+\.\d') THEN 'IPv4' END,
    CASE WHEN regexp_matches(message, '(?:\b[\da-f]{1,4}|\[)::|(?:[\da-f]{1,4}:){7}') THEN 'IPv6' END
);

CREATE MACRO _without_klog_header(message) AS regexp_replace(message, '^[IWEF]\d{4} [^\]]*\] ', '');

-- Rows of logs, grouped by what they say and by the workload's container or the unit that said it.
CREATE MACRO _patterns_of(entries) AS TABLE
SELECT
    count(*) AS count,
    min(time) AS first,
    max(time) AS last,
    concat_ws('/', namespace, coalesce(workload, pod), coalesce(container, unit, stream)) AS source,
    _without_klog_header(arg_max(message, (time, line, message))) AS example
FROM query_table(entries)
LEFT JOIN (SELECT namespace, name AS pod, workload.name AS workload FROM _pods) USING (namespace, pod)
GROUP BY source, hash(_log_pattern(message));
