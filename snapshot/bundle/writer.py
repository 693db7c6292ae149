"""Writes a bundle atomically: tables are spooled in private, then packed and renamed."""

import os
import shutil
import tempfile
import zipfile
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Self

import msgspec
import pyarrow as pa
import pyarrow.parquet as pq

from kubecoroner import __version__
from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.bundle.manifest import MANIFEST, Capture, Cluster, Manifest, Member
from kubecoroner.snapshot.bundle.reader import sha256_of
from kubecoroner.snapshot.bundle.schema import TABLES, Table

_ARROW_TYPES = {
    str: pa.large_string(),
    int: pa.int64(),
    bool: pa.bool_(),
    datetime: pa.timestamp("us", tz="UTC"),
}
# With Parquet's default encodings a bundle is larger than a tar.gz of the same text.
_ENCODINGS = {
    "time": "DELTA_BINARY_PACKED",
    "line": "DELTA_BINARY_PACKED",
    "message": "DELTA_BYTE_ARRAY",
    "json": "DELTA_LENGTH_BYTE_ARRAY",
    "content": "DELTA_LENGTH_BYTE_ARRAY",
}
_ZSTD_LEVEL = 9


@dataclass(frozen=True)
class Written:
    path: Path
    size: int
    sha256: str
    manifest: Manifest


def arrow_schema(table: Table) -> pa.Schema:
    return pa.schema([(column.name, _ARROW_TYPES[column.type]) for column in table.columns])


class BundleWriter:
    """Nothing appears under the final name until `finish`, and leaving removes the spool."""

    def __init__(self, path: Path, *, force: bool = False) -> None:
        self._path = path
        self._force = force
        self._refuse_to_replace()
        try:
            # Beside the bundle, since only a rename within one file system is atomic.
            self._spool = Path(tempfile.mkdtemp(prefix=".kubecoroner-", dir=path.parent))
        except OSError as error:
            raise self._cannot_write(error) from error
        self._tables = {table: self._open(table) for table in TABLES}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        for writer in self._tables.values():
            writer.is_open = False  # or it would try to write its footer when collected
        shutil.rmtree(self._spool, ignore_errors=True)
        if isinstance(error, OSError):
            raise self._cannot_write(error) from error

    def write(self, table: Table, rows: pa.Table | pa.RecordBatch) -> None:
        writer = self._tables[table]
        if rows.num_rows:
            writer.write(rows.select(writer.schema.names).cast(writer.schema))

    def finish(self, captures: list[Capture], note: str | None = None) -> Written:
        for writer in self._tables.values():
            writer.close()
        manifest = Manifest(
            tool_version=__version__,
            note=note,
            cluster=_known_cluster(captures),
            captures=captures,
            members={table.member: _describe(self._spool / table.member) for table in TABLES},
        )
        packed = self._pack(manifest)
        written = Written(self._path, packed.stat().st_size, sha256_of(packed), manifest)
        self._refuse_to_replace()
        packed.replace(self._path)
        return written

    def _open(self, table: Table) -> pq.ParquetWriter:
        schema = arrow_schema(table)
        encodings = {name: _ENCODINGS[name] for name in schema.names if name in _ENCODINGS}
        repetitive = [name for name in schema.names if name not in encodings]
        return pq.ParquetWriter(
            self._spool / table.member,
            schema,
            compression="zstd",
            compression_level=_ZSTD_LEVEL,
            column_encoding=encodings,
            use_dictionary=repetitive,
            write_statistics=[name for name in schema.names if name in (*repetitive, "time")],
            data_page_size=4 << 20,
            store_schema=False,
        )

    def _pack(self, manifest: Manifest) -> Path:
        (self._spool / MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)))
        packed = self._spool / "bundle.zip"
        packed.touch(mode=0o600)
        with packed.open("wb") as file:
            # Not strict: a board without a clock battery boots into 1970, which zip cannot hold.
            with zipfile.ZipFile(file, "w", strict_timestamps=False) as archive:
                for name in (MANIFEST, *manifest.members):
                    archive.write(self._spool / name, name)
                    (self._spool / name).unlink()
            file.flush()
            os.fsync(file.fileno())
        return packed

    def _refuse_to_replace(self) -> None:
        if self._path.exists() and not self._path.is_file():
            raise KubecoronerError(f"{self._path} is not a file; name one, such as site.zip.")
        if self._path.exists() and not self._force:
            raise KubecoronerError(f"{self._path} exists; choose another name or pass --force.")

    def _cannot_write(self, error: OSError) -> KubecoronerError:
        return KubecoronerError(f"Cannot write {self._path}: {error.strerror or error}.")


def _known_cluster(captures: list[Capture]) -> Cluster:
    clusters = [capture.cluster for capture in captures]
    return Cluster(
        uid=next((cluster.uid for cluster in clusters if cluster.uid), None),
        ca_sha256=next((cluster.ca_sha256 for cluster in clusters if cluster.ca_sha256), None),
        service_uid=next((each.service_uid for each in clusters if each.service_uid), None),
    )


def _describe(path: Path) -> Member:
    return Member(pq.read_metadata(path).num_rows, path.stat().st_size, sha256_of(path))
