"""The project works once installed, from a wheel or a git URL, away from the checkout."""

import json
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

from kubecoroner import __version__
from tests.lab import Lab
from tests.snapshot.cluster import specimens

REPOSITORY = Path(__file__).parents[1]
# Each folder of the tree, and where it belongs in the wheel.
PACKAGES = {
    "kubecoroner": "kubecoroner",
    "analysis": "kubecoroner/analysis",
    "queries": "kubecoroner/queries",
    "snapshot": "kubecoroner/snapshot",
}


def pip(*arguments: str | Path, python: str | Path = sys.executable) -> None:
    command = [sys.executable, "-m", "pip", "--python", python, *arguments]
    subprocess.run([*command, "--no-deps", "--disable-pip-version-check"], check=True)


@pytest.fixture(scope="session")
def wheel(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Built from a copy, since setuptools leaves its work in the tree."""
    folder = tmp_path_factory.mktemp("wheel")
    leftovers = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist")
    copy = shutil.copytree(REPOSITORY, folder / "source", symlinks=True, ignore=leftovers)
    pip("wheel", copy, "--wheel-dir", folder)
    (built,) = folder.glob("*.whl")
    return built


@pytest.fixture(params=["wheel", "git"])
def installed(request: pytest.FixtureRequest, tmp_path: Path) -> Path:
    """A new virtual environment with the project in it, and this one's libraries behind that."""
    if request.param == "wheel":
        requirement = str(request.getfixturevalue("wheel"))
    else:
        requirement = f"git+{REPOSITORY.as_uri()}"
    prefix = tmp_path / "venv"
    venv.create(prefix, symlinks=True)
    pip("install", "--ignore-installed", requirement, python=prefix / "bin/python")
    # Python runs no .pth file in a folder added in this way, so the editable install stays unseen.
    (packages,) = prefix.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    return prefix


def test_the_wheel_holds_exactly_the_trees_source_and_sql(wheel: Path) -> None:
    in_tree = {
        f"{package}/{path.relative_to(REPOSITORY / folder).as_posix()}"
        for folder, package in PACKAGES.items()
        for suffix in ("py", "sql", "yaml", "sh", "awk", "html", "css", "js", "typed")
        for path in (REPOSITORY / folder).rglob(f"*.{suffix}")
    }
    with zipfile.ZipFile(wheel) as archive:
        in_wheel = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert in_wheel == in_tree


@pytest.mark.lab(specimens)
def test_an_install_does_the_main_job(lab: Lab, installed: Path, tmp_path: Path) -> None:
    env = {"PATH": f"{installed}/bin:{lab.env()['PATH']}", "PYTHONPATH": None}

    def run(*command: str | Path) -> str:
        return lab.run(*command, env=env).stdout

    origin = run("python", "-c", "import kubecoroner; print(kubecoroner.__file__)")
    assert Path(origin.strip()).is_relative_to(installed)

    bundle = tmp_path / "site.zip"
    run(installed / "bin/kubecoroner", "collect", "-o", bundle)
    report = json.loads(run(installed / "bin/kubecoroner", "analyze", bundle, "--format=json"))
    assert "stumbler" in {finding["subject"]["name"] for finding in report["findings"]}

    assert "stumbler" in run(installed / "bin/kubecoroner", "analyze", bundle, "--format=html")

    query = "select name from pods where namespace = 'shop' order by name"
    pods = run("kubectl", "coroner", "sql", bundle, query, "--format=csv")
    assert pods.split() == ["name", "clock", "teller"]
    assert run("kubectl", "coroner", "--version").split() == ["kubecoroner", __version__]
