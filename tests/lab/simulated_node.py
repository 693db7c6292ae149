"""Nodes that exist only in the API: a status copied from the real node, and a renewed Lease."""

import copy
import secrets
import uuid

from tests.lab.manifests import Manifest

SIMULATED_LABEL = "lab.invalid/simulated"

_RENEW_LEASE = """
while true; do
    kubectl --kubeconfig /etc/kubernetes/admin.conf --namespace kube-node-lease \
        patch lease "$0" --type merge \
        --patch "{\\"spec\\": {\\"renewTime\\": \\"$(date -u +%FT%T.%6NZ)\\"}}" >/dev/null
    sleep 10
done
"""


def architecture_labels(architecture: str) -> dict[str, str]:
    return {"kubernetes.io/arch": architecture, "beta.kubernetes.io/arch": architecture}


def labels(real_node: Manifest, name: str, architecture: str) -> dict[str, str]:
    inherited = real_node["metadata"]["labels"]
    own = {"kubernetes.io/hostname": name, SIMULATED_LABEL: "true"}
    return {**inherited, **own, **architecture_labels(architecture)}


def status(real_node: Manifest, name: str, architecture: str, address: str) -> Manifest:
    """The real node's status under another identity, so that its wording is a real kubelet's."""
    copied: Manifest = copy.deepcopy(real_node["status"])
    copied["addresses"] = [
        {"type": "InternalIP", "address": address},
        {"type": "Hostname", "address": name},
    ]
    copied["nodeInfo"] |= {
        "architecture": architecture,
        "bootID": str(uuid.uuid4()),
        "machineID": secrets.token_hex(16),
        "systemUUID": str(uuid.uuid4()),
    }
    return copied


def heartbeat_command(name: str) -> list[str]:
    return ["sh", "-c", _RENEW_LEASE, name]
