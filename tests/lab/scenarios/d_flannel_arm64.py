"""The flannel DaemonSet requires amd64 in a cluster of arm64 nodes, so there is no pod network."""

from dataclasses import replace

from tests.lab import dns, simulated_node
from tests.lab.cluster import Lab
from tests.lab.manifests import (
    Manifest,
    container,
    host_paths,
    node_affinity,
    pod_spec,
    resource,
    service,
    web_server,
    workload,
)
from tests.lab.settings import REGISTRY

NOTE = "The installer waits for flannel until it gives up. There is no flannel pod and no event."
OPTIONS = {"version": "1.34", "pod_families": ()}
WITH_NODE = False

_FLANNEL_IMAGE = f"{REGISTRY}/flannel:v0.26.1"


def plant(lab: Lab) -> None:
    lab.load_image(_FLANNEL_IMAGE)
    _disguise_real_node(lab, "arm64")
    lab.add_node("node-2", "arm64")
    lab.add_node("node-3", "arm64")

    lab.apply(
        resource("ServiceAccount", "kube-system/flannel"),
        _flannel(),
        *dns.manifests(),
        workload("Deployment", "default/portal", pod_spec(web_server("portal")), replicas=2),
        service("default/portal"),
    )
    lab.wait_for_event("FailedScheduling", "0/3 nodes")
    lab.wait("the four pods to be turned away", lambda: _unschedulable_pods(lab) == 4)


def _disguise_real_node(lab: Lab, architecture: str) -> None:
    """Change the node's architecture, and keep the real kubelet for its Lease and its logs."""

    def settled_status() -> Manifest | None:
        status: Manifest = lab.get("node", lab.node)["status"]
        only_network = _ready_message(status).startswith("container runtime network not ready")
        return status if only_network and _FLANNEL_IMAGE in str(status["images"]) else None

    def is_disguised() -> bool:
        return bool(lab.get("node", lab.node)["status"]["nodeInfo"]["architecture"] == architecture)

    status = lab.wait("the kubelet to miss only the network plugin", settled_status)
    status["nodeInfo"]["architecture"] = architecture

    # Every status report undoes the disguise, so let the kubelet make just one more.
    lab.stop("kubelet")
    lab.set_node_status(lab.node, status)
    lab.settings = replace(lab.settings, kubelet_config={"nodeStatusUpdateFrequency": "24h"})
    lab.start("kubelet")
    lab.wait("the kubelet's last report", lambda: not is_disguised())

    lab.set_node_status(lab.node, status)
    labels = simulated_node.architecture_labels(architecture)
    lab.patch("node", lab.node, {"metadata": {"labels": labels}})


def _flannel() -> Manifest:
    volumes, mounts = host_paths("/etc/cni/net.d", "/run/flannel", read_only=False)
    pod = pod_spec(
        container("kube-flannel", image=_FLANNEL_IMAGE, volumeMounts=mounts),
        affinity=node_affinity(
            {"key": "kubernetes.io/os", "operator": "In", "values": ["linux"]},
            {"key": "beta.kubernetes.io/arch", "operator": "In", "values": ["amd64"]},
        ),
        hostNetwork=True,
        priorityClassName="system-node-critical",
        serviceAccountName="flannel",
        tolerations=[{"operator": "Exists", "effect": "NoSchedule"}],
        volumes=volumes,
    )
    labels = {"app": "flannel", "tier": "node"}
    return workload("DaemonSet", "kube-system/kube-flannel-ds", pod, labels)


def _ready_message(node_status: Manifest) -> str:
    return str(next(c["message"] for c in node_status["conditions"] if c["type"] == "Ready"))


def _unschedulable_pods(lab: Lab) -> int:
    conditions = (c for pod in lab.pods() for c in pod["status"].get("conditions", []))
    return sum(condition.get("reason") == "Unschedulable" for condition in conditions)
