"""The built kit, and bare root file systems to run it in."""

import os
import shutil
import subprocess
import tarfile

import pytest

from kit.build import ROOT
from kit.target import TARGETS, this_machine


def _unavailable(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def archive():
    path = ROOT / "dist" / f"{TARGETS[this_machine()].kit_name}.tar.gz"
    if not path.exists():
        _unavailable("the kit is not built; run `make kit`")
    return path


@pytest.fixture(scope="session")
def kit(archive, tmp_path_factory):
    folder = tmp_path_factory.mktemp("kit")
    with tarfile.open(archive) as tar:
        tar.extractall(folder, filter="data")
    return next(folder.iterdir())


@pytest.fixture
def bare_root(kit, tmp_path):
    """Makes a root of busybox and a real glibc of the given version, with the kit in /media."""

    def make(glibc):
        root, prefix = tmp_path / "root", tmp_path / "conda"
        source = ["--override-channels", "-c", "conda-forge", f"sysroot_linux-64={glibc}"]
        subprocess.run(["micromamba", "create", "-qy", "-p", prefix, *source], check=True)
        for folder in ("bin", "dev", "etc", "lib64", "proc", "tmp"):
            (root / folder).mkdir(parents=True)
        (root / "tmp").chmod(0o1777)
        for library in prefix.glob("*/sysroot/lib64/*.so.[0-9]"):
            shutil.copy(library, root / "lib64")
        shutil.copy(shutil.which("busybox"), root / "bin")
        for applet in subprocess.check_output(["busybox", "--list"], text=True).split():
            if applet != "busybox":
                (root / "bin" / applet).symlink_to("busybox")
        shutil.copytree(kit, root / "media/my stick", copy_function=os.link)
        return root

    return make
