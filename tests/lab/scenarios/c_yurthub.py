"""The DNS pods are replaced while an edge node is cut off, so it still routes to the old ones.

Needs a yurthub 1.5, whose path is in KUBECORONER_LAB_YURTHUB_1_5.
"""

from datetime import timedelta

from tests.lab import dns, kube_proxy, openyurt, yurthub
from tests.lab.cluster import Lab, is_ready
from tests.lab.manifests import pod_spec, service, web_server, workload
from tests.lab.simulated_pod import SimulatedPods

NOTE = "DNS fails on one edge node only. Its EndpointSlice requests seem never to be released."
OPTIONS = {"version": "1.34", "yurthub": "1.5"}
WITH_NODE = True

_POOL = "harbour"
_OUTAGE = timedelta(seconds=100)


def plant(lab: Lab) -> None:
    for name in ("node-2", "node-3"):
        lab.add_node(name, labels=openyurt.CLOUD_LABELS)
    yurthub.join(lab, _POOL)

    lab.create_namespaces("store")
    till = pod_spec(web_server("till"), nodeSelector=openyurt.edge_labels(_POOL))
    lab.apply(
        *dns.manifests(nodeSelector=openyurt.CLOUD_LABELS),
        workload("Deployment", "store/till", till),
        service("store/till"),
    )
    cloud = SimulatedPods(lab)
    old = set(cloud.start("kube-system", pods=2))
    lab.wait("rules for DNS", lambda: kube_proxy.destinations(lab, "kube-system/kube-dns") == old)
    lab.wait("rules for the till", lambda: kube_proxy.destinations(lab, "store/till"))

    yurthub.cut_off(lab)
    # Forced, since no kubelet will confirm that they have stopped.
    lab.kubectl(
        "delete", "pods", "--namespace=kube-system", "--selector=k8s-app=kube-dns", "--force"
    )
    cloud.start("kube-system", pods=2)
    lab.wait_until_ready("kube-system", "deployment/coredns")

    lab.wait("the node to be given up", lambda: not is_ready(lab.get("node", lab.node)))
    lab.wait("the cache to age", lambda: yurthub.heartbeat_age(lab) > _OUTAGE, timeout=120)
