"""Writes a bundle atomically: tables are spooled in private, then packed and renamed."""

import io
import os
import shutil
import tempfile
import time
import zipfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import IO, Protocol, Self

import msgspec
import pyarrow as pa
import pyarrow.compute as pc

from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.bundle.encryption import Encryption
from kubecoroner.snapshot.bundle.manifest import MANIFEST, Capture, Cluster, Manifest, tables_of
from kubecoroner.snapshot.bundle.reader import sha256_of
from kubecoroner.snapshot.bundle.schema import COVERAGE, TABLES, Coverage, Table
from kubecoroner.snapshot.bundle.spool import Spool
from kubecoroner.version import __version__

_ZIP64_RECORDS = 512  # at most what a zip of over 2 GB spends on longer offsets


@dataclass(frozen=True)
class Written:
    path: Path
    size: int
    sha256: str
    manifest: Manifest
    exceeds: int | None = None  # the size limit that it could not meet
    # For the summary, which cannot read an encrypted file: the rows about gaps and about objects.
    coverage: Sequence[Coverage] = ()
    encrypted_to: int = 0  # how many keys


class SizeLimit(Protocol):
    """A maximum size, and a way to cut a bundle down to it."""

    @property
    def max_size(self) -> int: ...

    def fit(
        self,
        spools: dict[Table, Spool],
        captures: list[Capture],
        size: Callable[[Mapping[Table, Spool]], int],
    ) -> bool:
        """Replace tables in `spools` with smaller ones. False if the bundle is still too large."""


class Rewriter(Protocol):
    """A last pass, which sees all the evidence at once."""

    def rewrite(
        self, spools: dict[Table, Spool], captures: list[Capture], note: str | None
    ) -> tuple[list[Capture], str | None]:
        """Replace the tables in `spools`, and return the manifest's new captures and note."""


class BundleWriter:
    """Nothing appears under the final name until `finish`."""

    def __init__(
        self,
        path: Path,
        *,
        force: bool = False,
        limit: SizeLimit | None = None,
        encryption: Encryption | None = None,
        rewriter: Rewriter | None = None,
    ) -> None:
        self._path = path
        self._force = force
        self._limit = limit
        self._encryption = encryption
        self._rewriter = rewriter
        self._refuse_to_replace()
        try:
            # Beside the bundle: /tmp is often small, or in memory.
            self._spools = {
                table: Spool(table, path.parent, draft=bool(rewriter)) for table in TABLES
            }
        except OSError as error:
            raise self._cannot_write(error) from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        for spool in self._spools.values():
            spool.discard()
        if isinstance(error, OSError):
            raise self._cannot_write(error) from error

    def write(self, table: Table, rows: pa.Table | pa.RecordBatch) -> None:
        self._spools[table].write(rows)

    def finish(self, captures: list[Capture], note: str | None = None) -> Written:
        """Pack the bundle. One that cannot meet the size limit goes under another name."""
        if self._rewriter:
            captures, note = self._rewriter.rewrite(self._spools, captures, note)
        if len({capture.anonymized for capture in captures}) > 1:
            raise KubecoronerError(
                "The parts are not all anonymized with one map, so their names would not agree. "
                "Pass --anonymize with the map that was used, or merge the original bundles."
            )

        version = 2 if any(capture.source == "record" for capture in captures) else 1

        def manifest_of(spools: Mapping[Table, Spool]) -> Manifest:
            return Manifest(
                format_version=version,
                tool_version=__version__,
                note=note,
                cluster=_known_cluster(captures),
                captures=captures,
                members={table.member: spools[table].member for table in tables_of(version)},
            )

        exceeded = None
        if self._limit and not self._limit.fit(
            self._spools, captures, lambda each: self._largest_size(manifest_of(each))
        ):
            exceeded = self._limit.max_size
        manifest = manifest_of(self._spools)
        path = self._oversize_path() if exceeded else self._path
        coverage = _telling_coverage(self._spools[COVERAGE])
        keys = len(self._encryption.recipients) if self._encryption else 0
        return Written(path, *self._publish(manifest, path), manifest, exceeded, coverage, keys)

    def _largest_size(self, manifest: Manifest) -> int:
        size = _packed_size(manifest)
        return self._encryption.largest_size(size) if self._encryption else size

    def _publish(self, manifest: Manifest, path: Path) -> tuple[int, str]:
        # In the same folder, since only a rename within one file system is atomic.
        handle, name = tempfile.mkstemp(prefix=".kubecoroner-", dir=path.parent)
        packed = Path(name)
        try:
            with os.fdopen(handle, "wb") as file:
                self._fill(file, manifest)
                file.flush()
                os.fsync(handle)
            facts = packed.stat().st_size, sha256_of(packed)
            self._refuse_to_replace()
            packed.replace(path)
        finally:
            packed.unlink(missing_ok=True)
        return facts

    def _fill(self, file: IO[bytes], manifest: Manifest) -> None:
        tables = {table.member: self._spools[table].file for table in manifest.tables}
        if not self._encryption:
            _pack(file, manifest, tables)
            return
        # Packing seeks, so it needs a file. Like the spools, this one has no name.
        with tempfile.TemporaryFile(prefix=".kubecoroner-", dir=self._path.parent) as plain:
            _pack(plain, manifest, tables)
            plain.seek(0)
            self._encryption.copy(plain, file)

    def _oversize_path(self) -> Path:
        age = ".age" if self._encryption else ""
        stem = self._path.name.removesuffix(age).removesuffix(".zip")
        names = chain([stem], (f"{stem}.{number}" for number in count(2)))
        paths = (self._path.with_name(f"{name}.oversize.zip{age}") for name in names)
        return next(path for path in paths if self._force or not path.exists())

    def _refuse_to_replace(self) -> None:
        if self._path.exists() and not self._path.is_file():
            raise KubecoronerError(f"{self._path} is not a file; name one, such as site.zip.")
        if self._path.exists() and not self._force:
            raise KubecoronerError(f"{self._path} exists; choose another name or pass --force.")

    def _cannot_write(self, error: OSError) -> KubecoronerError:
        return KubecoronerError(f"Cannot write {self._path}: {error.strerror or error}.")


