"""Captures a node when trouble begins there."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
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
    due: float | None = 0  # the first capture tells which node it is
    not_before: float = 0


class NodeCaptures:
    def __init__(
        self, hosts: Sequence[Host], options: NodeOptions, history: History, redactor: Redactor
    ) -> None:
        self._targets = [_Target(host, host.name) for host in hosts]
        cluster = replace(options.cluster, tail=min(options.cluster.tail, TAIL))
        self._options = replace(options, cluster=cluster, extra_probes=())
        self._history = history
        self._redactor = redactor

    def trouble_on(self, node: str | None) -> None:
        """None stands for every node."""
        now = time.monotonic()
        for target in self._targets:
            if node in (None, target.node) and now >= target.not_before:
                target.due = now + _SECONDS_AFTER_TROUBLE
                target.not_before = now + _SECONDS_BETWEEN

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
        with suppress(KubecoronerError):  # its coverage says why
            collect_nodes([target.host], self._options, recorders, NoProgress(), stop)
        capture, *_ = recorders.close()
        capture.options |= {WHILE_RECORDING: True}
        target.node = capture.node or target.node
        part.end_segment(datetime.now(UTC))
        part.save(capture)
        self._history.parts.append(part)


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
