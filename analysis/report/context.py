"""What a report shows beside its findings: the nodes, and what happened when."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta, tzinfo

from msgspec import Struct

from kubecoroner.analysis.database.connection import Database
from kubecoroner.analysis.findings import Incident
from kubecoroner.time_zones import in_zone

SLOTS = 60
_SLOT_SECONDS = (1, 2, 3, 5, 10, 30, 60, 180, 360, 720, 1440, 2880, 10_080, 43_200, 525_600)
_LATEST_WARNINGS = 12

_NODES = """
    SELECT
        coalesce(nodes.name, hosts.node) AS name,
        coalesce(nodes.architecture, hosts.architecture) AS architecture,
        nodes.ready,
        coalesce(nodes.cordoned, false) AS cordoned,
        nodes.kubelet_version,
        hosts.node IS NOT NULL AS captured,
        hubs.node IS NOT NULL AS has_hub,
        has_hub OR coalesce(contains(nodes.labels::VARCHAR, 'openyurt.io/'), false) AS openyurt,
        hubs.connected,
        duration_text(hubs.silent_seconds) AS cache_age
    FROM nodes
    FULL JOIN hosts ON hosts.node = nodes.name
    LEFT JOIN yurthub_hubs AS hubs ON hubs.node = coalesce(nodes.name, hosts.node)
    WHERE coalesce(nodes.name, hosts.node) IS NOT NULL
    ORDER BY nodes.ready IS false OR hubs.connected IS false DESC, captured DESC, name
"""

# The chart ends with the last capture. One boot a year ago must not squeeze the rest into a slot.
_EXTENT = """
    WITH last_capture AS (SELECT greatest(captured_at(), max(ended)) AS ended FROM captures)

    SELECT
        ceil(epoch(coalesce(any_value(ended), max(time)))),
        epoch(coalesce(quantile_disc(time, 0.1) FILTER (warning), quantile_disc(time, 0.1))),
        count(*)
    FROM timeline
    CROSS JOIN last_capture
    HAVING count(time) > 0
"""

_BARS = """
    SELECT
        type,
        least(floor((epoch(time) - {start}) / {seconds}), {last})::INTEGER AS slot,
        count(*) AS entries,
        count(*) FILTER (warning) AS warnings
    FROM timeline
    WHERE epoch(time) BETWEEN {start} AND {end}
    GROUP BY ALL
    ORDER BY ALL
"""

_WARNINGS = """
    SELECT
        epoch(time) AS epoch,
        type,
        concat_ws(' ', kind, concat(nullif(namespace, '') || '/', name)) AS subject,
        coalesce(message, '') AS message
    FROM timeline
    WHERE warning AND year(time) BETWEEN 1 AND 9999
    ORDER BY time DESC, subject, message
    LIMIT {most}
"""


class Node(Struct, frozen=True):
    name: str
    architecture: str | None
    ready: bool | None
    cordoned: bool
    kubelet_version: str | None
    captured: bool  # whether the bundle has evidence from the host itself
    has_hub: bool
    openyurt: bool
    connected: bool | None
    cache_age: str | None


class Bar(Struct, frozen=True):
    type: str
    slot: int
    entries: int
    warnings: int


class TimelineEntry(Struct, frozen=True):
    epoch: float
    type: str
    subject: str
    message: str


class Activity(Struct, frozen=True):
    """The timeline, counted in `SLOTS` equal slots."""

    start: float  # in seconds since 1970
    zone: tzinfo
    slot: timedelta
    bars: list[Bar]
    outside: int  # the entries that fall in no slot
    latest_warnings: list[TimelineEntry]

    def time_at(self, slots: float) -> datetime:
        return self.local(self.start + round(slots * self.slot.total_seconds()))

    def local(self, epoch: float) -> datetime:
        return in_zone(datetime.fromtimestamp(0, UTC) + timedelta(seconds=epoch), self.zone)


def list_nodes(database: Database) -> list[Node]:
    """Those with problems first."""
    return database.rows(_NODES, Node)


def count_activity(
    database: Database, zone: tzinfo, incidents: Sequence[Incident] = ()
) -> Activity | None:
    extent = database.execute(_EXTENT).fetchone()
    if extent is None:
        return None
    end, early, total = extent
    # A recording is made for its incidents, however long ago they were.
    early = min([early, *(i.began.timestamp() for i in incidents if i.began and i.worst_moment)])
    seconds = next((s for s in _SLOT_SECONDS if s * SLOTS >= end - early), _SLOT_SECONDS[-1])
    end += -end % min(seconds, 3600)
    start = end - seconds * SLOTS
    bars = database.rows(_BARS.format(start=start, end=end, seconds=seconds, last=SLOTS - 1), Bar)
    return Activity(
        start=start,
        zone=zone,
        slot=timedelta(seconds=seconds),
        bars=bars,
        outside=total - sum(bar.entries for bar in bars),
        latest_warnings=database.rows(_WARNINGS.format(most=_LATEST_WARNINGS), TimelineEntry),
    )
