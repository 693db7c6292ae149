"""Copies the spool into a bundle."""

from datetime import datetime, timedelta
from secrets import token_hex

import polars as pl
from msgspec.structs import replace

from kubecoroner.snapshot.bundle.period import Period
from kubecoroner.snapshot.bundle.schema import CHANGES, COVERAGE, TABLES, Coverage
from kubecoroner.snapshot.record.history import History
from kubecoroner.snapshot.record.periods import periods
from kubecoroner.snapshot.record.segments import read_segments
from kubecoroner.snapshot.recorder import Recorders


def write_history(history: History, recorders: Recorders) -> None:
    """It is redacted again, since a value may have been logged before its Secret was seen."""
    seen_until: datetime | None = None
    with history.kept():
        for part in list(history.parts):
            capture = part.capture
            if capture.source == "record":
                # Each bundle has a different stretch of it, and `merge` takes an id only once.
                capture = replace(capture, id=token_hex(6))
            recorder, of_watches = recorders.of(capture), []
            for table in TABLES:
                for rows in read_segments(part.files(table)):
                    if table is COVERAGE:
                        of_watches += _coverage(rows.filter(source="watch"))
                    elif table is CHANGES:  # an object's versions compress best side by side
                        rows = rows.sort("kind", "namespace", "name", "time")
                    recorder.add_rows(table, rows)
            ahead = timedelta(seconds=capture.clock_offset or 0)
            kept = Period(capture.started + ahead, (capture.ended or capture.started) + ahead)
            if found := periods(of_watches, kept, seen_until):
                recorder.add_all(found)
                seen_until = kept.end.replace(microsecond=0)


def _coverage(rows: pl.DataFrame) -> list[Coverage]:
    return [Coverage(**row) for row in rows.drop("capture").to_dicts()]
