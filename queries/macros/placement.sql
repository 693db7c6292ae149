-- Which nodes a pod may run on, by the tests that the scheduler and the DaemonSet controller share.

-- What a pod spec asks of a node: `required` always, and one of `alternatives`.
-- A node's name counts as its label `metadata.name`.
CREATE MACRO _placement(spec, extra_tolerations) AS {
    'required': list_concat(
        [{'key': e.key, 'operator': 'In', 'values': [e.value]} FOR e IN map_entries(spec.nodeSelector)],
        [
            {'key': 'metadata.name', 'operator': 'In', 'values': [pinned]}
            FOR pinned IN [spec.nodeName] IF pinned != ''
        ]
    ),
    'alternatives': [
        list_concat(term.matchExpressions, term.matchFields)
        FOR term IN
            spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms
    ],
    'tolerations': list_concat(spec.tolerations, extra_tolerations)
};

CREATE MACRO _toleration(name, effect) AS {
    'key': 'node.kubernetes.io/' || name, 'operator': 'Exists', 'value': NULL::VARCHAR, 'effect': effect
};

-- The controller adds these to every DaemonSet's pods.
CREATE MACRO _daemon_tolerations(host_network) AS list_concat(
    [_toleration(t, 'NoExecute') FOR t IN ['not-ready', 'unreachable']],
    [
        _toleration(t, 'NoSchedule')
        FOR t IN ['disk-pressure', 'memory-pressure', 'pid-pressure', 'unschedulable']
    ],
    CASE WHEN host_network THEN [_toleration('network-unavailable', 'NoSchedule')] END
);

CREATE MACRO _requirement_holds(requirement, actual) AS coalesce(
    CASE requirement.operator
        WHEN 'In' THEN list_contains(requirement.values, actual)
        WHEN 'NotIn' THEN actual IS NULL OR NOT list_contains(requirement.values, actual)
        WHEN 'Exists' THEN actual IS NOT NULL
        WHEN 'DoesNotExist' THEN actual IS NULL
        WHEN 'Gt' THEN try_cast(actual AS BIGINT) > try_cast(requirement.values[1] AS BIGINT)
        WHEN 'Lt' THEN try_cast(actual AS BIGINT) < try_cast(requirement.values[1] AS BIGINT)
    END,
    false
);

CREATE MACRO _requirement_text(requirement) AS
requirement.key || CASE
    WHEN requirement.operator = 'In' THEN '=' || array_to_string(requirement.values, ' or ')
    WHEN requirement.operator = 'Exists' THEN ''
    WHEN requirement.operator = 'DoesNotExist' THEN ' to be unset'
    ELSE format(' {} {}', requirement.operator, array_to_string(requirement.values, ', '))
END;

-- Whether a node's labels say anything about a key. One whose kubelet has not registered yet has
-- no architecture.
CREATE MACRO _shows_label(facts, key) AS
if(
    key LIKE '%kubernetes.io/arch',
    coalesce(facts['kubernetes.io/arch'], facts['beta.kubernetes.io/arch']) IS NOT NULL,
    facts IS NOT NULL
);

CREATE MACRO _unmet(requirements, facts, test) AS [
    {
        'test': CASE WHEN r.key LIKE '%kubernetes.io/arch' THEN 'architecture' ELSE test END,
        'key': r.key,
        'wanted': _requirement_text(r),
        'found': facts[r.key]
    }
    FOR r IN requirements IF _shows_label(facts, r.key) AND NOT _requirement_holds(r, facts[r.key])
];

CREATE MACRO _tolerates(toleration, taint) AS
coalesce(toleration.effect, '') IN ('', taint.effect)
AND coalesce(toleration.key, '') IN ('', taint.key)
AND CASE toleration.operator
    WHEN 'Exists' THEN true
    WHEN 'Gt' THEN try_cast(taint.value AS BIGINT) > try_cast(toleration.value AS BIGINT)
    WHEN 'Lt' THEN try_cast(taint.value AS BIGINT) < try_cast(toleration.value AS BIGINT)
    ELSE coalesce(toleration.value, '') = coalesce(taint.value, '')
END;

CREATE MACRO _shortest(lists) AS list_reduce(
    nullif(lists, []), lambda best, other: CASE WHEN len(other) < len(best) THEN other ELSE best END
);

-- What keeps a placement off a node, a row of _nodes. Of its alternatives, the closest match is used.
CREATE MACRO _obstacles(placement, node) AS list_concat(
    _unmet(placement.required, node.facts, 'selector'),
    _shortest([_unmet(term, node.facts, 'affinity') FOR term IN placement.alternatives]),
    [
        {
            'test': 'taint',
            'key': taint.key,
            'wanted': concat(taint.key, '=' || nullif(taint.value, ''), ':', taint.effect),
            'found': NULL::VARCHAR
        }
        FOR taint IN node.taints
        IF taint.effect != 'PreferNoSchedule'
            AND len([1 FOR t IN placement.tolerations IF _tolerates(t, taint)]) = 0
    ]
);

