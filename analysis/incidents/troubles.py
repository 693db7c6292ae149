"""Reads the troubles of single objects, and groups those that belong together."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from msgspec import Struct
from msgspec.structs import replace

from kubecoroner.analysis.database.connection import Database
from kubecoroner.analysis.findings import Evidence, Ref
from kubecoroner.wording import first_few

_TOGETHER = timedelta(seconds=30)
# Traces are dated less exactly than a recording, and a crashing pod is ready between its runs.
_NEAR = timedelta(seconds=60)
# A damaged object may lack any field.
_TROUBLES = """
    SELECT * REPLACE (
        _rfc3339(began) AS began,
        _rfc3339(ended) AS ended,
        CASE WHEN evidence.source || evidence.detail != '' THEN evidence END AS evidence
    )
    FROM {}
    WHERE year(coalesce(began, ended)) BETWEEN 1971 AND 8999 AND coalesce(year(ended) < 9000, true)
        AND ref.api_group || ref.kind || ref.name || subject.kind || subject.name != ''
"""


class Trouble(Struct, frozen=True):
    subject: Ref  # the workload, for a pod
    ref: Ref
    began: datetime | None
    ended: datetime | None
    what: str | None
    sure: bool = True
    cause: str | None = None
    weight: int = 0
    evidence: Evidence | None = None


@dataclass
class Group:
    """Troubles that began together. `began` is None if only their end is known."""

    is_recorded: bool
    troubles: list[Trouble] = field(default_factory=list)
    began: datetime | None = None
    ended: datetime | None = None  # None if the recording did not see it
    nodes: set[Ref] = field(default_factory=set)

    @property
    def anchor(self) -> datetime:
        return _anchor(self.troubles[0])

    @property
    def is_sure(self) -> bool:
        return any(each.sure for each in self.troubles)

    @property
    def subjects(self) -> list[Ref]:
        """Nodes first, and Services last: a fault mostly travels that way."""
        found = dict.fromkeys(each.subject for each in self.troubles)
        return sorted(found, key=lambda ref: (ref.kind != "Node", ref.kind == "Service"))

    @property
    def refs(self) -> set[Ref]:
        return {ref for each in self.troubles for ref in (each.subject, each.ref)}

    @property
    def summary(self) -> str:
        first: dict[Ref, str | None] = {}
        for trouble in sorted(self.troubles, key=lambda each: each.what == "not ready"):
            first.setdefault(trouble.subject, trouble.what)
        return first_few([f"{ref} ({first[ref]})" for ref in self.subjects])

    def add(self, trouble: Trouble) -> None:
        is_open = trouble.ended is None or (self.troubles and self.ended is None)
        self.ended = None if is_open else max(filter(None, (self.ended, trouble.ended)))
        self.began = min(filter(None, (self.began, trouble.began)), default=None)
        self.troubles.append(trouble)
        self.nodes |= {trouble.ref} if trouble.ref.kind == "Node" else set()

    def lasts_until(self, time: datetime) -> bool:
        return self.ended is None or self.ended >= time


def recorded_troubles(database: Database) -> list[Trouble]:
    return (
        within_recording(database, _read(database, "_recorded_troubles")) if database.spans else []
    )


def traced_troubles(database: Database, *, with_logs: bool) -> list[Trouble]:
    """Those that any capture shows."""
    traced = _read(database, "_past_troubles")
    has_logs = with_logs and database.has_rows("FROM _bundle.logs")
    return traced + (_read(database, "_logged_troubles") if has_logs else [])


def before_recording(database: Database, troubles: Iterable[Trouble]) -> list[Trouble]:
    start = database.spans[0].since if database.spans else None
    return [each for each in troubles if not start or (each.ended and each.ended < start)]


def within_recording(database: Database, troubles: Iterable[Trouble]) -> list[Trouble]:
    """Each cut to what was seen of it. One that is known only from a blind period is left out."""

    def seen(trouble: Trouble) -> Iterator[Trouble]:
        began, ended = _anchor(trouble), trouble.ended
        for span in database.spans:
            if began < span.until and (ended is None or ended > span.since):
                yield replace(trouble, began=max(began, span.since))
                return

    return [cut for trouble in troubles for cut in seen(trouble)]


def grouped(troubles: Iterable[Trouble], *, are_recorded: bool) -> list[Group]:
    """In the order in which they began."""
    groups: list[Group] = []
    latest: dict[Ref, tuple[Group, datetime | None]] = {}  # and when its trouble there ended
    slack = timedelta() if are_recorded else _NEAR
    for trouble in sorted(troubles, key=lambda each: (_anchor(each), each.ref, each.what or "")):
        time = _anchor(trouble)
        last = groups[-1] if groups else None
        same = (
            group
            for ref, gap in ((trouble.ref, _NEAR), (trouble.subject, slack))
            for group, ended in ([latest[ref]] if ref in latest else [])
            if ended is None or time <= ended + (gap if ref.kind == "Pod" else slack)
        )
        if not (group := next(same, None)):
            is_vague = trouble.began is None or trouble.ref.kind == "Node" or (last and last.nodes)
            leeway = slack if is_vague else timedelta()
            is_close = last and (trouble.began is None or time - last.anchor <= _TOGETHER + leeway)
            if last and is_close and last.lasts_until(time - leeway):
                group = last
            else:
                groups.append(group := Group(are_recorded))
        group.add(trouble)
        for ref in {trouble.ref, trouble.subject}:
            was_in, ended = latest.get(ref, (None, trouble.ended))
            ends = [trouble.ended, ended if was_in is group else trouble.ended]
            latest[ref] = group, None if None in ends else max(filter(None, ends))
    return groups


def _read(database: Database, view: str) -> list[Trouble]:
    return database.rows(_TROUBLES.format(view), Trouble)


def _anchor(trouble: Trouble) -> datetime:
    time = trouble.began or trouble.ended
    assert time
    return time