def _pack(file: IO[bytes], manifest: Manifest, tables: Mapping[str, IO[bytes]]) -> None:
    """Each table is closed once it is copied, which frees its disk space."""
    # A board without a clock battery boots into 1970, which zip cannot hold.
    now = max(time.localtime()[:6], (1980, 1, 1, 0, 0, 0))
    text = io.BytesIO(msgspec.json.format(msgspec.json.encode(manifest)))
    with zipfile.ZipFile(file, "w") as archive:
        for name, source in {MANIFEST: text, **tables}.items():
            info = zipfile.ZipInfo(name, now)
            info.file_size = source.seek(0, os.SEEK_END)
            source.seek(0)
            with source, archive.open(info, "w") as member:
                shutil.copyfileobj(source, member, 1 << 20)


def _packed_size(manifest: Manifest) -> int:
    empty = io.BytesIO()
    _pack(empty, manifest, {name: io.BytesIO() for name in manifest.members})
    size = empty.tell() + sum(member.size for member in manifest.members.values())
    return size + _ZIP64_RECORDS if size > 2 * 10**9 else size


def _telling_coverage(spool: Spool) -> list[Coverage]:
    """Not every row, since a large cluster has very many complete logs."""
    rows: list[Coverage] = []
    for group in spool.row_groups():
        gap = pc.not_equal(group["status"], "complete")
        of_objects = pc.is_in(group["source"], pa.array(["objects", "recording"]))
        some = group.filter(pc.or_(gap, of_objects)).drop_columns(["capture", "time"])
        rows += [Coverage(**row) for row in some.to_pylist()]
    # A node's capture may have the log that the API server failed to give.
    missed = pa.array([row.target for row in rows if row.source == "logs"], pa.string())
    elsewhere = {
        (row["source"], row["target"], row["node"])
        for group in (spool.row_groups() if missed else ())
        for row in group.filter(pc.is_in(group["target"], missed)).to_pylist()
        if row["status"] == "complete"
    }
    return [
        r for r in rows if r.status != "failed" or (r.source, r.target, r.node) not in elsewhere
    ]


def _known_cluster(captures: list[Capture]) -> Cluster:
    clusters = [capture.cluster for capture in captures]
    return Cluster(
        uid=next((cluster.uid for cluster in clusters if cluster.uid), None),
        ca_sha256=next((cluster.ca_sha256 for cluster in clusters if cluster.ca_sha256), None),
        service_uid=next((each.service_uid for each in clusters if each.service_uid), None),
    )
