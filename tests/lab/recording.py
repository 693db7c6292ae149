"""Records a scenario as a sample bundle, with the real collector."""

import io
import shutil
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

import pyarrow.parquet

from tests.lab import programs, scenarios
from tests.lab.sandbox import LabError

REPOSITORY = Path(__file__).resolve().parents[2]
MAX_BYTES = 1_000_000


def record(name: str) -> Path:
    """Replace the scenario's sample bundle, unless the new one is unfit to publish."""
    sample = REPOSITORY / "sample-bundles" / f"{name}.zip"
    scenario = scenarios.load(name)
    with scenarios.planted(name) as lab:
        collect = ["collect", "-o", sample.name, "--force", "--note", scenario.NOTE]
        if scenario.WITH_NODE:
            collect.append("--with-node")
        env = {"KUBECONFIG": "/etc/kubernetes/admin.conf", "PYTHONPATH": str(REPOSITORY)}
        lab.run(sys.executable, "-m", "kubecoroner", *collect, env=env)

        bundle = lab.folder / sample.name
        _check(bundle, private=[REPOSITORY, Path.home(), programs.home(), lab.folder])
        shutil.copyfile(bundle, sample)
    return sample


def _check(bundle: Path, private: list[Path]) -> None:
    if (size := bundle.stat().st_size) >= MAX_BYTES:
        raise LabError(f"{bundle.name} takes {size:,} bytes; a sample stays under {MAX_BYTES:,}")
    for member, text in _contents(bundle):
        for path in private:
            if f"{path}/" in text:
                raise LabError(f"{member} in {bundle.name} names {path}, a path of this machine")


def _contents(bundle: Path) -> Iterator[tuple[str, str]]:
    with zipfile.ZipFile(bundle) as archive:
        for member in archive.namelist():
            content = archive.read(member)
            if member.endswith(".parquet"):
                yield member, str(pyarrow.parquet.read_table(io.BytesIO(content)).to_pydict())
            else:
                yield member, content.decode(errors="replace")
