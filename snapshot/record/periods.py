"""Turns the ups and downs of the watches into the periods that a recording covers and misses."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta

from msgspec.structs import replace

from kubecoroner.snapshot.bundle.period import Period
from kubecoroner.snapshot.bundle.schema import Coverage

EVERY_KIND = "every kind"

_SECOND = timedelta(seconds=1)
_NEW_LIST = timedelta(seconds=5)  # a watch that has expired is back within this time

_Gap = tuple[Period, Coverage]


def periods(rows: Sequence[Coverage], kept: Period, before: datetime | None) -> list[Coverage]:
    """`rows` are those of the watches. An earlier run of the recorder saw until `before`."""
    by_scope = defaultdict(list)
    for row in sorted(rows, key=lambda row: row.time or kept.start):
        by_scope[row.target, row.namespace].append(row)
    whole = by_scope.pop((EVERY_KIND, None), [])
    if not whole:
        return []
    start = _rounded_up(max(kept.start, whole[0].time or kept.start))
    span = Period(start, kept.end.replace(microsecond=0))
    blind = list(_gaps(whole, span))
    of_kinds: list[_Gap] = []
    for states in by_scope.values():
        # No time is worth showing without its pods, unless they were never to be had.
        is_vital = states[0].target == "pods" and any(s.status == "complete" for s in states)
        (blind if is_vital else of_kinds).extend(_gaps(states, span))
    blind = _joined(blind)
    covered = _between([period for period, _ in blind], span)
    if before and covered and before < span.start:
        stopped = Coverage(source="watch", target="", status="failed")
        blind.insert(
            0, (Period(before, span.start), replace(stopped, detail="`record` was not running"))
        )
    return [
        *(Coverage(source="recording", target=str(each), status="complete") for each in covered),
        *(
            _row(period, replace(why, api_group=None, kind=None, namespace=None))
            for period, why in blind
        ),
        *(_row(period, why) for period, why in of_kinds if _is_felt(period, covered)),
    ]


def _gaps(states: list[Coverage], span: Period) -> Iterator[_Gap]:
    """In whole seconds, rounded outwards. What was left out on purpose is no gap."""
    ends = [*(each.time for each in states[1:]), None]
    for state, end in zip(states, ends, strict=True):
        if state.status in ("complete", "skipped") or not state.time:
            continue
        began = max(state.time.replace(microsecond=0), span.start)
        if began < (ended := min(_rounded_up(end or span.end), span.end)):
            yield Period(began, ended), state


def _joined(gaps: list[_Gap]) -> list[_Gap]:
    joined: list[_Gap] = []
    for period, why in sorted(gaps, key=lambda gap: gap[0].start):
        if joined and period.start <= joined[-1][0].end:
            last, first_why = joined.pop()
            period, why = Period(last.start, max(last.end, period.end)), first_why
        joined.append((period, why))
    return joined


def _between(gaps: list[Period], span: Period) -> list[Period]:
    starts, ends = [span.start, *(g.end for g in gaps)], [*(g.start for g in gaps), span.end]
    return [Period(start, end) for start, end in zip(starts, ends, strict=True) if start < end]


def _is_felt(gap: Period, covered: list[Period]) -> bool:
    overlaps = (min(gap.end, each.end) - max(gap.start, each.start) for each in covered)
    return any(overlap > _NEW_LIST for overlap in overlaps)


def _row(period: Period, why: Coverage) -> Coverage:
    return replace(why, source="recording", target=str(period), time=None)


def _rounded_up(time: datetime) -> datetime:
    return time.replace(microsecond=0) + (_SECOND if time.microsecond else timedelta())
