-- Calls between workloads.

-- A host as `_service_names` has it: without the cluster's domain, or the name of a StatefulSet's pod.
CREATE MACRO _short_host(host) AS
lower(rtrim(host, '.'))
    .regexp_replace('^[a-z][\w-]*-\d+\.([^.]+(\.[^.]+)?(\.svc(\..*)?)?)$', if(regexp_matches(host, '^[^.]+\.[^.]+\.svc\b'), '\0', '\1'))
    .regexp_replace('^([^.]+\.[^.]+)\.svc(\..*)?$', '\1');

CREATE MACRO _is_loopback(host) AS regexp_matches(host, '^(localhost$|127\.|\[?::1\]?$)');

CREATE MACRO _address_text(host, port) AS concat(host, ':' || port);

-- The hosts and ports in a line in which a server says where it listens. MongoDB and MariaDB name no port there.
CREATE MACRO _announced_addresses(message) AS list_concat(
    [
        {'host': _host_of(address), 'port': _extract(address, '(\d+)$')}
        FOR address IN regexp_extract_all(
            regexp_replace(message, '["'']?([\d.]{7,}|[\da-f]*::[\da-f]*|localhost)["'']?,? port:? ["'']?(\d+)', ' \1:\2', 'g')
                .regexp_replace('\b\d\d:\d\d:\d\d|T\d\d:\d\d:\d\d', '', 'g'),
            '[\w.\[\]:*]*:\d+'
        )
    ],
    [
        {'host': host, 'port': NULL::VARCHAR}
        FOR host IN regexp_extract_all(message, '(?:"Listening on","attr":\{"address":"|socket created on IP: '')([\d.:]+)["'']', 1)
    ]
);

-- What makes the usual server of a port listen on every address.
CREATE MACRO _listen_setting(port) AS
CASE port
    WHEN '5432' THEN 'listen_addresses = ''*'' in postgresql.conf'
    WHEN '3306' THEN 'bind-address in my.cnf'
    WHEN '6379' THEN 'bind in redis.conf'
    WHEN '27017' THEN 'net.bindIp or --bind_ip'
    WHEN '9200' THEN 'network.host'
    WHEN '5672' THEN 'listeners.tcp in rabbitmq.conf'
END;

-- Whether an error of this kind means that a name gave no address.
CREATE MACRO _is_lookup_failure(kind) AS kind IN ('name-not-found', 'name-unresolved');

-- Whether it means that the server was not reached.
CREATE MACRO _is_connect_failure(kind) AS
kind IN ('connection-refused', 'connection-timeout', 'connection-failed', 'no-route');

-- Whether it may mean that: many clients word a timeout alike before and after they connect.
CREATE MACRO _is_unanswered(kind) AS _is_connect_failure(kind) OR kind = 'request-timeout';

-- Whether it means that a call failed, at any step.
CREATE MACRO _is_call_failure(kind) AS
_is_lookup_failure(kind) OR _is_connect_failure(kind)
OR kind IN ('connection-lost', 'request-timeout', 'wrong-protocol', 'server-error', 'overloaded');

-- The usual port of the server that a text names.
CREATE MACRO _usual_port(text) AS coalesce(
    MAP {'mysql': 3306, 'postgres': 5432, 'redis': 6379, 'mongodb': 27017, 'rabbitmq': 5672}[_server_product(text)],
    CASE WHEN contains(lower(text), 'kafka') THEN 9092 END
);

-- The word for what a Service does: `cart` of `cartservice` and of `cart-svc`.
CREATE MACRO _name_stem(name) AS replace(regexp_replace(name, '-?(service|svc|server|api)$', ''), '-', '');

-- The words of an error that may say what was asked for, in the singular: `currency` of `no currencies: timeout`.
CREATE MACRO _topic_words(text) AS [
    regexp_replace(word, 'ies$', 'y').regexp_replace('([^s])s$', '\1')
    FOR word IN regexp_extract_all(text, '[a-z]{3,}')
    IF NOT regexp_matches(word, '^(connect|request|context|error|serv|client|transport|time|operat|socket|stream|http)')
];

CREATE MACRO _common_start(one, other) AS len([1 FOR n IN range(1, len(one) + 1) IF starts_with(other, one[:n])]);

-- Text with `$(NAME)` and `${NAME:default}` filled in from a map. An unknown value is left as it is.
CREATE MACRO _expanded(text, env, defaults_apply) AS list_reduce(
    regexp_extract_all(text, '\$\(\w+\)|\$\{\w+(:[^{}]*)?\}'),
    lambda result, mention: replace(result, mention, coalesce(
        env[_extract(mention, '(\w+)')],
        CASE WHEN defaults_apply AND NOT map_contains(env, _extract(mention, '(\w+)'))
            THEN _extract(mention, ':-?(.*)\}')
        END,
        mention
    )),
    text
);

-- Where a row of `_settings` is, in words.
CREATE MACRO _setting_text(origin, name, file) AS
CASE origin
    WHEN 'env' THEN 'env ' || name
    WHEN 'argument' THEN coalesce('argument ' || name, 'the command')
    ELSE concat_ws(' in ', name, file)
END;

CREATE MACRO _settings_shape() AS [{
    'name': 'VARCHAR',
    'command': ['VARCHAR'],
    'args': ['VARCHAR'],
    'env': [{
        'name': 'VARCHAR',
        'value': 'VARCHAR',
        'valueFrom': {'configMapKeyRef': {'name': 'VARCHAR', 'key': 'VARCHAR'}}
    }],
    'envFrom': [{'prefix': 'VARCHAR', 'configMapRef': {'name': 'VARCHAR'}}],
    'volumeMounts': [{'name': 'VARCHAR'}]
}];
