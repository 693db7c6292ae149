-- Nodes, parsed once.
CREATE TABLE _nodes AS
WITH parsed AS (
    SELECT
        ref,
        name,
        uid,
        unnest(from_json(json, {
            'metadata': _metadata_shape(),
            'spec': {
                'podCIDR': 'VARCHAR',
                'podCIDRs': ['VARCHAR'],
                'providerID': 'VARCHAR',
                'unschedulable': 'BOOLEAN',
                'taints': [{'key': 'VARCHAR', 'value': 'VARCHAR', 'effect': 'VARCHAR'}]
            },
            'status': {
                'conditions': _conditions_shape(),
                'addresses': [{'type': 'VARCHAR', 'address': 'VARCHAR'}],
                'images': [{'names': ['VARCHAR']}],
                'allocatable': 'MAP(VARCHAR, VARCHAR)',
                'nodeInfo': 'MAP(VARCHAR, VARCHAR)'
            }
        }::JSON))
    FROM objects
    WHERE api_group = '' AND kind = 'Node'
)

SELECT
    ref,
    name,
    uid,
    coalesce(metadata.labels, MAP {}) AS labels,
    metadata.annotations,
    metadata.creationTimestamp AS created,
    map_concat(labels, MAP {'metadata.name': name}) AS facts,
    coalesce(nullif(status.nodeInfo['architecture'], ''), labels['kubernetes.io/arch'])
        AS architecture,
    status.nodeInfo['osImage'] AS os,
    status.nodeInfo['kernelVersion'] AS kernel,
    status.nodeInfo['kubeletVersion'] AS kubelet_version,
    status.nodeInfo['containerRuntimeVersion'] AS runtime,
    spec.providerID AS provider_id,
    status.allocatable,
    status.conditions,
    _condition(status.conditions, 'Ready') AS readiness,
    coalesce((readiness).status = 'True', false) AS ready,
    coalesce(spec.unschedulable, false) AS cordoned,
    coalesce(spec.taints, []) AS taints,
    coalesce([a.address FOR a IN status.addresses IF a.type LIKE '%IP'], []) AS addresses,
    coalesce(spec.podCIDRs, [c FOR c IN [spec.podCIDR] IF c != '']) AS pod_cidrs,
    flatten([image.names FOR image IN status.images]) AS images
FROM parsed;
