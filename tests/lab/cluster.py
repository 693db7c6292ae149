"""The lab itself: starts a cluster in a sandbox, and gives tests their handles on it."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, Self

import yaml

from tests.lab import control_plane, images, kube_proxy, node, programs, simulated_node
from tests.lab.credentials import Credentials
from tests.lab.manifests import Manifest, resource
from tests.lab.sandbox import Argument, LabError, Sandbox
from tests.lab.settings import NODE, SERVER, Settings


class Lab(Sandbox):
    """A one-node, dual-stack cluster for the length of a `with`. `Settings` lists the options."""

    node = NODE
    server = SERVER

    def __init__(self, version: str = "1.34", **options: Any) -> None:
        super().__init__()
        self.version = version
        self.settings = Settings(version, **options)
        self._spare_addresses = (f"192.0.2.{host}" for host in count(11))

    def __enter__(self) -> Self:
        if reason := programs.unavailable(self.settings.yurthub):
            raise LabError(reason)
        self.open(programs.kubernetes(self.version), programs.etcd())
        try:
            self._boot()
        except BaseException:
            self.close()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    # Credentials

    @property
    def kubeconfig(self) -> Path:
        """An administrator's kubeconfig, with a client certificate."""
        return self.folder / "kubernetes/admin.conf"

    @property
    def ca_file(self) -> Path:
        return self._credentials.ca_file

    def token(self, user: str) -> str:
        """The token of admin, or of alice, bob, carol or dave, who start with no rights."""
        return self._credentials.tokens[user]

    def client_certificate(self, user: str, groups: Iterable[str] = ()) -> tuple[Path, Path]:
        """A certificate that the API server trusts, and its key."""
        groups = list(groups)
        return self._credentials.client_certificate("-".join(["user", user, *groups]), user, groups)

    def kubeconfig_for(self, user: str, namespace: str | None = None) -> Path:
        """A kubeconfig with the token of `user`."""
        path = self.folder / (f"{user}-{namespace}.conf" if namespace else f"{user}.conf")
        self._credentials.write_kubeconfig(path, user, {"token": self.token(user)}, namespace)
        return path

    # Objects

    def kubectl(self, *arguments: Argument, input: str | None = None) -> str:
        return self.run("kubectl", *arguments, input=input).stdout

    def helm(self, *arguments: Argument, check: bool = True) -> str:
        """Run Helm as the administrator. A chart is a folder, such as one under `tmp_path`."""
        folders = {f"HELM_{use}_HOME": self.folder / "helm" for use in ("CACHE", "CONFIG", "DATA")}
        return self.run(programs.helm() / "bin/helm", *arguments, env=folders, check=check).stdout

    def get(self, kind: str, name: str | None = None, namespace: str | None = None) -> Manifest:
        """One object, or a List. A List without a namespace spans all of them."""
        arguments = [kind, name] if name else [kind]
        if namespace:
            arguments.append(f"--namespace={namespace}")
        elif not name:
            arguments.append("--all-namespaces")
        found: Manifest = json.loads(self.kubectl("get", *arguments, "--output=json"))
        return found

    def create_namespaces(self, *names: str) -> None:
        """Create namespaces, and wait until they admit pods."""
        self.apply(*(resource("Namespace", name) for name in names))
        for name in names:
            self.wait(f"the namespace {name}", partial(self._has_default_account, name))

    def apply(self, *manifests: Manifest | str) -> None:
        documents = (m if isinstance(m, str) else yaml.safe_dump(m) for m in manifests)
        self.kubectl("apply", "--validate=false", "--filename=-", input="\n---\n".join(documents))

    def patch(self, kind: str, name: str, patch: Manifest, *options: str) -> None:
        self.kubectl("patch", kind, name, "--type=merge", f"--patch={json.dumps(patch)}", *options)

    def set_node_status(self, name: str, status: Manifest) -> None:
        """Replace a node's status, in a way that the kubectl of 1.18 knows too."""
        updated = self.get("node", name) | {"status": status}
        # Without a version the write cannot lose a race with a controller.
        del updated["metadata"]["resourceVersion"]
        url = f"/api/v1/nodes/{name}/status"
        self.kubectl("replace", f"--raw={url}", "--filename=-", input=json.dumps(updated))

    def pods(self, namespace: str | None = None) -> list[Manifest]:
        return list(self.get("pods", namespace=namespace)["items"])

    def logs(self, namespace: str, target: str) -> str:
        """The log of a pod, or of a workload such as `daemonset/kube-proxy`."""
        return self.kubectl("logs", f"--namespace={namespace}", target)

    def wait_until_ready(self, namespace: str, *workloads: str) -> None:
        """Wait for workloads such as `deployment/web` to have all their pods."""
        for workload in workloads:
            self.kubectl("rollout", "status", f"--namespace={namespace}", "--timeout=90s", workload)

    def wait_for_event(self, reason: str, text: str = "") -> None:
        def messages() -> Iterable[str]:
            events = self.get("events")["items"]
            return (event.get("message", "") for event in events if event.get("reason") == reason)

        self.wait(f"a {reason} event", lambda: any(text in message for message in messages()))

    # Nodes

    def load_image(self, name: str, namespace: str = "k8s.io", architecture: str = "amd64") -> None:
        """Import busybox under this name. The kubelet sees only the namespace k8s.io."""
        self._import_images([name], namespace, architecture)

    def add_node(
        self,
        name: str,
        architecture: str = "amd64",
        labels: Mapping[str, str] | None = None,
        taints: Sequence[Manifest] = (),
        status: Manifest | None = None,
    ) -> None:
        """Add a node with no kubelet: pods bound to it stay Pending.

        Its status is the real node's, but for the fields in `status`.
        After `stop("heartbeat-NAME")` it falls silent.
        """
        real = self.get("node", self.node)
        address = next(self._spare_addresses)
        self.apply(
            resource(
                "Node",
                name,
                simulated_node.labels(real, name, architecture) | dict(labels or {}),
                spec={"taints": list(taints)},
                status=simulated_node.status(real, name, architecture, address) | (status or {}),
            ),
            resource(
                "Lease",
                f"kube-node-lease/{name}",
                spec={"holderIdentity": name, "leaseDurationSeconds": 40},
            ),
        )
        self.spawn(f"heartbeat-{name}", *simulated_node.heartbeat_command(name))

    # Components

    def start(self, name: str) -> None:
        """Start containerd, the kubelet, kube-proxy or a static pod, as at boot or after `stop`."""
        if name in control_plane.COMPONENTS:
            pod = control_plane.static_pod(name, self.settings)
            self.write(f"{node.STATIC_PODS}/{name}.yaml", yaml.safe_dump(pod))
        elif name == "kube-proxy":
            self.apply(*kube_proxy.manifests(self.settings))
        elif name == "kubelet":
            node.start_kubelet(self, self.settings)
        elif name == "containerd":
            self.spawn(name, "containerd")
            self.wait("containerd", lambda: self.path("/run/containerd/containerd.sock").exists())
        else:
            raise ValueError(f"{name} is not a component of the lab")
        if name == "kube-apiserver":
            self.wait("the API server", lambda: self.kubectl("get", "--raw=/readyz"))

    def stop(self, name: str) -> None:
        """Stop a component or a spawned daemon, and return when it has gone."""
        if name in control_plane.COMPONENTS:
            self.path(f"{node.STATIC_PODS}/{name}.yaml").unlink()
        elif name == "kube-proxy":
            self.kubectl("delete", "daemonset", name, "--namespace=kube-system")
        else:
            super().stop(name)
            return
        self.wait(f"{name} to stop", lambda: not self._kill_containers(name))

    def restart(self, name: str) -> None:
        """Kill a static pod's program, and return when the API server answers again."""
        self._kill_containers(name)
        self.wait("the API server", lambda: self.kubectl("get", "--raw=/readyz"))

    def _kill_containers(self, name: str) -> list[str]:
        """Kill the running containers of this name, without the kubelet, which may be stopped."""
        ctr = ("ctr", "--namespace=k8s.io")
        selector = f'labels."io.kubernetes.container.name"=={name}'
        named = self.run(*ctr, "containers", "list", "--quiet", selector).stdout.split()
        tasks = map(str.split, self.run(*ctr, "tasks", "list").stdout.splitlines())
        running = [task for task, _, state in tasks if task in named and state == "RUNNING"]
        for task in running:
            self.run(*ctr, "tasks", "kill", "--signal=KILL", task, check=False)
        return running

    def _import_images(self, names: list[str], namespace: str, architecture: str) -> None:
        archive = "/run/lab/images.tar"
        self.path(archive).write_bytes(images.archive(names, architecture))
        self.run("ctr", f"--namespace={namespace}", "images", "import", "--all-platforms", archive)

    def _boot(self) -> None:
        self._credentials = Credentials(self.folder / "kubernetes")
        self.environment["KUBECONFIG"] = str(self.kubeconfig)
        node.configure(self, self.settings)

        self.start("containerd")
        components = [*control_plane.COMPONENTS, "kube-proxy"]
        own_images = [images.PAUSE, images.BUSYBOX, *map(self.settings.image, components)]
        self._import_images(own_images, "k8s.io", "amd64")
        for name in ("kubelet", *components):
            self.start(name)

        pod_cidrs = self.wait(
            "the node's pod range", lambda: self.get("node", NODE)["spec"].get("podCIDRs")
        )
        if self.settings.pod_families:
            node.install_network_plugin(self, self.settings, pod_cidrs)
            self.wait("the node to be Ready", self._node_takes_pods)
        self.wait("the default ServiceAccount", lambda: self._has_default_account("default"))
        self.wait(
            "the components' pods",
            lambda: sum(map(is_ready, self.pods("kube-system"))) == len(components),
        )

    def _has_default_account(self, namespace: str) -> bool:
        account = self.get("serviceaccount", "default", namespace)
        # 1.18 admits no pod until the account's token is in a Secret.
        return "secrets" in account or not self.settings.legacy

    def _node_takes_pods(self) -> bool:
        found = self.get("node", NODE)
        return is_ready(found) and not found["spec"].get("taints")


def is_ready(pod_or_node: Manifest) -> bool:
    conditions = pod_or_node["status"].get("conditions", [])
    return any(c["type"] == "Ready" and c["status"] == "True" for c in conditions)
