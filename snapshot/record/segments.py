"""Files of rows that can be read up to their last flush, however their writer ended."""

import os
import struct
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

import polars as pl
import pyarrow as pa
import zstandard

from kubecoroner.snapshot.bundle.schema import TABLES, Table
from kubecoroner.snapshot.bundle.spool import arrow_schema

_BATCH_ROWS = 100
_HEADER = struct.Struct("<II")  # the size and the CRC-32 of the compressed batch that follows


class SegmentWriter:
    """One zstd stream, so that a version of an object costs little more than what is new in it."""

    def __init__(self, path: Path, table: Table) -> None:
        self._file = path.open("wb")
        self._schema = arrow_schema(table)
        self._zstd = zstandard.ZstdCompressor(level=6).compressobj()
        self._is_flushed = True
        _sync(path.parent)

    def write(self, rows: pa.Table) -> None:
        for batch in rows.select(self._schema.names).cast(self._schema).to_batches(_BATCH_ROWS):
            data = self._zstd.compress(batch.serialize().to_pybytes())
            data += self._zstd.flush(zstandard.COMPRESSOBJ_FLUSH_BLOCK)
            self._file.write(_HEADER.pack(len(data), zlib.crc32(data)) + data)
            self._is_flushed = False

    def flush(self) -> None:
        if not self._is_flushed:
            self._file.flush()
            os.fsync(self._file.fileno())
            self._is_flushed = True

    def close(self) -> None:
        self.flush()
        self._file.close()


def read_segments(paths: Iterable[Path], batch_bytes: int = 4 << 20) -> Iterator[pl.DataFrame]:
    """In batches of about that size, though they were written in many small ones."""
    batches: list[pa.RecordBatch] = []
    size = 0
    for batch in (batch for path in paths for batch in _batches(path)):
        batches.append(batch)
        if (size := size + batch.nbytes) >= batch_bytes:
            yield pl.DataFrame(pa.Table.from_batches(batches).combine_chunks())
            batches, size = [], 0
    if batches:
        yield pl.DataFrame(pa.Table.from_batches(batches).combine_chunks())


def _batches(path: Path) -> Iterator[pa.RecordBatch]:
    """What follows the last flush may be cut short or garbled. The file's suffix is its table."""
    [schema] = (arrow_schema(table) for table in TABLES if path.suffix == f".{table.name}")
    zstd, size_of_file = zstandard.ZstdDecompressor().decompressobj(), path.stat().st_size
    with path.open("rb") as file:
        while len(header := file.read(_HEADER.size)) == _HEADER.size:
            size, checksum = _HEADER.unpack(header)
            data = file.read(min(size, size_of_file))
            if not data or zlib.crc32(data) != checksum:
                return
            yield pa.ipc.read_record_batch(pa.py_buffer(zstd.decompress(data)), schema)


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
