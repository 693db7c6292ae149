"""kube-proxy as kubeadm deploys it: a DaemonSet that reads its settings from a ConfigMap."""

import re

import yaml

from tests.lab.manifests import (
    Manifest,
    container,
    host_paths,
    node_affinity,
    pod_spec,
    resource,
    workload,
)
from tests.lab.sandbox import Sandbox
from tests.lab.settings import SERVER, Settings
from tests.lab.simulated_node import SIMULATED_LABEL

_PATH = "kube-system/kube-proxy"
_CONFIG_FOLDER = "/var/lib/kube-proxy"
_ACCOUNT_FOLDER = "/var/run/secrets/kubernetes.io/serviceaccount"


def manifests(settings: Settings) -> list[Manifest]:
    files = {"config.conf": _config(settings), "kubeconfig.conf": _kubeconfig()}
    return [
        resource("ServiceAccount", _PATH),
        resource(
            "ClusterRoleBinding",
            "kubeadm:node-proxier",
            roleRef={"kind": "ClusterRole", "name": "system:node-proxier"},
            subjects=[{"kind": "ServiceAccount", "namespace": "kube-system", "name": "kube-proxy"}],
        ),
        resource("ConfigMap", _PATH, data={k: yaml.safe_dump(v) for k, v in files.items()}),
        workload("DaemonSet", _PATH, _pod(settings), {"k8s-app": "kube-proxy"}),
    ]


def destinations(sandbox: Sandbox, service: str) -> set[str]:
    """The IPv4 addresses to which the node's rules send the Service NAMESPACE/NAME."""
    rules = sandbox.run("iptables-save", "--table=nat").stdout
    return set(re.findall(rf'"{re.escape(service)}[:"].* --to-destination ([\d.]+)', rules))


def _pod(settings: Settings) -> Manifest:
    volumes, mounts = host_paths("/usr", "/etc/alternatives")
    program = container(
        "kube-proxy",
        image=settings.image("kube-proxy"),
        command=[
            "kube-proxy",
            f"--config={_CONFIG_FOLDER}/config.conf",
            "--hostname-override=$(NODE_NAME)",
        ],
        env=[{"name": "NODE_NAME", "valueFrom": {"fieldRef": {"fieldPath": "spec.nodeName"}}}],
        securityContext={"privileged": True},
        volumeMounts=[*mounts, {"name": "kube-proxy", "mountPath": _CONFIG_FOLDER}],
    )
    return pod_spec(
        program,
        # A pod on a node without a kubelet would stay Pending, and look like a fault.
        affinity=node_affinity({"key": SIMULATED_LABEL, "operator": "DoesNotExist"}),
        hostNetwork=True,
        priorityClassName="system-node-critical",
        serviceAccountName="kube-proxy",
        tolerations=[{"operator": "Exists"}],
        volumes=[*volumes, {"name": "kube-proxy", "configMap": {"name": "kube-proxy"}}],
    )


def _config(settings: Settings) -> Manifest:
    return {
        "apiVersion": "kubeproxy.config.k8s.io/v1alpha1",
        "kind": "KubeProxyConfiguration",
        "clientConnection": {"kubeconfig": f"{_CONFIG_FOLDER}/kubeconfig.conf"},
        "clusterCIDR": ",".join(settings.cluster_cidrs),
        # Zero leaves the machine's connection tracking as it is.
        "conntrack": {"maxPerCore": 0, "tcpCloseWaitTimeout": "0s", "tcpEstablishedTimeout": "0s"},
        "featureGates": settings.feature_gates,
        "mode": "iptables",
        "oomScoreAdj": 0,
    }


def _kubeconfig() -> Manifest:
    cluster = {"server": SERVER, "certificate-authority": f"{_ACCOUNT_FOLDER}/ca.crt"}
    return {
        "apiVersion": "v1",
        "kind": "Config",
        "clusters": [{"name": "default", "cluster": cluster}],
        "users": [{"name": "default", "user": {"tokenFile": f"{_ACCOUNT_FOLDER}/token"}}],
        "contexts": [{"name": "default", "context": {"cluster": "default", "user": "default"}}],
        "current-context": "default",
    }
