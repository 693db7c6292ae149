"""An init container's image is on the node, in a containerd namespace that the kubelet never reads.

Separately, a pod asks for a projected token from an API server that cannot issue one.
"""

from tests.lab import dns
from tests.lab.cluster import Lab
from tests.lab.manifests import Manifest, container, pod_spec, service, web_server, workload
from tests.lab.settings import REGISTRY

NOTE = (
    "Pods keep pulling the mesh image although it is already there, and the gateway never starts."
)
OPTIONS = {"version": "1.18", "token_request": False}
WITH_NODE = True

_MESH_IMAGE = f"{REGISTRY}/mesh/proxy:2.4.1"
_MESHED_APPS = ("dashboard", "notebooks", "scheduler")


def plant(lab: Lab) -> None:
    lab.load_image(_MESH_IMAGE, namespace="default")
    lab.create_namespaces("pipelines", "mesh")
    lab.apply(
        *dns.manifests(),
        *map(_meshed_app, _MESHED_APPS),
        service("pipelines/dashboard"),
        _gateway(),
        service("mesh/gateway"),
    )
    lab.wait_until_ready("kube-system", "deployment/coredns")
    lab.wait_for_event("FailedMount", "failed to fetch token")
    lab.wait("every pull to fail twice", lambda: _repeated_pull_failures(lab) == len(_MESHED_APPS))


def _meshed_app(name: str) -> Manifest:
    init = container("mesh-init", "true", image=_MESH_IMAGE, imagePullPolicy="IfNotPresent")
    pod = pod_spec(web_server(name), initContainers=[init])
    return workload("Deployment", f"pipelines/{name}", pod)


def _gateway() -> Manifest:
    token = {
        "serviceAccountToken": {"audience": "mesh", "expirationSeconds": 3600, "path": "token"}
    }
    pod = pod_spec(
        web_server("gateway", volumeMounts=[{"name": "mesh-token", "mountPath": "/run/mesh"}]),
        volumes=[{"name": "mesh-token", "projected": {"sources": [token]}}],
    )
    return workload("Deployment", "mesh/gateway", pod)


def _repeated_pull_failures(lab: Lab) -> int:
    return sum(
        event["message"] == "Error: ErrImagePull" and event["count"] >= 2
        for event in lab.get("events", namespace="pipelines")["items"]
    )
