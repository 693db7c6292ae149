"""The geometry of the timeline chart. Widths are percentages, so that its text never scales."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import groupby
from math import sqrt

from kubecoroner.analysis.findings import Incident
from kubecoroner.analysis.report.context import SLOTS, Activity, Bar

LANE_HEIGHT = 30
_TICKS = 4
_NARROWEST_BAND = 0.6


@dataclass(frozen=True)
class ChartColumn:
    x: float
    height: float
    warning_height: float
    caption: str


@dataclass(frozen=True)
class Lane:
    name: str
    entries: int
    columns: list[ChartColumn]


@dataclass(frozen=True)
class Band:
    number: int
    x: float
    width: float
    incident: Incident


def lanes(activity: Activity) -> list[Lane]:
    """One for each type of entry, on a square-root scale, so that a single entry is visible."""
    tallest = max((bar.entries for bar in activity.bars), default=1)

    def column(bar: Bar) -> ChartColumn:
        height = max(4, (LANE_HEIGHT - 4) * sqrt(bar.entries / tallest))
        warning_height = max(3, height * bar.warnings / bar.entries) if bar.warnings else 0
        time = activity.time_at(bar.slot)
        caption = f"{time:%Y-%m-%d %H:%M:%S}: {bar.entries:,}, {bar.warnings:,} of them warnings"
        x = 100 * bar.slot / SLOTS
        return ChartColumn(round(x, 2), round(height, 1), round(warning_height, 1), caption)

    by_type = {name: list(bars) for name, bars in groupby(activity.bars, lambda bar: bar.type)}
    return [
        Lane(f"{name}s".capitalize(), sum(bar.entries for bar in bars), [*map(column, bars)])
        for name, bars in by_type.items()
    ]


def bands(activity: Activity, incidents: list[Incident]) -> list[Band]:
    """For each incident that the chart's period holds a part of."""
    start, seconds = activity.start, (activity.slot * SLOTS).total_seconds()
    found = []
    for number, incident in enumerate(incidents, 1):
        times = filter(None, (incident.began, incident.ended))
        edges = [100 * (time.timestamp() - start) / seconds for time in times]
        if edges[-1] >= 0 and edges[0] <= 100:
            left = max(edges[0], 0)
            width = max(min(edges[-1], 100) - left, _NARROWEST_BAND)
            found.append(Band(number, round(left, 2), round(width, 2), incident))
    return found


def ticks(activity: Activity) -> list[tuple[float, str]]:
    span = activity.slot * SLOTS
    if span > timedelta(days=3):
        form = "%b %d"
    elif span >= timedelta(days=1):
        form = "%a %Hh"
    else:
        form = "%H:%M" if span >= timedelta(minutes=30) else "%H:%M:%S"
    shares = (tick / (_TICKS - 1) for tick in range(_TICKS))
    return [(round(100 * at, 2), format(activity.time_at(SLOTS * at), form)) for at in shares]
