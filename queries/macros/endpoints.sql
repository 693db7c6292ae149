-- EndpointSlices and Endpoints, read into one shape: groups of addresses that share their ports.

CREATE MACRO _ports_shape() AS [{'name': 'VARCHAR', 'port': 'INTEGER', 'protocol': 'VARCHAR'}];

CREATE MACRO _target_shape() AS {'kind': 'VARCHAR', 'name': 'VARCHAR'};

CREATE MACRO _backend(address, ready, target, node) AS {
    'address': address,
    'ready': ready,
    'pod': CASE WHEN target.kind = 'Pod' THEN target.name END,
    'node': node
};

CREATE MACRO _slice_groups(document) AS [
    {
        'ports': slice.ports,
        'backends': [
            _backend(
                e.addresses[1],
                coalesce(e.conditions.ready, true),
                e.targetRef,
                coalesce(e.nodeName, e.topology['kubernetes.io/hostname'])
            )
            FOR e IN slice.endpoints
        ]
    }
    FOR slice IN [from_json(document, {
        'ports': _ports_shape(),
        'endpoints': [{
            'addresses': ['VARCHAR'],
            'conditions': {'ready': 'BOOLEAN'},
            'targetRef': _target_shape(),
            'nodeName': 'VARCHAR',
            'topology': 'MAP(VARCHAR, VARCHAR)'
        }]
    }::JSON)]
];

CREATE MACRO _addresses_shape() AS
[{'ip': 'VARCHAR', 'targetRef': _target_shape(), 'nodeName': 'VARCHAR'}];

CREATE MACRO _subset_groups(document) AS [
    {
        'ports': subset.ports,
        'backends': list_concat(
            [_backend(a.ip, true, a.targetRef, a.nodeName) FOR a IN subset.addresses],
            [_backend(a.ip, false, a.targetRef, a.nodeName) FOR a IN subset.notReadyAddresses]
        )
    }
    FOR subset IN from_json(document, {'subsets': [{
        'ports': _ports_shape(),
        'addresses': _addresses_shape(),
        'notReadyAddresses': _addresses_shape()
    }]}::JSON).subsets
];

CREATE MACRO _endpoint_groups(kind, document) AS
CASE WHEN kind = 'EndpointSlice' THEN _slice_groups(document) ELSE _subset_groups(document) END;

CREATE MACRO _service_of_endpoints(kind, name, document) AS
CASE
    WHEN kind = 'Endpoints' THEN name
    ELSE document ->> '$.metadata.labels."kubernetes.io/service-name"'
END;
