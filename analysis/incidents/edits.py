"""The changes that people made, as the start or the repair of an incident."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection
from datetime import datetime, timedelta
from functools import cached_property

from msgspec import Struct

from kubecoroner.analysis.database.connection import Database
from kubecoroner.analysis.findings import Ref
from kubecoroner.analysis.incidents.troubles import Group

_TO_THE_OBJECT = timedelta(minutes=10)
_NEARBY = timedelta(minutes=2)
_SEEN_LATE = timedelta(seconds=1)  # each kind has a watch of its own
_ONE_REPAIR = timedelta(seconds=5)
_EDITS = """
    SELECT _rfc3339(time) AS time, ref, action FROM {}
    WHERE year(time) BETWEEN 1971 AND 8999
    ORDER BY time, ref
"""


class Edit(Struct, frozen=True):
    time: datetime
    ref: Ref
    action: str


class Edits:
    def __init__(self, database: Database) -> None:
        self._database = database

    def just_before(self, group: Group, blamed: Collection[Ref] = ()) -> Edit | None:
        """To an object that was blamed or hit, and else in the same namespace."""
        if not group.began:
            return None
        edits = self._recorded if group.is_recorded else self._of_revisions
        recent = _between(edits, group.began - _TO_THE_OBJECT, group.began + _SEEN_LATE)
        hit = {*blamed, *(group.nodes or group.refs)}
        nearby = [e for e in _near(group, recent) if e.time >= group.began - _NEARBY]
        # What was only just created has not changed: something else is wrong.
        direct = [e for e in recent if e.ref in hit and not e.action.startswith("created")]
        if direct and nearby and direct[-1].time < group.began - _NEARBY:
            direct = []
        return next(reversed(direct or nearby * group.is_recorded), None)

    def to_blame(self, group: Group, objects: Collection[Ref]) -> Edit | None:
        """The last recorded one to these objects before their part of the incident began."""
        times = [each.began for each in group.troubles if each.began and each.subject in objects]
        if not times:
            return None
        recent = _between(self._recorded, min(times) - _NEARBY, min(times) + _SEEN_LATE)
        return next((edit for edit in reversed(recent) if edit.ref in objects), None)

    def repair(self, group: Group, since: datetime, until: datetime) -> datetime | None:
        """When the last run of edits in this period began."""
        times = [edit.time for edit in _near(group, _between(self._recorded, since, until))]
        while len(times) > 1 and times[-1] - times[-2] <= _ONE_REPAIR:
            times.pop()
        return times[-1] if times else None

    @cached_property
    def _recorded(self) -> list[Edit]:
        return self._database.rows(_EDITS.format("_recorded_edits"), Edit)

    @cached_property
    def _of_revisions(self) -> list[Edit]:
        return self._database.rows(_EDITS.format("_revision_edits"), Edit)


def _between(edits: list[Edit], start: datetime, end: datetime) -> list[Edit]:
    def time(edit: Edit) -> datetime:
        return edit.time

    return edits[bisect_left(edits, start, key=time) : bisect_right(edits, end, key=time)]


def _near(group: Group, edits: list[Edit]) -> list[Edit]:
    """A node that fails hits every namespace, and a change in one does not explain that."""
    namespaces = {"", *(["kube-system"] if group.nodes else (r.namespace for r in group.refs))}
    return [edit for edit in edits if edit.ref.namespace in namespaces]
