"""Short ways to write the Kubernetes objects that the lab and its scenarios need."""

from typing import Any

from tests.lab.images import BUSYBOX

Manifest = dict[str, Any]

_API_VERSIONS = {
    "ClusterRole": "rbac.authorization.k8s.io/v1",
    "ClusterRoleBinding": "rbac.authorization.k8s.io/v1",
    "CronJob": "batch/v1",
    "CustomResourceDefinition": "apiextensions.k8s.io/v1",
    "DaemonSet": "apps/v1",
    "Deployment": "apps/v1",
    "Job": "batch/v1",
    "Lease": "coordination.k8s.io/v1",
    "StatefulSet": "apps/v1",
}


def resource(kind: str, path: str, labels: dict[str, str] | None = None, **fields: Any) -> Manifest:
    """Any object. Its `path` is NAMESPACE/NAME, or NAME if it has no namespace."""
    namespace, _, name = path.rpartition("/")
    metadata = {"name": name, "namespace": namespace, "labels": labels}
    return {
        "apiVersion": _API_VERSIONS.get(kind, "v1"),
        "kind": kind,
        "metadata": {key: value for key, value in metadata.items() if value},
        **fields,
    }


def container(name: str, script: str | None = None, **fields: Any) -> Manifest:
    """A busybox container that runs a shell script, or else sleeps."""
    command = {"command": ["sh", "-c", script]} if script else {}
    return {"name": name, "image": BUSYBOX, **command, **fields}


def web_server(name: str, port: int = 8080, **fields: Any) -> Manifest:
    """A container that really answers on its port `http`, and is probed there."""
    script = (
        "mkdir /www && hostname >/www/index.html"
        f" && echo 'level=info msg=\"listening\" port={port}' && exec httpd -f -p {port} -h /www"
    )
    return container(
        name,
        script,
        ports=[{"name": "http", "containerPort": port}],
        readinessProbe={"httpGet": {"port": "http"}, "initialDelaySeconds": 2, "periodSeconds": 3},
        **fields,
    )


def pod_spec(*containers: Manifest, **fields: Any) -> Manifest:
    # As process 1, busybox ignores SIGTERM, so a longer grace period is only a longer wait.
    return {"containers": list(containers), "terminationGracePeriodSeconds": 1, **fields}


def workload(
    kind: str, path: str, pod: Manifest, labels: dict[str, str] | None = None, **spec: Any
) -> Manifest:
    """A Deployment, StatefulSet or DaemonSet. Its pods are labelled app=NAME by default."""
    labels = labels or _app_label(path)
    template = {"metadata": {"labels": labels}, "spec": pod}
    spec = {"selector": {"matchLabels": labels}, "template": template, **spec}
    return resource(kind, path, labels, spec=spec)


def service(path: str, **spec: Any) -> Manifest:
    """A Service. By default it sends port 80 to the port `http` of pods labelled app=NAME."""
    ports = [{"name": "http", "port": 80, "targetPort": "http"}]
    return resource("Service", path, spec={"selector": _app_label(path), "ports": ports, **spec})


def node_affinity(*expressions: Manifest) -> Manifest:
    """An affinity that requires a node to match every expression."""
    terms = {"nodeSelectorTerms": [{"matchExpressions": list(expressions)}]}
    return {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": terms}}


def host_paths(*paths: str, read_only: bool = True) -> tuple[list[Manifest], list[Manifest]]:
    """The volumes and the mounts that show the node's paths at the same place in a container."""
    names = {path.strip("/").replace("/", "-").replace(".", "-"): path for path in paths}
    return (
        [{"name": name, "hostPath": {"path": path}} for name, path in names.items()],
        [{"name": name, "mountPath": path, "readOnly": read_only} for name, path in names.items()],
    )


def _app_label(path: str) -> dict[str, str]:
    return {"app": path.rpartition("/")[2]}
