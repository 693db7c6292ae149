"""What is written can be read back, by this program or any other."""

import errno
import zipfile
from datetime import UTC, datetime
from pathlib import Path

import duckdb
import pytest

from kubecoroner import KubecoronerError
from kubecoroner.snapshot.bundle.reader import unpack
from kubecoroner.snapshot.bundle.schema import FORMAT_1_TABLES, CacheFile, Coverage, File, LogStream
from kubecoroner.snapshot.bundle.writer import BundleWriter
from kubecoroner.snapshot.logs.log_lines import LogChunk
from tests.lab.manifests import resource
from tests.snapshot.bundles import Contents, api_object, write_bundle

NOON = datetime(2025, 3, 1, 12, tzinfo=UTC)
ONE_OF_EACH = (
    api_object(resource("Pod", "shop/web")),
    LogChunk(LogStream("shop/web/app"), 1, "2025-03-01T12:00:00Z Grüße\n".encode()),
    File(node="edge-1", probe="uname", path="uname -m", exit_status=0, content="aarch64"),
    CacheFile(node="edge-1", component="kubelet", path="a", modified=NOON, size=2, json="{}"),
    Coverage(source="objects", target="secrets", status="forbidden"),
)


def test_plain_duckdb_reads_the_unzipped_tables(tmp_path: Path) -> None:
    written = write_bundle(tmp_path / "site.zip", *ONE_OF_EACH)
    with zipfile.ZipFile(written.path) as archive:
        assert {member.compress_type for member in archive.infolist()} == {zipfile.ZIP_STORED}
        archive.extractall(tmp_path)

    expected = {
        "objects": ("json ->> '$.metadata.name'", "web"),
        "logs": ("(time, message)", (NOON, "Grüße")),
        "files": ("(exit_status, content)", (0, "aarch64")),
        "yurthub_cache": ("(modified, problem)", (NOON, None)),
        "coverage": ("status", "forbidden"),
    }
    capture = written.manifest.captures[0].id
    for table in FORMAT_1_TABLES:
        expression, value = expected[table.name]
        rows = duckdb.read_parquet(str(tmp_path / table.member)).select(f"capture, {expression}")
        assert rows.fetchall() == [(capture, value)]


def test_an_empty_bundle_has_every_table_with_its_columns(tmp_path: Path) -> None:
    written = write_bundle(tmp_path / "site.zip", note="nothing yet")
    assert unpack(written.path, tmp_path) == written.manifest
    for table in FORMAT_1_TABLES:
        rows = duckdb.read_parquet(str(tmp_path / table.member))
        assert rows.columns == [column.name for column in table.columns]
        assert rows.fetchall() == []


def test_rows_survive_being_written_in_several_batches(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr("kubecoroner.snapshot.recorder._BATCH_BYTES", 1000)
    names = [f"web-{number}" for number in range(20)]
    written = write_bundle(tmp_path / "site.zip", *(api_object(resource("Pod", n)) for n in names))
    assert [row["name"] for row in Contents.of(written.path).rows("objects")] == names
    assert written.manifest.members["objects.parquet"].rows == len(names)


def test_a_failure_keeps_the_old_file_and_leaves_no_spool(tmp_path: Path) -> None:
    path = tmp_path / "site.zip"
    path.write_text("old")
    with pytest.raises(KubecoronerError, match="No space left"), BundleWriter(path, force=True):
        raise OSError(errno.ENOSPC, "No space left on device")
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "old"


def test_a_file_that_appears_meanwhile_is_not_replaced(tmp_path: Path) -> None:
    path = tmp_path / "site.zip"
    with pytest.raises(KubecoronerError, match="exists"), BundleWriter(path) as writer:
        path.write_text("another run's")
        writer.finish([])
    assert path.read_text() == "another run's"


@pytest.mark.parametrize(("name", "cause"), [(".", "not a file"), ("no/site.zip", "No such file")])
def test_a_hopeless_output_is_refused_at_once(tmp_path: Path, name: str, cause: str) -> None:
    with pytest.raises(KubecoronerError, match=cause):
        BundleWriter(tmp_path / name, force=True)
