"""Pods on simulated nodes: each is given an address and the status that a kubelet would report."""

import json
import secrets
from datetime import UTC, datetime
from ipaddress import ip_network
from itertools import count

from tests.lab.cluster import Lab
from tests.lab.manifests import Manifest

_CONDITIONS = ("Initialized", "Ready", "ContainersReady", "PodScheduled")


class SimulatedPods:
    """Does for the simulated nodes what their kubelets and network plugin would."""

    def __init__(self, lab: Lab) -> None:
        self._lab = lab
        # Like the real plugin, it does not hand out an address again soon.
        self._hosts = count(2)

    def start(self, namespace: str, pods: int) -> list[str]:
        """Wait for this many pods to be placed on simulated nodes, and return their new IPs."""
        self._lab.wait("pods on simulated nodes", lambda: len(self._waiting(namespace)) == pods)
        return [self._start(pod) for pod in self._waiting(namespace)]

    def _waiting(self, namespace: str) -> list[Manifest]:
        return [
            pod
            for pod in self._lab.pods(namespace)
            if pod["spec"].get("nodeName") not in (None, self._lab.node)
            and pod["status"]["phase"] == "Pending"
        ]

    def _start(self, pod: Manifest) -> str:
        node = self._lab.get("node", pod["spec"]["nodeName"])
        node_address = node["status"]["addresses"][0]["address"]
        self._lab.run("ip", "route", "replace", node["spec"]["podCIDR"], "via", node_address)

        host = next(self._hosts)
        addresses = [
            str(network[host])
            for network in map(ip_network, node["spec"]["podCIDRs"])
            if f"IPv{network.version}" in self._lab.settings.pod_families
        ]
        running = pod | {"status": pod["status"] | _running(pod, node_address, addresses)}
        url = "/api/v1/namespaces/{namespace}/pods/{name}/status".format_map(pod["metadata"])
        self._lab.kubectl("replace", f"--raw={url}", "--filename=-", input=json.dumps(running))
        return addresses[0]


def _running(pod: Manifest, node_address: str, addresses: list[str]) -> Manifest:
    now = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    return {
        "phase": "Running",
        "startTime": now,
        "hostIP": node_address,
        "podIP": addresses[0],
        "podIPs": [{"ip": address} for address in addresses],
        "conditions": [
            {"type": name, "status": "True", "lastTransitionTime": now} for name in _CONDITIONS
        ],
        "containerStatuses": [
            {
                "name": container["name"],
                "image": container["image"],
                "containerID": f"containerd://{secrets.token_hex(32)}",
                "ready": True,
                "started": True,
                "restartCount": 0,
                "state": {"running": {"startedAt": now}},
            }
            for container in pod["spec"]["containers"]
        ],
    }
