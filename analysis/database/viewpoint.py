"""Chooses the evidence that shows the cluster at one time: the newest, or that of `--at`."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from pathlib import Path

import pyarrow.parquet as pq
from msgspec import Struct
from msgspec.structs import replace

from kubecoroner.errors import KubecoronerError
from kubecoroner.moments import Moment
from kubecoroner.snapshot.bundle.manifest import WHILE_RECORDING, Capture
from kubecoroner.snapshot.bundle.period import Period
from kubecoroner.snapshot.bundle.schema import COVERAGE
from kubecoroner.time_zones import in_zone, rfc3339
from kubecoroner.wording import first_few

_ABOUT_THEN = timedelta(minutes=1)
_NODE_STAYS_FRESH = timedelta(minutes=10)


class Span(Struct, frozen=True):
    """A period in which a recording saw every change."""

    capture: str
    since: datetime
    until: datetime
    # Its changes count from here on: what came before is in the span before.
    after: datetime | None = None
    is_new_run: bool = False  # so an object that it does not list is gone


@dataclass(frozen=True)
class Viewpoint:
    time: datetime
    whole: list[Capture]  # the captures that are shown as they are
    spans: list[Span]  # up to that time
    recording: Capture | None = None  # as a capture of that time, if the objects are from one
    is_newest: bool = False
    note: str | None = None  # how it differs from what was asked for


class Timespan:
    """When each part of a bundle is from, by the API server's clock."""

    def __init__(self, name: str, folder: Path, captures: list[Capture]) -> None:
        self._name = name
        self._captures = {capture.id: capture for capture in captures}
        of_api = [each for each in captures if each.source in ("api", "record")]
        self._offset = max(of_api, key=lambda each: each.started).clock_offset if of_api else 0
        with pq.ParquetFile(folder / COVERAGE.member) as file:
            rows = file.read(["capture", "source", "target", "status", "items"])
        listed, periods = set(), []
        for row in (row for batch in rows.to_batches() for row in batch.to_pylist()):
            if row["source"] == "objects" and row["items"]:
                listed.add(row["capture"])
            elif (row["source"], row["status"]) == ("recording", "complete"):
                periods.append((Period.parse(row["target"] or ""), row["capture"]))
        self.spans = _spans(sorted((p, id) for p, id in periods if p and id in self._captures))
        self._with_objects = [each for each in captures if each.id in listed]

    def newest(self) -> Viewpoint:
        """A recording ends with a collection, unless the API server had stopped answering."""
        whole = [each for each in self._captures.values() if WHILE_RECORDING not in each.options]
        collected = max(map(self._time_of, self._with_objects), default=None)
        last = self.spans[-1] if self.spans else None
        if last is None or (collected and collected > last.until - _ABOUT_THEN):
            return Viewpoint(self._end, whole, self.spans, is_newest=True)
        others = [each for each in whole if each.source in ("node", "record")]
        recording = self._as_of(last, last.until)
        note = f"The objects are from the end of the recording, {_text(last.until, UTC)}."
        return Viewpoint(last.until, others, self.spans, recording, is_newest=True, note=note)

    def at(self, moment: Moment) -> Viewpoint:
        """Raises KubecoronerError for a time that the bundle does not cover."""
        start = min((each.started for each in self._captures.values()), default=None)
        time, zone = moment.resolve(self._end, start), moment.zone
        spans = [replace(s, until=min(s.until, time)) for s in self.spans if s.since <= time]
        # People give whole seconds.
        before = [c for c in self._captures.values() if self._second_of(c) <= time]
        if spans and spans[-1].until == time:
            fresh = [
                each
                for each in before
                if each.source == "record"
                or (
                    each.source == "node"
                    and time - _NODE_STAYS_FRESH <= self._time_of(each) <= time
                )
            ]
            return Viewpoint(time, fresh, spans, self._as_of(spans[-1], time))
        # What was collected before a recording says nothing of a gap in it.
        since = spans[-1].until if spans else None
        usable = [
            each
            for each in before
            if self._shows_something(each) and (not since or self._second_of(each) >= since)
        ]
        newest = max(usable, key=self._time_of, default=None)
        if not newest:
            raise self._not_covered(time, zone)
        is_near = time <= self._end_of(newest) + _ABOUT_THEN
        if not is_near and (time > self._end or WHILE_RECORDING in newest.options):
            raise self._not_covered(time, zone)
        shown = _text(self._time_of(newest), zone)
        note = None if is_near else f"Nothing is from that time, so this is the capture of {shown}."
        return Viewpoint(time, usable, spans, note=note)

    def _not_covered(self, time: datetime, zone: tzinfo) -> KubecoronerError:
        periods = {s.since: f"{_text(s.since, zone)} to {_text(s.until, zone)}" for s in self.spans}
        others = filter(self._shows_something, self._captures.values())
        times = sorted({self._second_of(each) for each in others})
        apart = [t for t in times if not any(s.since <= t <= s.until for s in self.spans)]
        periods |= {each: _text(each, zone) for each in apart}
        covered = first_few([text for _, text in sorted(periods.items())], 12) or "no time"
        return KubecoronerError(
            f"{self._name} does not cover {_text(time, zone)}. It covers: {covered}."
        )

    def _shows_something(self, capture: Capture) -> bool:
        return capture in self._with_objects or capture.source in ("node", "import")

    def _as_of(self, span: Span, time: datetime) -> Capture:
        recording = self._captures[span.capture]
        local = time - timedelta(seconds=recording.clock_offset or 0)
        return replace(recording, source="api", started=local, ended=local)

    def _time_of(self, capture: Capture) -> datetime:
        offset = self._offset if capture.source == "node" else capture.clock_offset
        return capture.started + timedelta(seconds=offset or 0)

    def _second_of(self, capture: Capture) -> datetime:
        return self._time_of(capture).replace(microsecond=0)

    @property
    def _end(self) -> datetime:
        ends = map(self._end_of, self._captures.values())
        return max(ends, default=datetime.fromtimestamp(0, UTC))

    def _end_of(self, capture: Capture) -> datetime:
        return self._time_of(capture) + ((capture.ended or capture.started) - capture.started)


def _spans(periods: list[tuple[Period, str]]) -> list[Span]:
    """In order, and without overlaps. Two bundles of one recording may have been merged."""
    spans: list[Span] = []
    for (start, end), capture in periods:
        if not spans:
            spans.append(Span(capture, start, end))
        elif end > (last := spans[-1]).until:
            is_new_run = capture != last.capture and start > last.until
            spans.append(Span(capture, max(start, last.until), end, last.until, is_new_run))
    return spans


def _text(time: datetime, zone: tzinfo) -> str:
    return rfc3339(in_zone(time, zone), "seconds")
