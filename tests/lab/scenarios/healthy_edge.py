"""A connected edge node with nothing wrong, whose hub hides distant endpoints by design.

Needs a yurthub 1.5, whose path is in KUBECORONER_LAB_YURTHUB_1_5.
"""

from functools import partial

from tests.lab import dns, kube_proxy, openyurt, yurthub
from tests.lab.cluster import Lab
from tests.lab.manifests import pod_spec, service, web_server, workload
from tests.lab.simulated_pod import SimulatedPods

NOTE = "A routine capture of an edge node; nobody has complained."
OPTIONS = {"version": "1.34", "yurthub": "1.5"}
WITH_NODE = True

# Each of these runs on all three edge nodes.
_TOPOLOGIES = {"prices": "kubernetes.io/hostname", "till": "openyurt.io/nodepool"}
_ROUTED_ENDPOINTS = {"store/prices": 1, "store/till": 2, "kube-system/kube-dns": 2}


def plant(lab: Lab) -> None:
    lab.add_node("node-2", labels=openyurt.edge_labels("harbour"))
    lab.add_node("node-3", labels=openyurt.edge_labels("airport"))
    lab.add_node("node-4", labels=openyurt.CLOUD_LABELS)
    yurthub.join(lab, "harbour", peers=("node-2",))
    lab.apply(openyurt.pool("airport", "node-3"))

    lab.create_namespaces("store")
    lab.apply(*dns.manifests(nodeSelector=openyurt.CLOUD_LABELS))
    for name, key in _TOPOLOGIES.items():
        pod = pod_spec(web_server(name), nodeSelector={openyurt.EDGE_LABEL: "true"})
        lab.apply(
            openyurt.with_topology(service(f"store/{name}"), key),
            workload("DaemonSet", f"store/{name}", pod),
        )

    elsewhere = SimulatedPods(lab)
    elsewhere.start("kube-system", pods=2)
    elsewhere.start("store", pods=4)
    lab.wait_until_ready("store", *(f"daemonset/{name}" for name in _TOPOLOGIES))
    for name, endpoints in _ROUTED_ENDPOINTS.items():
        lab.wait(f"rules for {name}", partial(_routes_to, lab, name, endpoints))


def _routes_to(lab: Lab, name: str, endpoints: int) -> bool:
    return len(kube_proxy.destinations(lab, name)) == endpoints
