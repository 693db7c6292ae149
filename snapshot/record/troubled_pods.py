"""Reads from a pod's changes when one of its logs is worth taking."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime

import msgspec

from kubecoroner.snapshot.bundle.schema import Change, LogStream


class _Run(msgspec.Struct, rename="camel"):
    container_id: str = msgspec.field(name="containerID", default="")
    exit_code: int = 0
    started_at: datetime | None = None
    finished_at: datetime | None = None


class _Waiting(msgspec.Struct):
    reason: str = ""


class _State(msgspec.Struct):
    waiting: _Waiting | None = None
    running: _Run | None = None
    terminated: _Run | None = None


class _Container(msgspec.Struct, rename="camel"):
    name: str
    container_id: str = msgspec.field(name="containerID", default="")
    ready: bool = False
    state: _State = msgspec.field(default_factory=_State)
    last_state: _State = msgspec.field(default_factory=_State)


class _Status(msgspec.Struct, rename="camel"):
    init_container_statuses: list[_Container] = []
    container_statuses: list[_Container] = []


class _Spec(msgspec.Struct, rename="camel"):
    node_name: str | None = None


class _Metadata(msgspec.Struct, rename="camel"):
    deletion_timestamp: str | None = None


class _Pod(msgspec.Struct):
    metadata: _Metadata
    spec: _Spec = msgspec.field(default_factory=_Spec)
    status: _Status = msgspec.field(default_factory=_Status)


@dataclass(frozen=True)
class WantedRun:
    """One run of a container."""

    stream: LogStream
    id: str  # the start of the container's id, which is new for each run
    started: datetime | None
    finished: datetime | None


@dataclass(slots=True)
class _Seen:
    taken: set[str] = field(default_factory=set)  # the runs whose last log was asked for
    ready: dict[str, bool] = field(default_factory=dict)  # of the runs that have been ready


class TroubledPods:
    def __init__(self) -> None:
        self._seen: dict[tuple[str, str], _Seen] = {}

    def read(self, change: Change) -> tuple[list[WantedRun], str | None]:
        """The logs to take now, and the pod's node if the pod is in trouble."""
        key = change.namespace, change.name
        try:
            pod = msgspec.json.decode(change.json, type=_Pod)
        except msgspec.DecodeError:  # as for one that is deleted
            self._seen.pop(key, None)
            return [], None
        before, now = self._seen.get(key, _Seen()), _Seen()
        self._seen[key] = now
        containers = pod.status.init_container_statuses + pod.status.container_statuses
        is_ending = bool(pod.metadata.deletion_timestamp)
        wanted = [
            WantedRun(_stream(change, pod, each, previous), _short(id), run.started_at, ended)
            for each in containers
            for id, run, ended, previous in _worth_taking(each, is_ending, before, now)
        ]
        waits = {each.state.waiting.reason for each in containers if each.state.waiting}
        is_failing = wanted or waits - {"ContainerCreating", "PodInitializing"}
        is_news = change.change != "listed" and not is_ending
        return wanted, pod.spec.node_name if is_failing and is_news else None


def _worth_taking(
    container: _Container, is_ending: bool, before: _Seen, now: _Seen
) -> Iterator[tuple[str, _Run, datetime | None, bool]]:
    """Each with its id, its end, and whether the kubelet calls it the previous run."""
    for run, previous in (
        (container.last_state.terminated, True),
        (container.state.terminated, False),
    ):
        if run and run.container_id and (previous or run.exit_code):
            now.taken.add(run.container_id)
            if run.container_id not in before.taken:
                yield run.container_id, run, run.finished_at, previous
    if not (running := container.state.running) or not (id := container.container_id):
        return
    if container.ready or id in before.ready:
        now.ready[id] = container.ready
    if is_ending:
        now.taken.add(f"ending {id}")
    # When it recovers, its log has the whole of the trouble.
    flipped = id in before.ready and before.ready[id] != container.ready
    if (f"ending {id}" not in before.taken) if is_ending else flipped:
        yield id, running, None, False


def _stream(change: Change, pod: _Pod, container: _Container, previous: bool) -> LogStream:
    return LogStream(
        stream=f"{change.namespace}/{change.name}/{container.name}",
        node=pod.spec.node_name,
        namespace=change.namespace,
        pod=change.name,
        pod_uid=change.uid,
        container=container.name,
        previous=previous,
    )


def _short(container_id: str) -> str:
    return container_id.rpartition("/")[2][:12]
