"""The rows of a bundle that exists, for the commands that write them into another."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from kubecoroner.snapshot.bundle.manifest import Manifest
from kubecoroner.snapshot.bundle.reader import DamagedError, unpack
from kubecoroner.snapshot.bundle.schema import Table


@dataclass(frozen=True)
class Stored:
    path: Path
    manifest: Manifest
    _folder: Path

    def row_groups(self) -> Iterator[tuple[Table, pa.Table]]:
        for table in self.manifest.tables:
            try:
                with pq.ParquetFile(self._folder / table.member) as source:
                    for group in range(source.num_row_groups):
                        rows = source.read_row_group(group, use_threads=False)
                        rows.validate(full=True)
                        yield table, rows
            except (pa.ArrowException, OSError) as error:
                raise DamagedError(self.path, f"{table.member} cannot be decoded") from error


@contextmanager
def stored(bundle: Path) -> Iterator[Stored]:
    with tempfile.TemporaryDirectory(prefix="kubecoroner-") as folder:
        yield Stored(bundle, unpack(bundle, Path(folder)), Path(folder))
