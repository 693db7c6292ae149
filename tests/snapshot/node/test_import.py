"""`import` of the script's tar."""

import gzip
import io
import tarfile

import pytest

from tests.snapshot.bundles import Contents
from tests.snapshot.node.disk import content, status
from tests.support.command import kubecoroner


def test_tars_of_several_nodes_make_one_bundle(disk, tmp_path):
    plain, packed, output = (tmp_path / name for name in ("a.tar", "b.bin", "site.zip"))
    plain.write_bytes(disk.tar())
    packed.write_bytes(gzip.compress(disk.tar("--node-name", "edge-8")))
    kubecoroner("import", plain, packed, "-o", output)
    bundle = Contents.of(output)
    captures = {capture["node"]: capture["id"] for capture in bundle.manifest["captures"]}
    assert {row["node"]: row["capture"] for row in bundle.rows("files")} == captures
    assert list(captures) == ["edge-7", "edge-8"]

    kubecoroner("import", plain, "--node-name", "renamed", "-o", output, "--force")
    assert {row["node"] for row in Contents.of(output).rows("coverage")} == {"renamed"}


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_tar_that_was_cut_short_gives_what_it_holds(disk, pack):
    disk.write("/var/log/kubelet.log", "".join(f"{n**7}\n" for n in range(15_000)))
    tar = pack(disk.tar())
    bundle = disk.imported(tar[: len(tar) * 2 // 3])
    assert content(bundle, "host") == "hostname=Edge-7\n"
    assert (status(bundle, "unit-logs"), status(bundle, "pod-logs")) == ("failed", "failed")
    assert "cut short" in bundle.manifest["captures"][0]["partial"]


def another_tar():
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        archive.addfile(tarfile.TarInfo("../README"))
    return buffer.getvalue()


@pytest.mark.parametrize("data", [b"", b"text\n" * 500, b"\x1f\x8bnot gzip", another_tar(), None])
def test_anything_else_is_refused(tmp_path, data):
    if data is not None:
        (tmp_path / "input").write_bytes(data)
    done = kubecoroner("import", tmp_path / "input", "-o", tmp_path / "site.zip", expect=2)
    assert ("No such file" if data is None else "Found nothing to import") in done.stderr
    assert not (tmp_path / "site.zip").exists()
