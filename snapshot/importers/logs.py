"""Imported logs, as streams of dated lines."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import chain, pairwise

import msgspec
import polars as pl
from msgspec import structs

from kubecoroner.snapshot.bundle.schema import ApiObject, Coverage, LogStream
from kubecoroner.snapshot.importers import journals
from kubecoroner.snapshot.importers.contents import DumpContents, Log
from kubecoroner.snapshot.importers.log_zones import Run
from kubecoroner.snapshot.importers.text import replace_foreign_marks
from kubecoroner.snapshot.logs.log_lines import (
    KUBELET_ERRORS,
    LogChunk,
    LogClock,
    lines_of_logs,
    scope_of,
    texts_by_log,
)
from kubecoroner.snapshot.logs.units import unit_of_sender
from kubecoroner.snapshot.redact.pasted_secrets import mask_pasted_secrets

_BATCH_CHARACTERS = 8 << 20
_SAMPLE = 100_000
_NEARBY = 2 << 20  # more than a Secret can hold
_SENDERS = {"host": pl.String, "sender": pl.String, "log": pl.UInt32}
_FAILED_IN_A_DUMP = ("Request log error:", "Create log request error:")
# A container that runs kubectl can print these too, so they count only with little after them.
_FAILED_IN_KUBECTL = (
    *(error.decode() for error in KUBELET_ERRORS),
    "Error from server",
    "error: a container name must be specified",
)


class _Container(msgspec.Struct):
    name: str | None = None


class _Spec(msgspec.Struct, rename="camel"):
    node_name: str | None = None
    containers: list[_Container] | None = None
    init_containers: list[_Container] | None = None

    @property
    def names(self) -> list[str | None]:
        return [each.name for each in (self.containers or []) + (self.init_containers or [])]


class _Pod(msgspec.Struct):
    spec: _Spec | None = None


@dataclass(frozen=True)
class _Unparsed:
    stream: LogStream
    text: str
    pod: ApiObject | None = None


class Streams:
    def __init__(self, contents: DumpContents, clock: LogClock, captured: datetime) -> None:
        self.newest: datetime | None = None
        self._contents = contents
        self._clock = clock
        self._nodes = {node.name.partition(".")[0]: node.name for node in contents.of_kind("Node")}
        # Without a Node's heartbeat, the objects may all be much older than the capture.
        self._end = captured if contents.time or self._nodes else None
        self._pods: dict[str, list[ApiObject]] = defaultdict(list)
        for pod in contents.of_kind("Pod"):
            self._pods[pod.name].append(pod)
        self._uses: Counter[tuple[str | None, str]] = Counter()
        self._lines: dict[LogStream, int] = {}  # recorded so far
        self._host_clocks: dict[str | None, LogClock] = {}

    def records(self, logs: Sequence[Log]) -> Iterator[LogChunk | Coverage]:
        for log in logs:
            self._learn_zone(log)
        batch: list[_Unparsed] = []
        size = 0
        for log in sorted(logs, key=lambda log: log.fallback):
            # A long log is judged by its ends, and then read a part at a time.
            text = _plain(log, log.ends(_SAMPLE) if len(log.parts) > 1 else log.start())
            text = mask_pasted_secrets(text)
            given = {name for _, name in self._uses} if log.fallback else set()
            if log.pod:
                stream, pod = self._container_stream(log)
                if _is_a_failed_request(text):
                    yield structs.replace(scope_of(stream), status="failed", detail=text.strip())
                    continue
            elif journals.is_journal(text):
                yield from self._journal(log, text, given)
                continue
            elif (name := f"unit/{log.unit}" if log.unit else f"file/{log.origin}") in given:
                continue
            else:
                stream, pod = LogStream(name, log.node or self._contents.host, unit=log.unit), None
            unparsed = _Unparsed(self._numbered(stream), text, pod)
            if len(log.parts) > 1:
                yield from self._in_parts(log, unparsed)
                continue
            batch.append(unparsed)
            if (size := size + len(text)) > _BATCH_CHARACTERS:
                yield from self._together(batch)
                batch, size = [], 0
        yield from self._together(batch)
        for stream, lines in self._lines.items():
            yield structs.replace(scope_of(stream), items=lines)

    def _learn_zone(self, log: Log) -> None:
        """One journal of a host may show the zone of them all."""
        if log.pod or not journals.is_journal(text := log.ends(_SAMPLE)):
            return
        if (offset := journals.utc_offset(text, self._clock)) is not None:
            self._host_clocks[journals.first_host(text)] = replace(self._clock, utc_offset=offset)

    def _container_stream(self, log: Log) -> tuple[LogStream, ApiObject | None]:
        pod, container = self._pod_of(log)
        spec = _spec(pod)
        container, previous = container or next(iter(spec.names), None), log.previous
        if previous and f"{container}-previous" in spec.names and container not in spec.names:
            container, previous = f"{container}-previous", False
        namespace, name = (pod.namespace, pod.name) if pod else (log.namespace, log.pod)
        parts = (namespace, name, container, "previous" if previous else None)
        stream = LogStream(
            stream="/".join(filter(None, parts)),
            node=spec.node_name or log.node,
            namespace=namespace or None,
            pod=name,
            pod_uid=pod.uid if pod else None,
            container=container,
            previous=previous,
        )
        return stream, pod

    def _pod_of(self, log: Log) -> tuple[ApiObject | None, str | None]:
        """With the container. Without a namespace, the name is POD or POD-CONTAINER."""
        name = log.pod or ""
        if log.namespace:
            return self._contents.objects.get(("", "Pod", log.namespace, name)), log.container
        if len(pods := self._pods.get(name, [])) == 1:
            return pods[0], log.container
        for dash in re.finditer("-", name):
            container = name[dash.end() :]
            pods = [
                p for p in self._pods.get(name[: dash.start()], []) if container in _spec(p).names
            ]
            if len(pods) == 1 and not log.container:
                return pods[0], container
        return None, log.container

    def _journal(self, log: Log, sample: str, given: set[str]) -> Iterator[LogChunk]:
        """A journal may mix hosts and senders, and have its newest line first."""
        clock = self._host_clocks.get(journals.first_host(sample), self._clock)
        lines = journals.journal_lines(sample, clock)
        step = -1 if journals.runs_backwards(lines) else 1
        hosts = set(lines["host"].drop_nulls().unique())
        indexes: dict[LogStream, int] = {}
        streams: list[LogStream] = []
        for text in _prepared_parts(log, step) if len(log.parts) > 1 else [sample]:
            if text is not sample:
                lines = journals.journal_lines(text, clock)
                hosts.update(lines["host"].drop_nulls().unique())
            lines = lines[::step]
            stated = log.node if len(hosts) == 1 and not log.node_is_a_guess else None
            senders = []
            for host, sender in lines.select("host", "sender").unique(maintain_order=True).rows():
                named = self._nodes.get(host.partition(".")[0], host) if host else log.node
                unit = log.unit or unit_of_sender(sender)
                if (stream := LogStream(f"unit/{unit}", stated or named, unit=unit)) not in indexes:
                    if stream.stream in given:
                        continue
                    indexes[stream] = len(streams)
                    streams.append(self._numbered(stream))
                senders.append((host, sender, indexes[stream]))
            known = pl.DataFrame(senders, _SENDERS, orient="row")
            on = ("host", "sender")
            yield from self._chunks(
                streams, lines.join(known, on, nulls_equal=True, maintain_order="left")
            )

    def _together(self, batch: list[_Unparsed]) -> Iterator[LogChunk]:
        if batch:
            lines = lines_of_logs([each.text for each in batch], self._clock.written_by)
            dated = _in_utc(lines, self._offsets(batch, lines))
            yield from self._chunks([each.stream for each in batch], dated)

    def _in_parts(self, log: Log, ends: _Unparsed) -> Iterator[LogChunk]:
        offsets = self._offsets([ends], lines_of_logs([ends.text], self._clock.written_by))
        for text in _prepared_parts(log):
            lines = lines_of_logs([text], self._clock.written_by)
            yield from self._chunks([ends.stream], _in_utc(lines, offsets))

    def _offsets(self, batch: list[_Unparsed], lines: pl.DataFrame) -> pl.Series:
        local = pl.col("local")
        spans = (
            lines.drop_nulls("local").group_by("log").agg(first=local.first(), last=local.last())
        )
        offsets: list[timedelta | None] = [None] * len(batch)
        for index, first, last in spans.rows():
            offsets[index] = self._run_of(batch[index]).utc_offset(first, last)
        return pl.Series(offsets, dtype=pl.Duration("us"))

    def _run_of(self, log: _Unparsed) -> Run:
        if not log.stream.pod:
            return Run(end=self._end, likely=(timedelta(seconds=self._clock.utc_offset),))
        run = Run(end=self._end)  # a container's clock is most often in UTC, whatever the site's is
        if not log.pod:
            return run
        return run.of_container(log.pod.json, log.stream.container, log.stream.previous)

    def _numbered(self, stream: LogStream) -> LogStream:
        self._uses[stream.node, stream.stream] += 1
        use = self._uses[stream.node, stream.stream]
        stream = structs.replace(stream, stream=f"{stream.stream}#{use}") if use > 1 else stream
        self._lines[stream] = 0
        return stream

    def _chunks(self, streams: list[LogStream], lines: pl.DataFrame) -> Iterator[LogChunk]:
        if isinstance(newest := lines["time"].max(), datetime):
            self.newest = max(newest, self.newest or newest)
        for index, text in texts_by_log(lines):
            chunk = LogChunk(streams[index], self._lines[streams[index]] + 1, text)
            self._lines[chunk.stream] += chunk.lines
            yield chunk


def _plain(log: Log, text: str) -> str:
    if not log.pod and journals.has_fields(text):
        text = journals.in_short_form(text)
    return replace_foreign_marks(text)


def _prepared_parts(log: Log, step: int = 1) -> Iterator[str]:
    """A Secret may lie across a cut, so each part is masked beside its neighbours."""
    texts = (_plain(log, part()) for part in log.parts[::step])
    last = ""
    for text, following in pairwise(chain(texts, [""])):
        before, after = (last, following)[::step]
        yield mask_pasted_secrets(text, before[-_NEARBY:], after[:_NEARBY])
        last = text


def _in_utc(lines: pl.DataFrame, offsets: pl.Series) -> pl.DataFrame:
    local = pl.col("local") - offsets.gather(lines["log"])
    return lines.with_columns(time=pl.coalesce("time", local))


def _spec(pod: ApiObject | None) -> _Spec:
    try:
        return (pod and msgspec.json.decode(pod.json, type=_Pod).spec) or _Spec()
    except msgspec.ValidationError:
        return _Spec()


def _is_a_failed_request(text: str) -> bool:
    is_short = text.startswith(_FAILED_IN_KUBECTL) and text.strip().count("\n") < 5
    return is_short or text.startswith(_FAILED_IN_A_DUMP)
