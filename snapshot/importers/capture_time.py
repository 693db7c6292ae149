"""When a dump was made, and in which zone, where it does not say so itself."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone
from functools import cached_property

from kubecoroner.snapshot.importers.contents import DumpContents
from kubecoroner.snapshot.importers.printed.outputs import Key
from kubecoroner.snapshot.importers.printed.times import Timeline
from kubecoroner.snapshot.importers.zone_names import OFFSETS
from kubecoroner.snapshot.logs.log_lines import LogClock, host_lines

# Times that say when something happened. Others, such as an expiry, may lie in the future.
_PAST_TIMES = re.compile(
    r'"(creationTimestamp|last\w+(?:Time|Timestamp)|eventTime|renewTime|startedAt|finishedAt|time)"'
    r': ?"(\d{4}-\d\d-\d\dT[\d:.]+Z)"'
)
_CREATED = re.compile(r'"creationTimestamp": ?"(2\d{3}-\d\d-\d\dT[\d:.]+Z)"')
_JOURNAL_END = re.compile(r"-- (?:Logs|Journal) begins? at .*, ends? at \S+ (\d{4}-\d\d-\d\d)")
_STAMP = r"2\d{3}-\d\d-\d\d[T ]\d\d:\d\d:\d\d"
_ZONED = rf"{_STAMP}(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)"
_SYSLOG = r"\S{2,4} +\d\d? (?P<clock>\d\d:\d\d:\d\d)\S* \S+ \S+: "
_OWN_TIME = r"""(?:time="?|ts=|\[|\{.{0,200}?"(?:time|ts|timestamp)": ?")?"""
_LINE_WITH_A_YEAR = re.compile(rf"(?m)^(?:{_SYSLOG})?{_OWN_TIME}(?P<stamp>{_ZONED}|{_STAMP})")
_SAMPLE = 4000
# A file's own date is trusted only this close to its content's. A copy may be from any day.
_PLAUSIBLE_DELAY = timedelta(days=1)
_ZONES = (timedelta(minutes=25), timedelta(hours=14, minutes=15))


@dataclass(frozen=True)
class CaptureTime:
    time: datetime
    is_known: bool  # False if no date in the evidence gives or confirms it


class Dating:
    """Weighs, in this order: the dump's own word, heartbeats and ages, logs, the files' dates."""

    def __init__(self, contents: DumpContents, saved: datetime | None) -> None:
        self._contents = contents
        self._saved = saved
        self.timeline = Timeline(contents.outputs, _created(contents) if contents.outputs else {})
        newest, self._has_heartbeat = (None, False) if contents.time else _newest(contents)
        has_lease = newest and any(item.kind == "Lease" for item in contents.objects.values())
        self._is_exact = bool(contents.time or has_lease or self.timeline.is_exact)
        self._in_objects = contents.time or _latest(newest, self.timeline.latest)

    @cached_property
    def utc_offset(self) -> int | None:
        """The zone of the hosts' journals. kubectl may have run in another, so it comes last."""
        if self._contents.utc_offset is not None:
            return self._contents.utc_offset
        offsets = Counter(filter(lambda each: each is not None, map(_offset, self._host_stamps)))
        stated = (*(offset for offset, _ in offsets.most_common(1)), self._named_offset())
        return next((each for each in stated if each is not None), self.timeline.utc_offset)

    @cached_property
    def clock(self) -> LogClock:
        """Objects may be months older than the logs beside them, so they are a lower bound."""
        time = self._stated or self._saved or datetime.now(UTC)
        if self._stated and self._saved and not self._is_exact:
            is_near = self.timeline.has_ages or self._contents.units_seen
            time = max(time, min(self._saved, time + timedelta(days=30 if is_near else 180)))
        return LogClock(time, self.utc_offset or 0)

    def before_reading_logs(self) -> CaptureTime:
        """Ages need the time early, so the logs are judged by their first and last lines."""
        if self._is_exact or not self._contents.outputs:
            return self.given(None)
        ends = "\n".join(self._host_samples + self._pod_samples)
        newest = host_lines(ends.encode(), self.clock)["time"].max()
        # That reads no time from inside a line, as JSON logs have it.
        stamps = (_time(found["stamp"]) for found in _LINE_WITH_A_YEAR.finditer(ends))
        zoned = [time for time in stamps if time and time.tzinfo]
        return self.given(_latest(newest, *zoned) if isinstance(newest, datetime) else None)

    def given(self, newest_line: datetime | None) -> CaptureTime:
        if self._is_exact and self._in_objects:
            return CaptureTime(self._in_objects, True)
        if newest_line and self._may_be_local(newest_line):
            newest_line = None
        if self._in_objects or self._contents.units_seen or not newest_line:
            newest_line = _latest(newest_line, self._stated)
        if not (known := newest_line):
            return CaptureTime(self._saved or datetime.now(UTC), False)
        if self._saved and known <= self._saved < known + _PLAUSIBLE_DELAY:
            is_running = self._has_heartbeat or self.timeline.has_ages
            return CaptureTime(
                known if is_running and self._contents.outputs else self._saved, True
            )
        return CaptureTime(known, self._stated is not None)

    def _may_be_local(self, newest_line: datetime) -> bool:
        """Whether a journal is later than the last heartbeat only by its unknown zone."""
        if self.utc_offset is not None or not (self._has_heartbeat and self._in_objects):
            return False
        is_zoned = self._in_logs and newest_line - self._in_logs < _ZONES[0]
        return not is_zoned and _ZONES[0] < newest_line - self._in_objects < _ZONES[1]

    @cached_property
    def _stated(self) -> datetime | None:
        """The latest time that the evidence states with its year."""
        if self._in_objects and (self._is_exact or self.timeline.has_ages):
            return self._in_objects
        zone = timezone(timedelta(seconds=self.utc_offset or 0))
        units = [seen.replace(tzinfo=zone) for seen, _ in self._contents.units_seen]
        return _latest(self._in_objects, *units) or self._end_of_journals() or self._in_logs

    @cached_property
    def _in_logs(self) -> datetime | None:
        in_pods = (m for text in self._pod_samples for m in _LINE_WITH_A_YEAR.finditer(text))
        times = filter(None, (_time(found["stamp"]) for found in (*self._host_stamps, *in_pods)))
        return _latest(*(time if time.tzinfo else time.replace(tzinfo=UTC) for time in times))

    @cached_property
    def _host_samples(self) -> list[str]:
        return [log.ends(_SAMPLE) for log in self._contents.logs if not (log.pod or log.asked_of)]

    @cached_property
    def _pod_samples(self) -> list[str]:
        return [log.ends(_SAMPLE) for log in self._contents.logs if log.pod or log.asked_of]

    @cached_property
    def _host_stamps(self) -> list[re.Match[str]]:
        return [found for text in self._host_samples for found in _LINE_WITH_A_YEAR.finditer(text)]

    def _end_of_journals(self) -> datetime | None:
        days = [end[1] for text in self._host_samples if (end := _JOURNAL_END.search(text[:500]))]
        return _time(f"{max(days)}T23:59:59Z") if days else None

    def _named_offset(self) -> int | None:
        """`systemctl` names its zone, and `CST` is both China's and Chicago's."""
        for seen, name in self._contents.units_seen:
            if numeric := _time(f"2000-01-01T00:00:00{name}") if name[:1] in "+-" else None:
                return _seconds_east(numeric)
            if not (offsets := [round(each.total_seconds()) for each in OFFSETS.get(name, [])]):
                continue
            if self.timeline.utc_offset in offsets:
                return self.timeline.utc_offset
            if not (other := self._in_objects or self._in_logs):
                return offsets[0]
            ahead = (seen.replace(tzinfo=UTC) - other).total_seconds()
            is_near = abs(ahead) < _PLAUSIBLE_DELAY.total_seconds()
            return min(offsets, key=lambda each: abs(ahead - each)) if is_near else offsets[0]
        return None


