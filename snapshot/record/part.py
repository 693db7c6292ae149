"""One capture in the spool: a run of the recorder, or a node's evidence.

Its folder has `capture.json`, and for each table a file NUMBER.TABLE for each segment of time. The
number is the segment's start, in microseconds since 1970. The files 0.TABLE hold what was still
true when the oldest segment began.
"""

import shutil
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

import msgspec
import polars as pl
import pyarrow as pa

from kubecoroner.snapshot.bundle.manifest import Capture
from kubecoroner.snapshot.bundle.schema import CHANGES, COVERAGE, FILES, Table
from kubecoroner.snapshot.record.segments import SegmentWriter, read_segments, replace_file

CAPTURE_FILE = "capture.json"

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
_BASE = 0
# A batch is copied several times, and the allocators keep much of what is freed.
_FOLDED_BYTES = 1 << 19
# By table, what a newer row replaces an older one by, and which rows outlive their segment.
_STATE = {
    CHANGES: (["api_group", "kind", "namespace", "name"], pl.col("change") != "deleted"),
    COVERAGE: (["source", "target", "namespace"], pl.col("source") != "logs"),
    FILES: (["probe", "path"], pl.lit(True)),
}


class Part:
    """Times are by the collector's clock, as in `Capture`. One thread uses it at a time."""

    def __init__(self, folder: Path, capture: Capture) -> None:
        folder.mkdir(mode=0o700, exist_ok=True)
        self.folder = folder
        self.capture = capture
        self.segment_began = capture.started
        self._writers: dict[Table, SegmentWriter] = {}

    @classmethod
    def recovered(cls, folder: Path) -> "Part":
        part = cls(folder, msgspec.json.decode((folder / CAPTURE_FILE).read_bytes(), type=Capture))
        part.segment_began = part.ended
        part._fold_dropped_segments()
        return part

    @property
    def ended(self) -> datetime:
        return self.capture.ended or self.capture.started

    def write(self, table: Table, rows: pa.Table) -> None:
        if table not in self._writers:
            number = (self.segment_began - _EPOCH) // _MICROSECOND
            self._writers[table] = SegmentWriter(self._path(number, table), table)
        self._writers[table].write(rows)

    def save(self, capture: Capture) -> None:
        """The rows first, so that the capture never claims a time whose rows were lost."""
        for writer in self._writers.values():
            writer.flush()
        self.capture = capture
        (draft := self.folder / "draft").write_bytes(msgspec.json.encode(capture))
        replace_file(draft, self.folder / CAPTURE_FILE)

    def end_segment(self, now: datetime) -> None:
        while self._writers:
            self._writers.popitem()[1].close()
        self.segment_began = now

    def segment_size(self) -> int:
        number = (self.segment_began - _EPOCH) // _MICROSECOND
        return sum(self._path(number, table).stat().st_size for table in self._writers)

    def size(self) -> int:
        return sum(path.stat().st_size for path in self.folder.iterdir())

    def files(self, table: Table) -> list[Path]:
        """The oldest first."""
        return sorted(self.folder.glob(f"*.{table.name}"), key=lambda path: int(path.stem))

    def end_of_oldest_segment(self) -> datetime | None:
        """None if there is only the last."""
        starts = (_EPOCH + number * _MICROSECOND for number in self._numbers())
        return next((began for began in starts if began > self.capture.started), None)

    def drop_until(self, time: datetime) -> None:
        self.save(msgspec.structs.replace(self.capture, started=time))
        self._fold_dropped_segments()

    def remove(self) -> None:
        (self.folder / CAPTURE_FILE).unlink(missing_ok=True)  # then the rest counts for nothing
        shutil.rmtree(self.folder)

    def _numbers(self) -> list[int]:
        return sorted({int(path.stem) for path in self.folder.glob("[0-9]*.*")} - {_BASE})

    def _fold_dropped_segments(self) -> None:
        """It gives the same result if it is interrupted and run again."""
        if self.capture.source != "record":
            return
        first_kept = (self.capture.started - _EPOCH) // _MICROSECOND
        for number in (each for each in self._numbers() if each < first_kept):
            for table in _STATE:
                if self._path(number, table).exists():
                    self._fold(table, self._path(number, table))
            for path in self.folder.glob(f"{number}.*"):
                path.unlink()

    def _fold(self, table: Table, segment: Path) -> None:
        base = self._path(_BASE, table)
        writer = SegmentWriter(draft := self.folder / "draft", table)
        for rows in _newest_rows([*filter(Path.exists, [base]), segment], _STATE[table][0]):
            writer.write(rows.filter(_STATE[table][1]).to_arrow())
        writer.close()
        replace_file(draft, base)

    def _path(self, number: int, table: Table) -> Path:
        return self.folder / f"{number}.{table.name}"


def _newest_rows(paths: list[Path], key: list[str]) -> Iterator[pl.DataFrame]:
    """It reads the files twice, and so holds only their keys in memory."""
    batches = read_segments(paths, _FOLDED_BYTES)
    keys = [rows.select(*key, pl.selectors.matches("^time$")) for rows in batches]
    if not keys:
        return
    numbered = pl.concat(keys).with_row_index("row")
    in_order = numbered.sort(pl.selectors.matches("^time$"), "row")
    is_newest = numbered["row"].is_in(in_order.unique(key, keep="last")["row"].implode())
    read = 0
    for rows in read_segments(paths, _FOLDED_BYTES):
        yield rows.filter(is_newest.slice(read, len(rows)))
        read += len(rows)
