-- NetworkPolicies.

CREATE MACRO _policy_selector_shape() AS
{'matchLabels': 'MAP(VARCHAR, VARCHAR)', 'matchExpressions': _requirements_shape()};

CREATE MACRO _policy_rules_shape() AS [{
    'ports': [{'protocol': 'VARCHAR', 'port': 'VARCHAR', 'endPort': 'INTEGER'}],
    'to': [{
        'ipBlock': {'cidr': 'VARCHAR', 'except': ['VARCHAR']},
        'namespaceSelector': _policy_selector_shape(),
        'podSelector': _policy_selector_shape()
    }]
}];

-- An absent or empty selector selects everything.
CREATE MACRO _policy_selects(selector, labels) AS
coalesce(len(_unmatched_keys(selector.matchLabels, labels)), 0) + coalesce(len([
    1 FOR term IN selector.matchExpressions IF NOT _requirement_holds(term, labels[term.key])
]), 0) = 0;

-- Whether a rule's ports admit DNS over UDP, on port 53 or on the one that the server listens on.
CREATE MACRO _admits_dns(ports, server_port) AS
coalesce(len(ports), 0) = 0 OR len([
    1 FOR allowed IN ports
    IF allowed.protocol = 'UDP' AND (
        allowed.port IS NULL
        OR allowed.port IN ('53', server_port)
        OR contains(allowed.port, 'dns')
        OR 53 BETWEEN try_cast(allowed.port AS INTEGER) AND allowed.endPort
    )
]) > 0;
