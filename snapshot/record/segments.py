"""Files of rows that can be read up to their last flush, however their writer ended."""

import io
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import polars as pl
import pyarrow as pa
import zstandard

from kubecoroner.snapshot.bundle.schema import Table
from kubecoroner.snapshot.bundle.spool import arrow_schema

_BATCH_BYTES = 4 << 20


class SegmentWriter:
    """One zstd stream, so that a version of an object costs little more than what is new in it."""

    def __init__(self, path: Path, table: Table) -> None:
        self._file = path.open("wb")
        self._schema = arrow_schema(table)
        self._compressor = zstandard.ZstdCompressor(level=6).stream_writer(self._file)
        self._stream = pa.ipc.new_stream(self._compressor, self._schema)
        self._is_flushed = False
        _sync(path.parent)

    def write(self, rows: pa.Table | pa.RecordBatch) -> None:
        self._stream.write(rows.select(self._schema.names).cast(self._schema))
        self._is_flushed = False

    def flush(self) -> None:
        if not self._is_flushed:
            self._compressor.flush()
            os.fsync(self._file.fileno())
            self._is_flushed = True

    def close(self) -> None:
        self._stream.close()
        self._is_flushed = False
        self.flush()
        self._file.close()


def read_segments(paths: Iterable[Path]) -> Iterator[pl.DataFrame]:
    """In a few large batches, though they were written in many small ones."""
    batches: list[pa.RecordBatch] = []
    size = 0
    for batch in (batch for path in paths for batch in _batches(path)):
        batches.append(batch)
        if (size := size + batch.nbytes) >= _BATCH_BYTES:
            yield pl.DataFrame(pa.Table.from_batches(batches).combine_chunks())
            batches, size = [], 0
    if batches:
        yield pl.DataFrame(pa.Table.from_batches(batches).combine_chunks())


def _batches(path: Path) -> Iterator[pa.RecordBatch]:
    # What follows the last flush may be cut short or garbled. Arrow reports that as an OSError.
    with path.open("rb") as file, suppress(pa.ArrowInvalid, OSError, zstandard.ZstdError):
        text = io.BufferedReader(zstandard.ZstdDecompressor().stream_reader(file))
        for batch in pa.ipc.open_stream(text):
            batch.validate(full=True)
            yield batch


def replace_file(draft: Path, path: Path) -> None:
    """After a power cut, the file is whole: the old one or the new."""
    _sync(draft)
    draft.replace(path)
    _sync(path.parent)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
