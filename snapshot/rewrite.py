"""Passes a bundle that exists through the redactor again."""

from pathlib import Path

import polars as pl

from kubecoroner.snapshot.bundle.reader import DamagedError
from kubecoroner.snapshot.bundle.stored import stored
from kubecoroner.snapshot.bundle.writer import BundleWriter, Written
from kubecoroner.snapshot.recorder import Recorders
from kubecoroner.snapshot.redact.redactor import Redactor


def redact_bundle(bundle: Path, writer: BundleWriter, redactor: Redactor) -> Written:
    """Every row, capture and earlier marker stays. The new markers all have one key."""
    recorders = Recorders(writer, redactor)
    with stored(bundle) as source:
        by_id = {capture.id: recorders.of(capture) for capture in source.manifest.captures}
        for table, rows in source.row_groups():
            for (capture,), part in pl.DataFrame(rows).group_by("capture", maintain_order=True):
                if capture not in by_id:
                    raise DamagedError(bundle, f"{table.member} names an unknown capture")
                by_id[capture].add_rows(table, part)
    return writer.finish(recorders.close(), redactor.text(source.manifest.note))
