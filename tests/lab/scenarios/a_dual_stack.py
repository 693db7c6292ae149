"""An IPv6 Service selects pods that have only IPv4 addresses.

Two faults beside it have nothing to do with that: the pod range has room for two of the three
nodes, and a container crashes at every start.
"""

from tests.lab import dns
from tests.lab.cluster import Lab
from tests.lab.manifests import container, pod_spec, resource, service, web_server, workload

NOTE = "The IPv6 Service of the puzzle game has no endpoints. Its IPv4 twin works."
OPTIONS = {
    "version": "1.18",
    "cluster_cidrs": ("10.244.0.0/23", "fd00:10:244::/56"),
    "pod_families": ("IPv4",),
    "node_ipv6": False,
}
WITH_NODE = False

_CRASH = """\
echo 'INFO starting the score keeper'
echo 'FATAL cannot open /etc/scores/rules.toml: no such file or directory' >&2
exit 1
"""


def plant(lab: Lab) -> None:
    lab.create_namespaces("arcade")
    puzzle = {"app": "puzzle"}
    on_host = pod_spec(web_server("puzzle"), hostNetwork=True)
    lab.apply(
        *dns.manifests(),
        workload("Deployment", "arcade/puzzle", pod_spec(web_server("puzzle")), replicas=2),
        resource("Pod", "arcade/puzzle-on-host", puzzle, spec=on_host),
        service("arcade/puzzle-v4", selector=puzzle, ipFamily="IPv4"),
        service("arcade/puzzle-v6", selector=puzzle, ipFamily="IPv6"),
        workload("Deployment", "arcade/scores", pod_spec(container("scores", _CRASH))),
    )
    lab.wait_until_ready("kube-system", "deployment/coredns")
    lab.wait("the IPv4 Service's endpoints", lambda: len(_addresses(lab, "puzzle-v4")) == 3)
    lab.wait(
        "the endpoints controller to skip a pod",
        lambda: "failed to find a matching endpoint" in _controller_log(lab),
    )

    # These join after the pods are placed, since they could run none.
    lab.add_node("node-2")
    lab.wait("the last pod range to go", lambda: lab.get("node", "node-2")["spec"].get("podCIDR"))
    lab.add_node("node-3")
    lab.wait_for_event("CIDRNotAvailable")

    lab.wait("the crash loop", lambda: _is_backing_off(lab), timeout=150)


def _addresses(lab: Lab, name: str) -> list[str]:
    subsets = lab.get("endpoints", name, "arcade").get("subsets", [])
    return [address["ip"] for subset in subsets for address in subset.get("addresses", [])]


def _controller_log(lab: Lab) -> str:
    return lab.logs("kube-system", f"kube-controller-manager-{lab.node}")


def _is_backing_off(lab: Lab) -> bool:
    return any(
        status["restartCount"] >= 3 and "waiting" in status["state"]
        for pod in lab.pods("arcade")
        for status in pod["status"].get("containerStatuses", [])
    )
