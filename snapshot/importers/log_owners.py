"""Finds the pod and the node of logs and probes that name them only loosely."""

import re
from collections import defaultdict
from dataclasses import replace

import msgspec
from msgspec import Struct, field, structs

from kubecoroner.snapshot.importers.contents import DumpContents, Log
from kubecoroner.snapshot.importers.printed.owners import is_named_after

_SAMPLE = 20_000
_FILLERS = re.compile(r"logs?|txt|out|pod|current|previous|prev|gz|\d*")


class _Named(Struct):
    name: str = ""


class _Metadata(Struct, rename="camel"):
    name: str
    namespace: str = ""
    creation_timestamp: str | None = None
    labels: dict[str, str | None] | None = None
    annotations: dict[str, str | None] | None = None


class _Spec(Struct, rename="camel"):
    containers: list[_Named] = []
    init_containers: list[_Named] = []


class _ContainerStatus(Struct, rename="camel"):
    ready: bool = False
    restart_count: int = 0


class _Status(Struct, rename="camel"):
    phase: str | None = None
    container_statuses: list[_ContainerStatus] = []


class _Pod(Struct):
    metadata: _Metadata
    spec: _Spec = field(default_factory=_Spec)
    status: _Status = field(default_factory=_Status)

    @property
    def rank(self) -> tuple[bool, bool, int, str]:
        """Lowest for the replica whose log kubectl prints."""
        ready = all(each.ready for each in self.status.container_statuses)
        restarts = max((each.restart_count for each in self.status.container_statuses), default=0)
        created = self.metadata.creation_timestamp or ""
        return self.status.phase != "Running", not ready, -restarts, created


def settle_owners(contents: DumpContents, default_namespace: str) -> None:
    if any(log.asked_of or log.file_name for log in contents.logs):
        pods = _Pods(contents)
        contents.logs = [
            pods.asked_for(log, default_namespace) if log.asked_of else pods.in_file_name(log)
            for log in contents.logs
        ]
    _settle_nodes(contents)


def _settle_nodes(contents: DumpContents) -> None:
    """A prompt shows a host's short name. A folder that is no Node's was a wrong guess."""
    nodes = {node.name for node in contents.of_kind("Node")}
    full = {name.partition(".")[0]: name for name in nodes} | {name: name for name in nodes}
    contents.files = [
        structs.replace(file, node=full.get(file.node, file.node)) if file.node else file
        for file in contents.files
    ]
    contents.whole_probes = {(full.get(n or "", n), probe) for n, probe in contents.whole_probes}
    contents.logs = [
        replace(log, node=full.get(log.node or "")) if nodes and log.node_is_a_guess else log
        for log in contents.logs
    ]


class _Pods:
    def __init__(self, contents: DumpContents) -> None:
        self._by_name: dict[str, list[_Pod]] = defaultdict(list)
        self._by_prefix: dict[tuple[str, str], list[_Pod]] = defaultdict(list)
        for item in contents.of_kind("Pod"):
            try:
                pod = msgspec.json.decode(item.json, type=_Pod)
            except msgspec.ValidationError:
                pod = _Pod(_Metadata(item.name, item.namespace))
            self._by_name[item.name].append(pod)
            prefixes = {item.name.rsplit("-", cuts)[0] for cuts in (1, 2)}
            labels = {f"{key}={value}" for key, value in (pod.metadata.labels or {}).items()}
            for prefix in prefixes | labels:
                self._by_prefix[item.namespace, prefix].append(pod)

    def asked_for(self, log: Log, default_namespace: str) -> Log:
        """The log of `kubectl logs`. It stays nobody's if no pod fits."""
        kind, name = log.asked_of or ("", "")
        namespace = log.namespace or default_namespace
        if kind == "Pod":
            pods = [p for p in self._by_name[name] if p.metadata.namespace == namespace]
            if not pods and not log.namespace and len(self._by_name[name]) == 1:
                pods = self._by_name[name]
            return _of_pod(log, pods[0] if pods else _Pod(_Metadata(name, namespace)))
        pods = self._by_prefix[namespace, name]
        if kind == "selector":  # the logs of several pods follow one another, unmarked
            return _of_pod(log, pods[0]) if len(pods) == 1 else log
        pods = [pod for pod in pods if is_named_after(pod.metadata.name, kind, name)]
        words = set(re.findall(r"[a-z0-9-]+", log.start()[:_SAMPLE])) if len(pods) > 1 else set()
        named = [pod for pod in pods if pod.metadata.name in words]
        pods = named if len(named) == 1 else pods
        return _of_pod(log, min(pods, key=lambda pod: pod.rank)) if pods else log

    def in_file_name(self, log: Log) -> Log:
        """As in `web-1-previous.log`, `shop_web-1_app.log` and `web-1/app.log`."""
        parts = re.split(r"([-_./])", log.file_name or "")[-79:]
        spans = [(a, b) for a in range(0, len(parts), 2) for b in range(a + 1, len(parts) + 1, 2)]
        for start, stop in sorted(spans, key=lambda span: span[0] - span[1]):
            pods = self._by_name.get("".join(parts[start:stop]), [])
            rest = "".join(parts[:start]) + "/" + "".join(parts[stop:])
            pods = [p for p in pods if len(pods) == 1 or _has(rest, p.metadata.namespace)]
            if len(pods) == 1 and (tied := _if_only_about(log, pods[0], rest, "/" in parts[stop:])):
                return tied
        return log


def _has(text: str, name: str) -> bool:
    return bool(name and re.search(rf"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])", text))


def _if_only_about(log: Log, pod: _Pod, rest: str, is_folder: bool) -> Log | None:
    """A pod may be called `web`, and `web-proxy.log` is then not its log."""
    names = [each.name for each in pod.spec.containers + pod.spec.init_containers]
    container = max((name for name in names if _has(rest, name)), key=len, default=None)
    in_file = rest.rpartition("/")[2] if is_folder else "/".join(rest.split("/")[-2:])
    for name in filter(None, (container, pod.metadata.namespace)):
        in_file = in_file.replace(name, "")
    is_generated = not is_folder and re.search(r"-[b-z2-9]{5}$", pod.metadata.name)
    is_generated = is_generated and re.search(r"\d", pod.metadata.name)
    if not (is_generated or all(map(_FILLERS.fullmatch, re.split(r"[-_./]", in_file)))):
        return None
    previous = _has(rest, "previous") or _has(rest, "prev")
    return _of_pod(replace(log, container=container, previous=previous, unit=None), pod)


def _of_pod(log: Log, pod: _Pod) -> Log:
    default = (pod.metadata.annotations or {}).get("kubectl.kubernetes.io/default-container")
    container, metadata = log.container or default, pod.metadata
    return replace(
        log, namespace=metadata.namespace, pod=metadata.name, container=container, node=None
    )
