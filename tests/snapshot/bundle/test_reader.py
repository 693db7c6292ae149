"""A file that is not a sound bundle is refused, with the reason."""

import json
import shutil
import struct
import tracemalloc
import zipfile
from pathlib import Path

import pyarrow as pa
import pytest

from kubecoroner import KubecoronerError
from kubecoroner.snapshot.bundle import limits
from kubecoroner.snapshot.bundle.manifest import FORMAT, FORMAT_VERSION
from kubecoroner.snapshot.bundle.reader import NotABundleError, unpack
from kubecoroner.snapshot.bundle.schema import FORMAT_1_TABLES
from tests.snapshot.bundles import Contents, write_bundle
from tests.support.tampering import (
    copy_of_sample,
    edit_manifest,
    edit_table,
    members_of,
    put_table,
    repack,
    zip_of,
)

MEMBERS = ["manifest.json", *(table.member for table in FORMAT_1_TABLES)]


@pytest.fixture
def bundle(tmp_path: Path) -> Path:
    return write_bundle(tmp_path / "site.zip").path


def refusal(bundle: Path) -> str:
    with pytest.raises(KubecoronerError) as error:
        unpack(bundle, bundle.parent)
    return str(error.value)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"logs.parquet": "edited"}, "damaged: logs.parquet has 6 bytes, where the manifest says"),
        ({"logs.parquet": None}, "damaged: logs.parquet is missing"),
        ({"manifest.json": '{"format": '}, "is damaged"),
        ({"manifest.json": None}, "damaged: manifest.json is missing"),
        (dict.fromkeys(MEMBERS) | {"a.txt": ""}, "not a kubecoroner bundle: it has no manifest"),
        (dict.fromkeys(MEMBERS) | {"manifest.json": "// no JSON"}, "is from another program"),
        (
            {"manifest.json": json.dumps({"format": FORMAT, "format_version": FORMAT_VERSION + 1})},
            "Upgrade kubecoroner",
        ),
    ],
)
def test_a_wrong_member(bundle: Path, changes: dict[str, str | None], reason: str) -> None:
    repack(bundle, changes)
    assert reason in refusal(bundle)


def test_a_download_that_was_cut_short(bundle: Path) -> None:
    bundle.write_bytes(bundle.read_bytes()[:-200])
    assert "damaged: its end is missing" in refusal(bundle)


@pytest.mark.long
def test_a_flipped_bit_anywhere_is_refused_or_harmless(bundle: Path) -> None:
    sound = bundle.read_bytes()
    manifest = unpack(bundle, bundle.parent)
    directory = sound.index(b"PK\x01\x02")
    refused = 0
    for position in [*range(0, directory, 37), *range(directory, len(sound))]:
        bundle.write_bytes(sound[:position] + bytes([sound[position] ^ 1]) + sound[position + 1 :])
        try:
            assert unpack(bundle, bundle.parent) == manifest
        except KubecoronerError:
            refused += 1
    assert refused > 100


@pytest.mark.parametrize("content", ["", "apiVersion: v1\n"])
def test_a_file_that_is_no_zip(bundle: Path, content: str) -> None:
    bundle.write_text(content)
    assert "not a kubecoroner bundle: it is not a zip file" in refusal(bundle)


def test_a_file_that_is_not_there(tmp_path: Path) -> None:
    assert "No such file" in refusal(tmp_path / "absent.zip")


def test_unknown_members_and_fields_are_ignored(bundle: Path, tmp_path: Path) -> None:
    manifest = Contents.of(bundle).manifest | {"added_later": 1}
    repack(bundle, {"manifest.json": json.dumps(manifest), "../stray.txt": "text"})
    folder = tmp_path / "private"
    folder.mkdir()
    unpack(bundle, folder)
    assert {path.name for path in folder.iterdir()} == {table.member for table in FORMAT_1_TABLES}
    assert not (tmp_path / "stray.txt").exists()


def test_a_truncated_bundle_is_never_taken_for_something_else(bundle):
    sound = bundle.read_bytes()
    for length in range(2, len(sound), 97):
        bundle.write_bytes(sound[:length])
        assert "is damaged" in refusal(bundle)


def unzipped(bundle):
    with zipfile.ZipFile(bundle) as archive:
        archive.extractall(bundle.parent / "ticket" / "site")
    return bundle.parent / "ticket" / "site"


def zipped_again(bundle, prefix):
    junk = {f"__MACOSX/site/._{name}": "junk" for name in MEMBERS} | {"site/": ""}
    members = {prefix + name: data for name, data in members_of(bundle).items()}
    return zip_of(bundle.with_name("again.zip"), junk | members)


@pytest.mark.parametrize(
    "handle",
    [
        unzipped,
        lambda bundle: unzipped(bundle).parent,
        lambda bundle: unzipped(bundle) / "manifest.json",
        lambda bundle: zipped_again(bundle, "site/"),
        lambda bundle: zipped_again(bundle, "ticket\\site\\"),
        lambda bundle: zipped_again(bundle, "../../site/"),
        lambda bundle: zip_of(bundle.with_name("outer.zip"), {"a/site.zip": bundle.read_bytes()}),
        lambda bundle: zip_of(
            bundle.with_name("outer.zip"), {"site.zip": zipped_again(bundle, "site/").read_bytes()}
        ),
    ],
)
def test_it_opens_however_it_was_handled(bundle, handle, tmp_path_factory):
    folder = tmp_path_factory.mktemp("private")
    assert unpack(handle(bundle), folder) == unpack(bundle, bundle.parent)
    assert sorted(path.name for path in folder.iterdir()) == sorted(MEMBERS[1:])


