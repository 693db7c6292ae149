-- Comparing credentials without seeing them.

-- The kind of server that a name, an image or a message points to, by its own name or its driver's.
CREATE MACRO _server_product(words) AS
CASE
    WHEN regexp_matches(words, '(?i)mysql|maria|percona') THEN 'mysql'
    WHEN regexp_matches(words, '(?i)postgres|psql|psycopg|npgsql|\bpq:|(^|[^a-z])pg') THEN 'postgres'
    WHEN regexp_matches(words, '(?i)redis|valkey') THEN 'redis'
    WHEN regexp_matches(words, '(?i)mongo') THEN 'mongodb'
    WHEN regexp_matches(words, '(?i)rabbit|amqp') THEN 'rabbitmq'
END;

-- Whether a row of `_containers` runs a database or a broker. Clients use the same images, but listen on no port.
CREATE MACRO _is_server(container) AS
_server_product(_file_of(container.image)) IS NOT NULL
AND NOT container.init
AND NOT regexp_matches(container.image, 'exporter|operator|express|admin|commander')
AND (container.ports IS NOT NULL OR container.command IS NULL OR len(container.command) = 0);

-- Whether two values are equal; NULL if only one is redacted, or under another key.
CREATE MACRO _same_value(one, other) AS CASE WHEN _redaction_key(one) = _redaction_key(other) THEN one = other END;

CREATE MACRO _redacted_size(marker) AS try_cast(_extract(marker, '^\[redacted:[\w:]+:(\d+)B\]$') AS INTEGER);

-- The redaction marker of the password in a URL or a connection string.
CREATE MACRO _password_in_url(value) AS
coalesce(_extract(value, ':(\[redacted:[^\]]*\])@'), _extract(value, '(?i)(?:password|pwd)=(\[redacted:[^\]]*\])'));
