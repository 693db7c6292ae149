"""A file that is not a sound bundle is refused, with the reason."""

import json
import zipfile
from pathlib import Path

import pytest

from kubecoroner import KubecoronerError
from kubecoroner.snapshot.bundle.manifest import FORMAT, FORMAT_VERSION
from kubecoroner.snapshot.bundle.reader import unpack
from kubecoroner.snapshot.bundle.schema import TABLES
from tests.snapshot.bundles import Contents, write_bundle


@pytest.fixture
def bundle(tmp_path: Path) -> Path:
    return write_bundle(tmp_path / "site.zip").path


def repack(bundle: Path, changes: dict[str, str | None]) -> None:
    """Replace or add members, and remove those set to None."""
    with zipfile.ZipFile(bundle) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(bundle, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (members | changes).items():
            if content is not None:
                archive.writestr(name, content)


def refusal(bundle: Path) -> str:
    with pytest.raises(KubecoronerError) as error:
        unpack(bundle, bundle.parent)
    return str(error.value)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"logs.parquet": "edited"}, "damaged: logs.parquet does not match its checksum"),
        ({"logs.parquet": None}, "damaged: logs.parquet is missing"),
        ({"manifest.json": '{"format": '}, "is damaged"),
        ({"manifest.json": None}, "not a kubecoroner bundle: it has no manifest.json"),
        ({"manifest.json": '{"name": "an extension"}'}, "is another program's"),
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
    assert "not a kubecoroner bundle: it is no zip file" in refusal(bundle)


def test_a_file_that_is_not_there(tmp_path: Path) -> None:
    assert "No such file" in refusal(tmp_path / "absent.zip")


def test_unknown_members_and_fields_are_ignored(bundle: Path, tmp_path: Path) -> None:
    manifest = Contents.of(bundle).manifest | {"added_later": 1}
    repack(bundle, {"manifest.json": json.dumps(manifest), "../stray.txt": "text"})
    folder = tmp_path / "private"
    folder.mkdir()
    unpack(bundle, folder)
    assert {path.name for path in folder.iterdir()} == {table.member for table in TABLES}
    assert not (tmp_path / "stray.txt").exists()