def test_a_link_is_not_followed(bundle, tmp_path):
    folder = unzipped(bundle)
    (folder / "logs.parquet").symlink_to((folder / "logs.parquet").rename(tmp_path / "elsewhere"))
    assert "logs.parquet cannot be read (it is a link" in refusal(folder)
    (tmp_path / "links").mkdir()
    (tmp_path / "links" / "site").symlink_to(folder)
    assert "not a kubecoroner bundle" in refusal(tmp_path / "links")


def test_two_bundles_in_one_zip_are_not_guessed_between(bundle):
    both = zip_of(
        bundle.with_name("both.zip"), dict.fromkeys(["a.zip", "b.zip"], bundle.read_bytes())
    )
    assert "several bundles (a.zip, b.zip)" in refusal(both)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda rows: rows.drop_columns("message"), "is missing the column message"),
        (
            lambda rows: rows.set_column(9, "line", pa.array([], pa.string())),
            "line that is not a 64",
        ),
        (
            lambda rows: rows.set_column(11, "message", pa.array([], pa.list_(pa.string()))),
            "message that is not text",
        ),
    ],
)
def test_a_table_of_another_shape(bundle, change, reason):
    edit_table(bundle, "logs", change)
    assert reason in refusal(bundle)


def test_a_column_added_later_is_ignored(bundle):
    nested = pa.array([], pa.struct([("message", pa.int8())]))
    edit_table(bundle, "logs", lambda rows: rows.append_column("later", nested))
    assert unpack(bundle, bundle.parent).members["logs.parquet"].rows == 0


def test_a_row_count_that_differs(bundle):
    put_table(bundle, "logs", members_of(bundle)["logs.parquet"], rows=7)
    assert "has 0 rows, where the manifest says 7" in refusal(bundle)


# A schema of 90,000 groups inside one another, which would overflow a recursive reader's stack.
DEEP_SCHEMA = (
    b"\x15\x02\x19\xfc\x91\xbf\x05"
    + b"\x35\x00\x18\x01a\x15\x02\x00" * 90_000
    + b"\x15\x02\x25\x00\x18\x01a\x00\x16\x00\x19\x0c\x00"
)
NONSENSE = [b"", b"\x29\xfc\xff\xff\xff\xff\x07", b"\x1c" * 5000, b"\x25\x02\x00", b"\xff" * 99]


@pytest.mark.parametrize("footer", [*NONSENSE, DEEP_SCHEMA], ids=len)
def test_a_footer_of_nonsense(bundle, footer):
    put_table(bundle, "logs", b"PAR1" + footer + struct.pack("<I", len(footer)) + b"PAR1", rows=0)
    assert "logs.parquet is not Parquet" in refusal(bundle)


@pytest.mark.parametrize(
    "odd",
    [
        {"started": "2025-03-01T12:00:00"},
        {"ended": "9999-12-31T23:59:59-12:00"},
        {"clock_offset": 1e300},
        {"utc_offset": 2**40},
        {"id": None},
    ],
)
def test_an_odd_capture(bundle, odd):
    edit_manifest(bundle, lambda manifest: manifest["captures"][0].update(odd))
    assert "damaged: manifest.json cannot be read" in refusal(bundle)


def test_a_manifest_that_inflates_is_refused_unread(bundle):
    repack(bundle, {"manifest.json": b" " * (limits.MANIFEST_BYTES + 1)})
    tracemalloc.start()
    message = refusal(bundle)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert "32,000,001 bytes in manifest.json, and the limit is 32,000,000" in message
    assert peak < 10**6


def test_a_few_bytes_that_claim_millions_of_rows(bundle):
    count = limits.GROUP_ROWS + 1
    edit_table(bundle, "logs", lambda _: pa.table({"previous": pa.repeat(False, count)}))
    assert "4,000,001 rows in one row group of logs.parquet" in refusal(bundle)


@pytest.mark.parametrize(
    ("limit", "words"),
    [
        ("ZIP_MEMBERS", "6 members in the zip"),
        ("ZIP_INDEX_BYTES", "bytes in the zip's index"),
        ("UNPACKED_BYTES", "bytes to unpack"),
        ("FOOTER_BYTES", "bytes in the footer of objects.parquet"),
        ("GROUP_BYTES", "decoded bytes in one row group of objects.parquet"),
        ("DECODED_BYTES", "decoded bytes in objects.parquet"),
        ("ROWS", "rows in objects.parquet"),
    ],
)
def test_each_limit(tmp_path, monkeypatch, limit, words):
    low = {"ROWS": dict.fromkeys(FORMAT_1_TABLES, 5), "ZIP_INDEX_BYTES": 100}.get(limit, 5)
    monkeypatch.setattr(limits, limit, low)
    assert f"{words}, and the limit is" in refusal(copy_of_sample(tmp_path))


def test_a_foreign_zip_of_many_members_is_left_to_the_importer(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ZIP_INDEX_BYTES", 100)
    with pytest.raises(NotABundleError):
        unpack(zip_of(tmp_path / "dump.zip", dict.fromkeys("abcdef", "")), tmp_path)


def test_too_little_room_is_told_before_unpacking(bundle, monkeypatch):
    nearly_full = shutil.disk_usage(bundle.parent)._replace(free=100)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: nearly_full)
    assert "has 100 bytes free. Set TMPDIR" in refusal(bundle)
    assert list(bundle.parent.iterdir()) == [bundle]
