"""Passes a bundle that exists through the redactor again."""

import tempfile
from pathlib import Path

import polars as pl
import pyarrow.parquet as pq

from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.bundle.reader import unpack
from kubecoroner.snapshot.bundle.schema import TABLES
from kubecoroner.snapshot.bundle.writer import BundleWriter, Written
from kubecoroner.snapshot.recorder import Recorders
from kubecoroner.snapshot.redact.redactor import Redactor


def redact_bundle(bundle: Path, writer: BundleWriter, redactor: Redactor) -> Written:
    """Every row, capture and earlier marker stays. The new markers all have one key."""
    recorders = Recorders(writer, redactor)
    with tempfile.TemporaryDirectory(prefix="kubecoroner-") as folder:
        manifest = unpack(bundle, Path(folder))
        by_id = {capture.id: recorders.of(capture) for capture in manifest.captures}
        for table in TABLES:
            with pq.ParquetFile(Path(folder, table.member)) as source:
                for group in range(source.num_row_groups):
                    rows = pl.DataFrame(source.read_row_group(group))
                    for (capture,), part in rows.group_by("capture", maintain_order=True):
                        if capture not in by_id:
                            raise KubecoronerError(
                                f"{bundle} is damaged: {table.member} names an unknown capture."
                            )
                        by_id[capture].add_rows(table, part)
    return writer.finish(recorders.close(), redactor.text(manifest.note))
