"""A period of a recording, which is the `target` of a row of `coverage`."""

from datetime import UTC, datetime
from typing import NamedTuple, Self

from kubecoroner.time_zones import rfc3339


class Period(NamedTuple):
    start: datetime
    end: datetime

    def __str__(self) -> str:
        return "/".join(rfc3339(time.astimezone(UTC), "seconds") for time in self)

    @classmethod
    def parse(cls, text: str) -> Self | None:
        try:
            start, end = (
                datetime.strptime(each, "%Y-%m-%dT%H:%M:%S%z") for each in text.split("/")
            )
            return cls(start.astimezone(UTC), end.astimezone(UTC))
        except (ValueError, OverflowError):
            return None
