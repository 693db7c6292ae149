"""Writes small bundles, and reads any bundle without the product's own reader."""

import io
import json
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import pyarrow.parquet

from kubecoroner.snapshot.bundle.manifest import Capture
from kubecoroner.snapshot.bundle.schema import ApiObject
from kubecoroner.snapshot.bundle.writer import BundleWriter, Written
from kubecoroner.snapshot.recorder import Record, Recorder

Row = dict[str, Any]


def write_bundle(path: Path, *records: Record, note: str | None = None) -> Written:
    with BundleWriter(path) as writer:
        recorder = Recorder(writer, Capture(source="api"))
        recorder.add(*records)
        return writer.finish([recorder.close()], note)


def api_object(manifest: dict[str, Any]) -> ApiObject:
    group, _, version = manifest["apiVersion"].rpartition("/")
    metadata = manifest["metadata"]
    identity = manifest["kind"], metadata.get("namespace", ""), metadata["name"]
    return ApiObject(group, version, *identity, metadata.get("uid"), None, json.dumps(manifest))


@dataclass(frozen=True, repr=False)
class Contents:
    manifest: dict[str, Any]
    tables: dict[str, list[Row]]

    @classmethod
    def of(cls, path: Path) -> Self:
        with zipfile.ZipFile(path) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        manifest = json.loads(members.pop("manifest.json"))
        tables = {
            Path(name).stem: pyarrow.parquet.read_table(io.BytesIO(data)).to_pylist()
            for name, data in members.items()
        }
        return cls(manifest, tables)

    def rows(self, table: str, /, **where: object) -> list[Row]:
        return [row for row in self.tables[table] if where.items() <= row.items()]

    def row(self, table: str, /, **where: object) -> Row:
        (only,) = self.rows(table, **where)
        return only

    def document(self, kind: str, name: str) -> dict[str, Any]:
        return dict(json.loads(self.row("objects", kind=kind, name=name)["json"]))

    def messages(self, stream: str) -> list[str]:
        return [row["message"] for row in self.rows("logs", stream=stream)]

    def gaps(self, **where: object) -> dict[str, str]:
        """The status of each target that is not complete."""
        rows = self.rows("coverage", **where)
        return {row["target"]: row["status"] for row in rows if row["status"] != "complete"}

    def places_of(self, text: str) -> set[str]:
        """The decoded columns that hold this text."""
        return {
            f"{table}.{column}"
            for table, rows in (self.tables | {"manifest": [self.manifest]}).items()
            for row in rows
            for column, value in row.items()
            if text in str(value)
        }
