-- Small parsers.

-- The first group of a pattern's first match; NULL where regexp_extract gives ''.
CREATE MACRO _extract(text, pattern) AS nullif(regexp_extract(text, pattern, 1), '');

-- The address and the port of `10.0.0.1:53` or `[fd00::1]:53`.
CREATE MACRO _host_of(endpoint) AS trim(regexp_replace(endpoint, ':\d+$', ''), '[]');

CREATE MACRO _port_of(endpoint) AS try_cast(_extract(endpoint, ':(\d+)$') AS INTEGER);

-- Kubernetes' name for what uname calls a processor.
CREATE MACRO _go_architecture(machine) AS
CASE
    WHEN machine = 'x86_64' THEN 'amd64'
    WHEN machine = 'aarch64' THEN 'arm64'
    WHEN machine LIKE 'armv%' THEN 'arm'
    WHEN machine LIKE 'i_86' THEN '386'
    WHEN machine = 'loongarch64' THEN 'loong64'
    ELSE machine
END;

-- The members of one list that another lacks, in order.
CREATE MACRO _without(these, those) AS
list_sort([x FOR x IN coalesce(these, []) IF NOT list_contains(coalesce(those, []), x)]);
