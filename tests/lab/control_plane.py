"""The control plane as kubeadm lays it out: static pods, whose flags and logs the API shows."""

from tests.lab.manifests import Manifest, container, host_paths, pod_spec, resource
from tests.lab.settings import NODE_IPV4, SERVICE_CIDRS, Settings

COMPONENTS = ("etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler")

_PKI = "/etc/kubernetes/pki"
_ETCD = "http://127.0.0.1:2379"


def static_pod(component: str, settings: Settings) -> Manifest:
    flags = {**_FLAGS[component](settings), **settings.flags.get(component, {})}
    volumes, mounts = host_paths("/usr", "/etc/kubernetes")
    if component == "etcd":
        data_volumes, data_mounts = host_paths("/var/lib/etcd", read_only=False)
        volumes, mounts = volumes + data_volumes, mounts + data_mounts
    program = container(
        component,
        image=settings.image(component),
        command=[component, *(f"--{name}={value}" for name, value in sorted(flags.items()))],
        volumeMounts=mounts,
    )
    return resource(
        "Pod",
        f"kube-system/{component}",
        {"component": component, "tier": "control-plane"},
        spec=pod_spec(
            program, hostNetwork=True, priorityClassName="system-node-critical", volumes=volumes
        ),
    )


def _etcd(settings: Settings) -> dict[str, str]:
    return {
        "advertise-client-urls": _ETCD,
        "data-dir": "/var/lib/etcd",
        "listen-client-urls": _ETCD,
        "listen-peer-urls": "http://127.0.0.1:2380",
        "logger": "zap",
    }


def _api_server(settings: Settings) -> dict[str, str]:
    flags = {
        "advertise-address": NODE_IPV4,
        "allow-privileged": "true",
        "authorization-mode": "Node,RBAC",
        "client-ca-file": f"{_PKI}/ca.crt",
        "enable-admission-plugins": "NodeRestriction",
        "etcd-servers": _ETCD,
        "kubelet-client-certificate": f"{_PKI}/apiserver-kubelet-client.crt",
        "kubelet-client-key": f"{_PKI}/apiserver-kubelet-client.key",
        "kubelet-preferred-address-types": "InternalIP",
        "secure-port": "6443",
        "service-account-key-file": f"{_PKI}/sa.pub",
        "service-cluster-ip-range": ",".join(SERVICE_CIDRS),
        "tls-cert-file": f"{_PKI}/apiserver.crt",
        "tls-private-key-file": f"{_PKI}/apiserver.key",
        "token-auth-file": f"{_PKI}/tokens.csv",
    }
    if settings.token_request:
        flags["service-account-issuer"] = "https://kubernetes.default.svc.cluster.local"
        flags["service-account-signing-key-file"] = f"{_PKI}/sa.key"
    if settings.legacy:
        flags["insecure-port"] = "0"
    else:
        # The estimate needs a newer etcd than the lab's, and fills the log with timeouts.
        flags["feature-gates"] = "SizeBasedListCostEstimate=false"
    return flags | _feature_gates(settings)


def _controller_manager(settings: Settings) -> dict[str, str]:
    flags = {
        "allocate-node-cidrs": "true",
        "bind-address": "127.0.0.1",
        "cluster-cidr": ",".join(settings.cluster_cidrs),
        "cluster-name": "lab",
        # The default is under /usr, which is read-only here.
        "flex-volume-plugin-dir": "/var/lib/volume-plugins",
        "kube-api-burst": "300",
        "kube-api-qps": "200",
        "kubeconfig": "/etc/kubernetes/controller-manager.conf",
        "node-cidr-mask-size-ipv4": "24",
        "node-cidr-mask-size-ipv6": "64",
        "root-ca-file": f"{_PKI}/ca.crt",
        "service-account-private-key-file": f"{_PKI}/sa.key",
        "service-cluster-ip-range": ",".join(SERVICE_CIDRS),
        "use-service-account-credentials": "true",
        # Why a pod is left out of a Service's endpoints is logged from this level on.
        "v": "2",
    }
    if settings.yurthub:  # it asks the cluster for its certificates
        flags["cluster-signing-cert-file"] = f"{_PKI}/ca.crt"
        flags["cluster-signing-key-file"] = f"{_PKI}/ca.key"
    return flags | _feature_gates(settings)


def _scheduler(settings: Settings) -> dict[str, str]:
    return {"bind-address": "127.0.0.1", "kubeconfig": "/etc/kubernetes/scheduler.conf"}


def _feature_gates(settings: Settings) -> dict[str, str]:
    gates = ",".join(f"{name}={str(on).lower()}" for name, on in settings.feature_gates.items())
    return {"feature-gates": gates} if gates else {}


_FLAGS = {
    "etcd": _etcd,
    "kube-apiserver": _api_server,
    "kube-controller-manager": _controller_manager,
    "kube-scheduler": _scheduler,
}
