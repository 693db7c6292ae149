"""Captures a node when trouble begins there."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

import msgspec

from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.attempts import NoProgress, Stop, StoppedError
from kubecoroner.snapshot.bundle.manifest import WHILE_RECORDING, Capture
from kubecoroner.snapshot.bundle.schema import Change
from kubecoroner.snapshot.node.collector import collect_nodes
from kubecoroner.snapshot.node.hosts import Host
from kubecoroner.snapshot.node.options import NodeOptions
from kubecoroner.snapshot.record.failure_logs import TAIL
from kubecoroner.snapshot.record.history import History
from kubecoroner.snapshot.recorder import Recorders
from kubecoroner.snapshot.redact.redactor import Redactor

_SECONDS_BETWEEN = 600  # for each host
_SECONDS_AFTER_TROUBLE = 5  # for the node's logs to tell of it


@dataclass
class _Target:
    host: Host
    node: str
    due: float | None = None
    # Apart for the node's own trouble, which a pod's must not keep from being captured.
    not_before: dict[bool, float] = field(default_factory=dict)


class NodeCaptures:
    def __init__(
        self, hosts: Sequence[Host], options: NodeOptions, history: History, redactor: Redactor
    ) -> None:
        self._targets = [_Target(host, host.name) for host in hosts]
        cluster = replace(options.cluster, tail=min(options.cluster.tail, TAIL))
        self._options = replace(options, cluster=cluster, extra_probes=())
        self._history = history
        self._redactor = redactor
        self._knows_secrets = False

    def secrets_were_listed(self) -> None:
        """The first capture waits for this. It also tells which node each host is."""
        for target in () if self._knows_secrets else self._targets:
            target.due = 0
        self._knows_secrets = True

    def trouble_on(self, node: str | None, *, is_own: bool) -> None:
        """None stands for every node."""
        now = time.monotonic()
        for target in self._targets:
            if node in (None, target.node) and now >= target.not_before.get(is_own, 0):
                target.due = now + _SECONDS_AFTER_TROUBLE
                target.not_before[is_own] = now + _SECONDS_BETWEEN

    def work(self, stop: Stop) -> None:
        with suppress(StoppedError):
            while self._targets:
                for target in self._targets:
                    if target.due is not None and target.due <= time.monotonic():
                        target.due = None
                        self._capture(target, stop)
                stop.sleep(1, poll=1)

    def _capture(self, target: _Target, stop: Stop) -> None:
        part = self._history.new_part(Capture(source="node"))
        recorders = Recorders(part, self._redactor)
        options = self._options if self._knows_secrets else _of_the_system(self._options)
        with suppress(KubecoronerError):  # its coverage says why
            collect_nodes([target.host], options, recorders, NoProgress(), stop)
        capture, *_ = recorders.close()
        capture.options |= {WHILE_RECORDING: True}
        target.node = capture.node or target.node
        part.end_segment(datetime.now(UTC))
        part.save(capture)
        self._history.parts.append(part)


def _of_the_system(options: NodeOptions) -> NodeOptions:
    """Applications may log Secrets' values. The control plane's logs say why those are unknown."""
    if not options.wants_namespace("kube-system"):
        return replace(options, cluster=replace(options.cluster, logs=False))
    return replace(options, cluster=replace(options.cluster, namespaces=("kube-system",)))


def troubled_node(change: Change) -> str | None:
    """The node whose own conditions or warning this change shows."""
    if change.change not in ("added", "modified") or change.kind not in ("Node", "Event"):
        return None
    document = msgspec.json.decode(change.json)
    if change.kind == "Node":
        conditions = (document.get("status") or {}).get("conditions") or ()
        is_unwell = any(
            (c.get("status") == "True") != (c.get("type") == "Ready") for c in conditions
        )
        return change.name if is_unwell else None
    about = document.get("involvedObject") or {}
    # A probe fails at almost every start.
    if document.get("type") != "Warning" or document.get("reason") == "Unhealthy":
        return None
    host = (document.get("source") or {}).get("host")
    return str(about.get("name") if about.get("kind") == "Node" else host or "") or None
