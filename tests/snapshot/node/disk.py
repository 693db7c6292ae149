"""A node's disk, made up in a folder, and the ways to capture it."""

import io
import os
import subprocess
import tarfile
from pathlib import Path

from kubecoroner.snapshot.bundle.writer import BundleWriter
from kubecoroner.snapshot.node.options import NodeOptions
from kubecoroner.snapshot.node.reader import read_capture
from kubecoroner.snapshot.node.script import render
from kubecoroner.snapshot.recorder import Recorders
from tests.snapshot.bundles import Contents

SHELLS = {"dash": ["dash"], "busybox": ["busybox", "sh"], "bash": ["bash", "--posix"]}
NEW_YEAR = 1735693200  # 2025-01-01 01:00 UTC


class Disk:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.write("/etc/hostname", "Edge-7\n")

    def path(self, inside: str) -> Path:
        path = self.root / inside.lstrip("/")
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def write(self, inside: str, content: str | bytes, modified: int = NEW_YEAR) -> Path:
        path = self.path(inside)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        os.utime(path, (modified, modified))
        return path

    def link(self, inside: str, target: str | Path) -> None:
        self.path(inside).symlink_to(target)

    def tar(self, *arguments, shell="dash", probes=None, prefix=(), **options) -> bytes:
        done = subprocess.run(
            [*prefix, *SHELLS[shell], "-s", "--", "--root", self.root, *arguments],
            input=(render(probes) if probes else render()).encode(),
            capture_output=True,
            timeout=60,
            **options,
        )
        assert (done.returncode, done.stderr) == (0, b"")
        return done.stdout

    def capture(self, *arguments, **options) -> Contents:
        return self.imported(self.tar(*arguments, **options))

    def imported(self, tar: bytes, options: NodeOptions | None = None) -> Contents:
        with BundleWriter(self.root.with_name("disk.zip"), force=True) as writer:
            recorders = Recorders(writer)
            stream = io.BufferedReader(io.BytesIO(tar))
            for capture, record in read_capture(stream, options or NodeOptions()):
                recorders.of(capture).add(record)
            return Contents.of(writer.finish(recorders.close()).path)


def members(tar: bytes) -> dict[str, bytes]:
    with tarfile.open(fileobj=io.BytesIO(tar)) as archive:
        return {each.name.partition("/")[2]: archive.extractfile(each).read() for each in archive}


def content(bundle: Contents, probe: str, **where: object) -> str:
    return bundle.row("files", probe=probe, **where)["content"]


def status(bundle: Contents, target: str, **where: object) -> str:
    return bundle.row("coverage", target=target, **where)["status"]


def key_and_certificate(subject: str) -> tuple[str, str]:
    request = ["openssl", "req", "-x509", "-nodes", "-subj", subject, "-keyout", "-"]
    curve = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-384"]
    pem = subprocess.run([*request, *curve], capture_output=True, text=True, check=True).stdout
    start = pem.index("-----BEGIN CERTIFICATE")
    return pem[:start], pem[start:]
