"""A real yurthub between the API server and the real node's kubelet and kube-proxy.

It needs a lab with the `yurthub` setting. The hub's own addresses are its defaults, which exist
only in the lab's network namespace.
"""

import json
import shutil
from datetime import UTC, datetime, timedelta

import yaml

from tests.lab import openyurt, programs
from tests.lab.cluster import Lab
from tests.lab.settings import NODE, NODE_IPV4, SERVER, UPLINK_IPV4

CACHE = "/etc/kubernetes/cache"

_PROGRAM = "/usr/local/bin/yurthub"
_BOOTSTRAP_FILE = "/var/lib/yurthub/bootstrap-hub.conf"
_KUBELET_KUBECONFIG = "/etc/kubernetes/kubelet.conf"
_PROXY = "http://127.0.0.1:10261"
_METRICS = "http://127.0.0.1:10267/metrics"
_UPLINK = SERVER.replace(NODE_IPV4, UPLINK_IPV4)
# Only the hub knows the API server by this address, so only the hub depends on this route.
_UPLINK_ROUTE = ("local", UPLINK_IPV4, "dev", "lo", "src", NODE_IPV4)
_INTERFACE = "yurthub-dummy0"

# The releases that run here. 1.6 does not: it refuses the field selector with which the lab's
# kubelet lists Services, and then no container starts.
_RELEASE_FLAGS = {"1.5": [], "1.7": [f"--node-ip={NODE_IPV4}"]}


def join(lab: Lab, pool: str, peers: tuple[str, ...] = ()) -> None:
    """Make the real node an autonomous edge node, in a pool with these other nodes."""
    release = lab.settings.yurthub
    assert release, "this lab was started without the yurthub setting"
    lab.apply(*openyurt.manifests(release))
    lab.kubectl("wait", "--for=condition=Established", f"crd/{openyurt.POOL_DEFINITION}")
    lab.apply(openyurt.pool(pool, NODE, *peers))
    metadata = {
        "labels": openyurt.edge_labels(pool),
        "annotations": {"node.beta.openyurt.io/autonomy": "true"},
    }
    lab.patch("node", NODE, {"metadata": metadata})

    _start_hub(lab, release, pool)
    _redirect_kubelet(lab)
    _redirect_kube_proxy(lab)


def cut_off(lab: Lab) -> None:
    """Sever the hub's path to the API server, and return when the hub has noticed."""
    lab.run("ip", "route", "delete", *_UPLINK_ROUTE)
    unhealthy = f'node_yurthub_server_healthy_status{{server="{_UPLINK}"}} 0'
    lab.wait("the hub to miss the API server", lambda: unhealthy in metrics(lab), timeout=150)


def metrics(lab: Lab) -> str:
    return lab.run("busybox", "wget", "-qO-", _METRICS).stdout


def heartbeat_age(lab: Lab) -> timedelta:
    """How long ago the hub last renewed the node's Lease, by the copy in its cache."""
    lease = lab.path(f"{CACHE}/kubelet/leases.v1.coordination.k8s.io/kube-node-lease/{NODE}")
    renewed = json.loads(lease.read_text())["spec"]["renewTime"]
    return datetime.now(UTC) - datetime.fromisoformat(renewed)


def _start_hub(lab: Lab, release: str, pool: str) -> None:
    shutil.copy(programs.yurthub(release), lab.path(_PROGRAM))
    lab.write(_BOOTSTRAP_FILE, lab.path(_KUBELET_KUBECONFIG).read_text().replace(SERVER, _UPLINK))
    lab.run("ip", "route", "add", *_UPLINK_ROUTE)
    # Not every kernel has dummy interfaces. The hub adopts any link of this name.
    lab.run("ip", "link", "add", _INTERFACE, "type", "bridge")
    lab.spawn(
        "yurthub",
        _PROGRAM,
        f"--bootstrap-file={_BOOTSTRAP_FILE}",
        f"--dummy-if-name={_INTERFACE}",
        f"--node-name={NODE}",
        f"--nodepool-name={pool}",
        f"--server-addr={_UPLINK}",
        "--v=2",
        "--working-mode=edge",
        *_RELEASE_FLAGS[release],
    )

    def serving() -> str:
        _approve_certificates(lab)
        return metrics(lab)

    lab.wait("the hub to get its certificates", serving)


def _approve_certificates(lab: Lab) -> None:
    """Stand in for yurt-manager, which approves a hub's client and serving certificates."""
    for request in lab.get("certificatesigningrequests")["items"]:
        if not request["status"]:
            lab.kubectl("certificate", "approve", request["metadata"]["name"])


def _redirect_kubelet(lab: Lab) -> None:
    config = {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": "hub", "cluster": {"server": _PROXY}}],
        "contexts": [{"name": "hub", "context": {"cluster": "hub"}}],
        "current-context": "hub",
    }
    lab.stop("kubelet")
    lab.write(_KUBELET_KUBECONFIG, yaml.safe_dump(config))
    lab.start("kubelet")
    lab.wait("the kubelet's pods in the cache", lab.path(f"{CACHE}/kubelet/pods.v1.core").exists)


def _redirect_kube_proxy(lab: Lab) -> None:
    """A new pod is enough: the hub's filters rewrite its settings and its environment."""
    lab.kubectl("delete", "pods", "--namespace=kube-system", "--selector=k8s-app=kube-proxy")
    lab.wait("kube-proxy to use the hub", lambda: 'client="kube-proxy' in metrics(lab))
    lab.wait_until_ready("kube-system", "daemonset/kube-proxy")
