"""A moment in a bundle's past, as people type it."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime, time, timedelta, tzinfo
from typing import Self

from kubecoroner.wording import parse_duration

_YEARS = range(1000, 9000)  # far enough inside Python's dates that no offset leads out of them
_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Moment:
    """A time, a time of day, or how long before the capture."""

    value: datetime | time | timedelta
    zone: tzinfo = UTC  # of a value that names none

    @classmethod
    def parse(cls, text: str) -> Self:
        # Reports write `2025-03-14 12:00:00 UTC+08:00`.
        iso = re.sub(r" ?UTC(?=[+-])", "", text.strip().upper())
        iso = re.sub(r"^(?=\d:)", "0", re.sub(r" ?UTC$", "Z", iso))
        try:
            if not re.search("[:-]", text):
                return cls(parse_duration(text.strip()))
            if re.match(r"\d\d:", iso):
                return cls(time.fromisoformat(iso))
            if (stated := datetime.fromisoformat(iso)).year in _YEARS:
                return cls(stated)
        except ValueError:
            pass
        raise ValueError(
            f"{text!r} is not a time; write it like 2025-03-14T03:00:00Z, 03:00, "
            "or 15m for so long before the capture"
        )

    @property
    def is_absolute(self) -> bool:
        return isinstance(self.value, timedelta) or self.value.tzinfo is not None

    def in_zone(self, zone: tzinfo) -> Self:
        return replace(self, zone=zone)

    def resolve(self, end: datetime, start: datetime | None = None) -> datetime:
        """A time of day is the last such before `end`, unless the next is nearer to the period."""
        if isinstance(self.value, timedelta):
            return end - self.value
        zone = self.value.tzinfo or self.zone
        if isinstance(self.value, datetime):
            return self.value.replace(tzinfo=zone).astimezone(UTC)
        today = datetime.combine(end.astimezone(zone).date(), self.value, zone)
        last = today if today <= end else today - _DAY
        is_far = start and start - last > last + _DAY - end
        return (last + _DAY if is_far else last).astimezone(UTC)
