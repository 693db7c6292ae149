"""Chooses the time at which to diagnose a recorded incident."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import accumulate, pairwise

from kubecoroner.analysis.database.viewpoint import Span
from kubecoroner.analysis.incidents.edits import Edits
from kubecoroner.analysis.incidents.troubles import Group

_SECOND = timedelta(seconds=1)
_LONG_ENOUGH = 5 * _SECOND
_BEFORE_A_REPAIR = 3 * _SECOND


def worst_moment(group: Group, spans: Sequence[Span], edits: Edits) -> datetime | None:
    """The last whole second at which most of it was failing, and nobody had begun the repair.

    The later, the more evidence there is. But a pod recovers some time after its cause is gone.
    """
    stretches = list(_stretches(group, spans))
    if not stretches:
        return None
    *_, end, start = max(stretches)
    repair = edits.repair(group, start + _BEFORE_A_REPAIR, end)
    last = ((repair or end) - _SECOND / 2).replace(microsecond=0)
    return max(last, start.replace(microsecond=0) + _SECOND) if end - start >= _SECOND else last


def _stretches(
    group: Group, spans: Sequence[Span]
) -> Iterator[tuple[bool, int, timedelta, datetime, datetime]]:
    """The recorded periods in which the same troubles held, so that the greatest is the worst."""
    steps: Counter[datetime] = Counter()
    for trouble in group.troubles:
        assert trouble.began
        steps[trouble.began] += 1
        steps[trouble.ended or spans[-1].until] -= 1
    times = sorted(steps)
    for (start, end), count in zip(
        pairwise(times), accumulate(steps[t] for t in times), strict=False
    ):
        for span in spans if count else ():
            if (since := max(start, span.since)) < (until := min(end, span.until)):
                length = until - since
                yield length >= _LONG_ENOUGH, count, min(length, _LONG_ENOUGH), until, since
