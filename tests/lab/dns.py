"""A stand-in for the cluster's DNS: it has the usual names and ports, and answers nothing."""

from typing import Any

from tests.lab.manifests import Manifest, container, pod_spec, resource, workload
from tests.lab.settings import DNS_SERVICE_IP

_LABELS = {"k8s-app": "kube-dns"}
_PORTS = {"dns": "UDP", "dns-tcp": "TCP"}


def manifests(**pod_fields: Any) -> list[Manifest]:
    account = resource("ServiceAccount", "kube-system/coredns")
    return [account, deployment("coredns", **pod_fields), service()]


def deployment(name: str, replicas: int = 2, **pod_fields: Any) -> Manifest:
    """A Deployment that runs as the ServiceAccount of the same name."""
    ports = [{"name": n, "containerPort": 53, "protocol": p} for n, p in _PORTS.items()]
    server = container(name, "echo '[INFO] serving cluster.local'; sleep infinity", ports=ports)
    pod = pod_spec(
        server,
        dnsPolicy="Default",
        priorityClassName="system-cluster-critical",
        serviceAccountName=name,
        **pod_fields,
    )
    return workload("Deployment", f"kube-system/{name}", pod, _LABELS, replicas=replicas)


def service() -> Manifest:
    ports = [{"name": name, "port": 53, "protocol": protocol} for name, protocol in _PORTS.items()]
    spec = {"clusterIP": DNS_SERVICE_IP, "ports": ports, "selector": _LABELS}
    return resource("Service", "kube-system/kube-dns", _LABELS, spec=spec)