def _latest(*times: datetime | None) -> datetime | None:
    return max((time.astimezone(UTC) for time in times if time), default=None)


def _time(stamp: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.fromisoformat(stamp)
    return None


def _seconds_east(time: datetime) -> int:
    return int((time.utcoffset() or timedelta()).total_seconds())


def _offset(line: re.Match[str]) -> int | None:
    """From a journal's line that has the host's time, and then the program's with its zone."""
    own = _time(line["stamp"])
    if not (line["clock"] and own and own.tzinfo):
        return None
    if not (local := _time(f"{own:%Y-%m-%d}T{line['clock']}Z")):
        return None
    ahead = (local - own).total_seconds()
    if abs(ahead - _seconds_east(own)) < 60:
        return _seconds_east(own)
    quarters = round(ahead / 900)
    return ((quarters + 43) % 96 - 43) * 900 if abs(ahead - quarters * 900) < 60 else None


def _created(contents: DumpContents) -> dict[Key, datetime]:
    found = {key: _CREATED.search(item.json) for key, item in contents.objects.items()}
    return {key: time for key, each in found.items() if each and (time := _time(each[1]))}


def _newest(contents: DumpContents) -> tuple[datetime | None, bool]:
    """The newest time in the objects, and whether they have a node's heartbeat."""
    texts = [item.json for item in contents.objects.values()]
    texts += [file.json or "" for file in contents.cache]
    times: dict[str, set[datetime]] = defaultdict(set)
    for key, stamp in {found for text in texts for found in _PAST_TIMES.findall(text)}:
        if time := _time(stamp):
            times[key].add(time)
    # Kubelets report every few minutes, so anything much later was put into the dump afterwards.
    heartbeat = max(times["renewTime"] | times["lastHeartbeatTime"], default=None)
    every = set().union(*times.values())
    newest = max(
        (t for t in every if not heartbeat or t < heartbeat + _PLAUSIBLE_DELAY), default=None
    )
    return newest, heartbeat is not None
