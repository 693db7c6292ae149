"""The watches of one run of the recorder, and what it does about the changes that they see."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from msgspec.structs import replace

from kubecoroner.snapshot.attempts import Stop
from kubecoroner.snapshot.bundle.schema import Change, Coverage
from kubecoroner.snapshot.cluster.client import ApiClient
from kubecoroner.snapshot.cluster.discovery import Resource
from kubecoroner.snapshot.cluster.objects import excluded_kinds, left_out_namespaces
from kubecoroner.snapshot.cluster.options import ClusterOptions
from kubecoroner.snapshot.record.failure_logs import WORKERS, FailureLogs
from kubecoroner.snapshot.record.intake import Intake
from kubecoroner.snapshot.record.node_captures import NodeCaptures, troubled_node
from kubecoroner.snapshot.record.troubled_pods import TroubledPods
from kubecoroner.snapshot.record.watch import Watch, scope_of


@dataclass(frozen=True)
class Connection:
    """It lasts until its `stop`, for as long as the API server keeps answering."""

    client: ApiClient
    stop: Stop
    spawn: Callable[[Callable[[], None]], object]


class Watches:
    def __init__(self, intake: Intake, options: ClusterOptions, nodes: NodeCaptures) -> None:
        self.running: list[Watch] = []
        self.kinds_changed = False
        self._intake = intake
        self._options = options
        self._nodes = nodes
        self._known: dict[tuple[Resource, str | None], Watch] = {}
        self._lock = threading.Lock()
        self._pods = TroubledPods()
        self._logs = FailureLogs(intake, options.tail)

    def connect(self, connection: Connection, resources: list[Resource]) -> None:
        self.add_new(connection, resources)
        for _ in range(WORKERS if self._options.logs else 0):
            connection.spawn(partial(self._logs.work, connection.client, connection.stop))

    def add_new(self, connection: Connection, resources: list[Resource]) -> None:
        options, excluded = self._options, excluded_kinds(resources, self._options, strict=False)
        chosen = [each for each in options.namespaces if each not in options.exclude_namespaces]
        with self._lock:
            connection.stop.check()
            wanted = [
                self._watch(resource, namespace)
                for resource in resources
                if resource.can_be_watched and resource not in excluded
                for namespace in (chosen if resource.namespaced and options.namespaces else [None])
            ]
            new = [each for each in wanted if each not in self.running]
            for watch in new:
                watch.settled.clear()
            self.running = self.running + new
        for watch in new:
            connection.spawn(partial(self._run, watch, connection))

    def disconnect(self, reason: str, since: datetime) -> None:
        with self._lock:
            ended, self.running = self.running, []
        for watch in ended:
            if watch.status == "complete":
                watch.lost("failed", reason, since)

    def _watch(self, resource: Resource, namespace: str | None) -> Watch:
        if (resource, namespace) not in self._known:
            excluded = self._options.exclude_namespaces
            watch = Watch(resource, namespace, excluded, self._intake, self._react)
            self._known[resource, namespace] = watch
        return self._known[resource, namespace]

    def _run(self, watch: Watch, connection: Connection) -> None:
        # Secrets say what to remove from all that follows.
        secrets = [each for each in self.running if each.resource.name == "secrets"]
        for first in () if watch in secrets else secrets:
            while not (first.settled.wait(1) or connection.stop.reason):
                pass
        watch.run(connection.client, connection.stop)

    def _react(self, change: Change) -> None:
        node = troubled_node(change)
        if (change.api_group, change.kind) == ("", "Pod"):
            runs, node = self._pods.read(change)
            for run in runs if self._options.logs else ():
                self._logs.want(run)
        elif change.kind in ("CustomResourceDefinition", "APIService"):
            self.kinds_changed |= change.change != "listed"
        if node:
            self._nodes.trouble_on(node, is_own=change.kind == "Node")


def left_out(resources: list[Resource], options: ClusterOptions, now: datetime) -> list[Coverage]:
    """What no watch will cover. Raises KubecoronerError for an unknown --exclude-kind."""
    reasons = {each: "it cannot be watched" for each in resources if not each.can_be_watched}
    reasons |= dict.fromkeys(excluded_kinds(resources, options), "left out by --exclude-kind")
    kinds = (replace(scope_of(each, None), detail=reason) for each, reason in reasons.items())
    rows = (*kinds, *left_out_namespaces(options))
    return [replace(row, source="watch", status="skipped", time=now) for row in rows]
