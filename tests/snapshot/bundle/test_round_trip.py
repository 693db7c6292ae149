"""What was written is what is read: today, and from every format that there has been."""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import pyarrow as pa
import pytest

import kubecoroner
from kubecoroner.analysis.database.catalog import public_views
from kubecoroner.analysis.database.open_bundle import OpenBundle
from kubecoroner.snapshot.bundle.manifest import FORMAT_VERSION, Capture
from kubecoroner.snapshot.bundle.schema import TABLES
from kubecoroner.snapshot.bundle.spool import arrow_schema
from kubecoroner.snapshot.bundle.writer import BundleWriter
from tests.snapshot.bundles import Contents
from tests.support.random_text import random_text

FROZEN = Path(__file__).with_name("frozen")  # never record these again
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
VALUES = {
    str: lambda random: random_text(random, random.choice([3, 300])) + random.choice(["", "\r\n"]),
    int: lambda random: random.randint(-(2**62), 2**62) >> random.randrange(63),
    bool: lambda random: random.random() < 0.5,
    datetime: lambda random: EPOCH + timedelta(microseconds=random.randint(-(10**15), 10**16)),
}


def random_row(random, table):
    return {
        c.name: VALUES[c.type](random) if random.random() < 0.9 else None for c in table.columns
    }


@pytest.mark.parametrize("seed", range(5))
def test_any_rows_come_back_as_they_were(seed, tmp_path):
    random = Random(seed)
    wrote = {table: [] for table in TABLES}
    with BundleWriter(tmp_path / "site.zip") as writer:
        for table in random.choices(TABLES, k=12):
            rows = [random_row(random, table) for _ in range(random.choice([0, 1, 150]))]
            writer.write(table, pa.Table.from_pylist(rows, arrow_schema(table)))
            wrote[table] += [tuple(row.values()) for row in rows]
        written = writer.finish([Capture(source="record")], random_text(random))
    with OpenBundle(written.path) as bundle:
        assert bundle.manifest == written.manifest
        assert {t: bundle.query(f"FROM _stored.{t.name}").fetchall() for t in TABLES} == wrote


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
@pytest.mark.long
def test_each_format_has_a_frozen_bundle_that_opens_whole(version):
    path = FROZEN / f"format-{version}.zip"
    stored = Contents.of(path)
    assert stored.manifest["format_version"] == version
    with OpenBundle(path) as bundle:
        for table, rows in stored.tables.items():
            assert rows or (table == "yurthub_cache" and version > 1)
            read = bundle.query(
                f"SELECT {', '.join(rows[0]) if rows else '*'} FROM _stored.{table}"
            ).fetchall()
            assert read == [tuple(row.values()) for row in rows]
    with kubecoroner.open(path) as case:
        for view in public_views():
            case.sql(f"FROM {view}")
        report = case.report()
    assert report.broken_rules == []
    if version == 1:
        assert any(finding.rule.startswith("edge/") for finding in report.findings)
    else:
        assert sum(bool(incident.findings) for incident in report.incidents) == 3


def test_a_bundle_without_a_recording_is_still_format_1(tmp_path):
    with BundleWriter(tmp_path / "site.zip") as writer:
        manifest = writer.finish([Capture(source="api")]).manifest
    assert (manifest.format_version, len(manifest.members)) == (1, 5)
