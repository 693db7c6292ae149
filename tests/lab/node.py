"""The real node: its identity, and the settings of containerd, the kubelet and the pod network."""

import json
import secrets
from ipaddress import ip_network

import yaml

from tests.lab.images import PAUSE
from tests.lab.programs import CNI_PLUGINS
from tests.lab.sandbox import Sandbox
from tests.lab.settings import DNS_SERVICE_IP, NODE, NODE_IPV4, NODE_IPV6, SERVICE_CIDRS, Settings

STATIC_PODS = "/etc/kubernetes/manifests"

_KUBELET_CONFIG = "/var/lib/kubelet/config.yaml"
_CONTAINERD_CONFIG = f"""\
version = 2

[plugins."io.containerd.internal.v1.opt"]
  path = "/var/lib/containerd/opt"

[plugins."io.containerd.grpc.v1.cri"]
  disable_apparmor = true
  disable_hugetlb_controller = true
  restrict_oom_score_adj = true
  sandbox_image = "{PAUSE}"

[plugins."io.containerd.grpc.v1.cri".cni]
  bin_dir = "{CNI_PLUGINS}"
  conf_dir = "/etc/cni/net.d"
"""


def configure(sandbox: Sandbox, settings: Settings) -> None:
    sandbox.run("hostname", NODE)
    sandbox.run("ip", "address", "add", f"{NODE_IPV4}/24", "dev", "eth0")
    if settings.node_ipv6:
        sandbox.run("ip", "address", "add", f"{NODE_IPV6}/64", "dev", "eth0", "nodad")
    # The blackhole route would refuse a Service address before kube-proxy's rules saw it.
    for cidr in SERVICE_CIDRS:
        sandbox.run("ip", "route", "add", cidr, "dev", "eth0")

    sandbox.write("/etc/hostname", f"{NODE}\n")
    sandbox.write("/etc/hosts", f"127.0.0.1 localhost\n::1 localhost\n{NODE_IPV4} {NODE}\n")
    sandbox.write("/etc/machine-id", f"{secrets.token_hex(16)}\n")
    sandbox.write("/etc/containerd/config.toml", _CONTAINERD_CONFIG)
    sandbox.path(STATIC_PODS).mkdir()


def start_kubelet(sandbox: Sandbox, settings: Settings) -> None:
    sandbox.write(_KUBELET_CONFIG, yaml.safe_dump(_kubelet_config(settings)))
    dual_stack = settings.node_ipv6 and not settings.legacy
    command = [
        "kubelet",
        f"--config={_KUBELET_CONFIG}",
        "--kubeconfig=/etc/kubernetes/kubelet.conf",
        "--container-runtime-endpoint=unix:///run/containerd/containerd.sock",
        f"--node-ip={NODE_IPV4},{NODE_IPV6}" if dual_stack else f"--node-ip={NODE_IPV4}",
        *(["--container-runtime=remote"] if settings.legacy else []),
    ]
    sandbox.spawn("kubelet", *command)


def install_network_plugin(sandbox: Sandbox, settings: Settings, pod_cidrs: list[str]) -> None:
    networks = [
        network
        for network in map(ip_network, pod_cidrs)
        if f"IPv{network.version}" in settings.pod_families
    ]
    bridge = {
        "type": "bridge",
        "bridge": "cni0",
        "isDefaultGateway": True,
        "hairpinMode": True,
        "ipam": {"type": "host-local", "ranges": [[{"subnet": str(n)}] for n in networks]},
    }
    config = {"cniVersion": "0.4.0", "name": "lab", "plugins": [bridge]}
    sandbox.write("/etc/cni/net.d/10-bridge.conflist", json.dumps(config, indent=2))


def _kubelet_config(settings: Settings) -> dict[str, object]:
    return {
        "apiVersion": "kubelet.config.k8s.io/v1beta1",
        "kind": "KubeletConfiguration",
        "authentication": {"x509": {"clientCAFile": "/etc/kubernetes/pki/ca.crt"}},
        "clusterDNS": [DNS_SERVICE_IP],
        "clusterDomain": "cluster.local",
        "featureGates": settings.feature_gates,
        "staticPodPath": STATIC_PODS,
        # The node is a guest on this machine: it neither manages nor minds its resources.
        "cgroupDriver": "cgroupfs",
        "cgroupsPerQOS": False,
        "enforceNodeAllocatable": [],
        "evictionHard": {"memory.available": "10Mi", "nodefs.available": "10Mi"},
        "failSwapOn": False,
        "imageGCHighThresholdPercent": 100,
        "oomScoreAdj": 0,
        # Tests should not wait for the defaults.
        "kubeAPIBurst": 100,
        "kubeAPIQPS": 50,
        "nodeStatusUpdateFrequency": "2s",
        "syncFrequency": "5s",
        **settings.kubelet_config,
    }
