-- Objects are passed around as references: a struct of api_group, kind, namespace and name.

-- A reference to any object. A cluster-scoped object has the namespace ''.
CREATE MACRO object_ref(api_group, kind, namespace, name) AS {
    'api_group': api_group::VARCHAR,
    'kind': kind::VARCHAR,
    'namespace': coalesce(namespace::VARCHAR, ''),
    'name': name::VARCHAR
};

-- A reference to a pod.
CREATE MACRO pod_ref(namespace, name) AS object_ref('', 'Pod', namespace, name);

-- A reference to a node.
CREATE MACRO node_ref(name) AS object_ref('', 'Node', '', name);

-- A reference to a Service.
CREATE MACRO service_ref(namespace, name) AS object_ref('', 'Service', namespace, name);

-- A subject that is no API object, such as an `Image` or a `Component`.
CREATE MACRO thing_ref(kind, name) AS object_ref('', kind, '', name);

CREATE MACRO _group_of(api_version) AS regexp_extract(coalesce(api_version, ''), '^(.*)/', 1);

CREATE MACRO _owner_ref(owner, owned_namespace) AS
CASE WHEN owner IS NOT NULL THEN
    object_ref(
        _group_of(owner.apiVersion),
        owner.kind,
        CASE WHEN owner.kind != 'Node' THEN owned_namespace END,
        owner.name
    )
END;

CREATE MACRO _controller_ref(metadata, namespace) AS
_owner_ref([o FOR o IN metadata.ownerReferences IF o.controller][1], namespace);

-- The Deployment whose ReplicaSet has this name, for a pod with these labels.
CREATE MACRO _deployment_of(replica_set, labels) AS
object_ref('apps', 'Deployment', (replica_set).namespace, replace((replica_set).name, '-' || labels['pod-template-hash'], ''));
