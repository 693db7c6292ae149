"""What OpenYurt keeps in the cluster for its hubs: node pools, their settings and their rights."""

from tests.lab.manifests import Manifest, resource

EDGE_LABEL = "openyurt.io/is-edge-worker"
CLOUD_LABELS = {EDGE_LABEL: "false"}
POOL_DEFINITION = "nodepools.apps.openyurt.io"

_GROUP = "apps.openyurt.io"
_POOL_VERSIONS = {"1.5": ["v1beta1"], "1.7": ["v1beta1", "v1beta2"]}


def manifests(release: str) -> list[Manifest]:
    labels = {"openyurt.io/configmap-name": "yurt-hub-cfg"}
    return [
        _pool_definition(_POOL_VERSIONS[release]),
        resource("ConfigMap", "kube-system/yurt-hub-cfg", labels, data={"cache_agents": ""}),
        *_hub_rights(),
    ]


def edge_labels(pool: str) -> dict[str, str]:
    return {EDGE_LABEL: "true", f"{_GROUP}/nodepool": pool}


def pool(name: str, *nodes: str) -> Manifest:
    """A NodePool. The lab has no yurt-manager, so the status that it would write is given."""
    return resource(
        "NodePool",
        name,
        apiVersion=f"{_GROUP}/v1beta1",
        spec={"type": "Edge"},
        status={"nodes": list(nodes), "readyNodeNum": len(nodes), "unreadyNodeNum": 0},
    )


def with_topology(service: Manifest, key: str) -> Manifest:
    """The Service, marked so that each hub hides the endpoints that are far from its node."""
    annotations = {"openyurt.io/topologyKeys": key}
    return service | {"metadata": service["metadata"] | {"annotations": annotations}}


def _pool_definition(versions: list[str]) -> Manifest:
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    spec = {
        "group": _GROUP,
        "names": {"kind": "NodePool", "plural": "nodepools"},
        "scope": "Cluster",
        "versions": [
            {"name": name, "served": True, "storage": name == versions[-1], "schema": schema}
            for name in versions
        ],
    }
    return resource("CustomResourceDefinition", POOL_DEFINITION, spec=spec)


def _hub_rights() -> list[Manifest]:
    """A hub logs in as its node, and reads more than a kubelet may."""
    readable = {
        "": ["configmaps", "endpoints", "events"],
        _GROUP: ["nodepools"],
        "discovery.k8s.io": ["endpointslices"],
    }
    rules = [
        {"apiGroups": [group], "resources": resources, "verbs": ["get", "list", "watch"]}
        for group, resources in readable.items()
    ]
    return [
        resource("ClusterRole", "yurt-hub", rules=rules),
        resource(
            "ClusterRoleBinding",
            "yurt-hub",
            roleRef={"kind": "ClusterRole", "name": "yurt-hub"},
            subjects=[{"kind": "Group", "name": "system:nodes"}],
        ),
    ]