CREATE MACRO _obstacle_text(obstacle) AS
CASE
    WHEN obstacle.key = 'node.kubernetes.io/unschedulable' THEN 'is cordoned'
    WHEN obstacle.test = 'taint' THEN 'has the untolerated taint ' || obstacle.wanted
    WHEN obstacle.key = 'pods' AND obstacle.test = 'free' THEN 'runs as many pods as its kubelet allows'
    WHEN obstacle.test = 'size' THEN format(
        'has {} {} in total, where the pod requests {}', obstacle.found, obstacle.key, obstacle.wanted
    )
    WHEN obstacle.test = 'free' THEN format(
        'has {} {} left, where the pod requests {}', obstacle.found, obstacle.key, obstacle.wanted
    )
    WHEN obstacle.test = 'port' THEN format('has the host {} taken by {}', obstacle.key, obstacle.found)
    WHEN obstacle.test = 'volume' THEN
        format('cannot reach the volume {}, which requires {}', obstacle.key, obstacle.wanted)
    WHEN obstacle.key = 'metadata.name' THEN 'is not the node that the pod names'
    WHEN obstacle.found IS NULL THEN 'lacks the label ' || obstacle.wanted
    WHEN obstacle.wanted LIKE '% to be unset' THEN
        format('has the label {}, which the pod requires to be unset', obstacle.key)
    ELSE format('is {} where the pod requires {}', obstacle.found, obstacle.wanted)
END;

CREATE MACRO _obstacle_fix(obstacle) AS
CASE
    WHEN obstacle.key = 'node.kubernetes.io/unschedulable' THEN
        'Uncordon the node once its maintenance is over, or let the pod run on another.'
    WHEN obstacle.key = 'pods' AND obstacle.test = 'free' THEN
        'Remove pods, raise maxPods in the kubelet''s configuration, or add a node.'
    WHEN obstacle.test = 'size' AND obstacle.found IN ('0', '0Mi') THEN
        format('Add a node that offers {}, get its device plugin running, or remove the request.', obstacle.key)
    WHEN obstacle.test = 'taint' THEN
        format('Give the pod a toleration for {}, or remove what causes that taint.', obstacle.wanted)
    WHEN obstacle.test = 'size' THEN
        format('Request less than {} {}, or add a node that has more.', replace(obstacle.found, 'at most ', ''), obstacle.key)
    WHEN obstacle.test = 'free' THEN
        format(
            'Free some {0} on the node, add a node, or request at most {1} {0}.',
            obstacle.key, replace(obstacle.found, 'at most ', '')
        )
    WHEN obstacle.test = 'port' THEN
        'Remove the hostPort or choose another, or run no more such pods than there are nodes.'
    WHEN obstacle.test = 'volume' THEN
        format('Bring back a node with {}, or give the pod another volume.', obstacle.wanted)
    ELSE format(
        'Correct {} in the pod''s nodeSelector or affinity, or add a node that matches it.', obstacle.wanted
    )
END;

CREATE MACRO _requirements_text(requirements) AS
nullif(array_to_string([_requirement_text(r) FOR r IN requirements], ', '), '');

-- A pod's node selector and required node affinity in words; NULL if it has neither.
CREATE MACRO _placement_text(placement) AS nullif(concat_ws(
    ' and ',
    'nodeSelector ' || _requirements_text(placement.required),
    'node affinity '
    || nullif(array_to_string([_requirements_text(term) FOR term IN placement.alternatives], ', or '), '')
), '');

-- A label selector, given as JSON, as a list of requirements.
CREATE MACRO _selector_requirements(selector) AS list_concat(
    [
        {'key': e.key, 'operator': 'In', 'values': [e.value]}
        FOR e IN map_entries(from_json(json_extract(selector, 'matchLabels'), '"MAP(VARCHAR, VARCHAR)"'))
    ],
    from_json(json_extract(selector, 'matchExpressions'), _requirements_shape()::JSON)
);

-- Whether labels meet every requirement; NULL for unknown labels.
CREATE MACRO _selects(requirements, labels) AS
CASE WHEN labels IS NOT NULL THEN
    len([1 FOR r IN coalesce(requirements, []) IF NOT _requirement_holds(r, labels[r.key])]) = 0
END;

-- Whether a device plugin's name has the vendor of a resource, such as nvidia for nvidia.com/gpu.
CREATE MACRO _is_plugin_for(plugin, resource) AS coalesce(contains(plugin, _extract(resource, '(\w+)\.\w+/')), false);
