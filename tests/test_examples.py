"""Every command and query that the docs show runs, and prints what they say it does."""

import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import duckdb
import pytest

from kubecoroner.analysis.diagnosis.diagnosis import diagnose
from kubecoroner.analysis.diagnosis.rulebook import find_rules
from tests.support.command import ROOT, SAMPLES
from tests.support.objects import container, pod
from tools.reference_pages import PAGES

pytestmark = pytest.mark.long

PATH = Path(sys.executable).parent
# tests/test_install.py, tests/kit and .ci/run run these, on what they have built.
SETTING_UP = re.compile(r"(?m)^(pip install|make |tar xzf|\./kubecoroner|\.venv/bin/python).*\n")
NEEDS_A_CLUSTER = re.compile(r"kubecoroner (collect|record|script)|kubectl ")
SAVED_FILES = {
    name: text
    for page in PAGES
    for name, text in re.findall(
        r"(?s)Save this as `([^`]+)`:\n\n```\w+\n(.*?)```", page.read_text(encoding="utf-8")
    )
}


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text(encoding="utf-8"))


def marks(block):
    """Other tests analyze each sample, and write each format."""
    is_a_repeat = re.search(rf"(?m)^kubecoroner analyze {SAMPLES.name}/", block)
    return [pytest.mark.slow] if is_a_repeat else []


def examples(language, *, in_the_lab=False):
    return [
        pytest.param(SETTING_UP.sub("", block), id=f"{page.stem}-{number}", marks=marks(block))
        for page in PAGES
        for number, block in enumerate(blocks(page, language))
        if SETTING_UP.sub("", block) and bool(NEEDS_A_CLUSTER.search(block)) == in_the_lab
    ]


def furnish(folder, block):
    """Give the folder the files that an example takes for granted."""
    for name in (SAMPLES.name, "rbac"):
        (folder / name).symlink_to(ROOT / name)
    for name in ("site.zip", "cluster.zip", "edge-7.zip"):
        if f"-o {name}" not in block:
            shutil.copy(SAMPLES / "healthy.zip", folder / name)
    for name in ("dump", "edge-7"):
        (folder / name).mkdir()
        (folder / name / "kubelet.log").write_text("E0314 12:00:00.000000 7 a.go:1] acme failed\n")
    for name in ("pods.json", "ticket.txt", "dump/pods.json"):
        (folder / name).write_text(json.dumps(pod("shop/web")))
    for name, text in SAVED_FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    for name in ("words.txt", "reply.txt"):
        (folder / name).write_text("acme\n")
    for name in ("must-gather", "support-bundle"):
        shutil.make_archive(folder / name, "gztar", folder / "dump")


def run(folder, *command):
    environment = os.environ | {"PATH": f"{PATH}:{os.environ['PATH']}"}
    done = subprocess.run(command, capture_output=True, cwd=folder, env=environment, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("block", examples("sh"))
def test_commands_run(tmp_path, block):
    furnish(tmp_path, block)
    before = set(tmp_path.iterdir())
    assert run(tmp_path, "sh", "-ec", block) or set(tmp_path.iterdir()) > before


@pytest.mark.parametrize("block", examples("console"))
def test_transcripts_are_true(tmp_path, block):
    furnish(tmp_path, block)
    for step in re.split(r"(?m)^\$ ", block)[1:]:
        command, *shown = step.splitlines()
        printed = run(tmp_path, "sh", "-c", command)
        for line in shown:
            pattern = ".*".join(re.escape(part.strip()) for part in line.split("…"))
            assert re.search(pattern, printed), f"{line}\nis not in\n{printed}"


@pytest.mark.lab("healthy")
@pytest.mark.parametrize(
    "block", [*examples("sh", in_the_lab=True), *examples("console", in_the_lab=True)]
)
def test_commands_run_against_a_cluster(lab, tmp_path, block):
    furnish(tmp_path, block)
    script = "\n".join(re.findall(r"(?m)^\$ (.*)", block)) or block
    path = f"{PATH}:{lab.env()['PATH']}"
    as_root = script.replace("sudo ", "")
    assert lab.run("sh", "-ec", f"cd {tmp_path}\n{as_root}", env={"PATH": path}).stdout


@pytest.mark.parametrize("block", examples("python"))
def test_python_runs(tmp_path, block):
    furnish(tmp_path, block)
    assert run(tmp_path, sys.executable, "-c", block)


def test_the_folder_of_rules_works(site, tmp_path):
    furnish(tmp_path, "")
    order = {
        "apiVersion": "acme.example/v1",
        "kind": "Order",
        "metadata": {"name": "first", "namespace": "shop"},
        "status": {"message": "licence of shop-7 has run out"},
    }
    site.add(order, pod("shop/web", spec={"containers": [container(image="web:1-debug")]}))
    rulebook = find_rules([tmp_path / "my-rules"])
    with site.opened() as bundle:
        report = diagnose(bundle, rulebook)
        database = bundle.database_with(rulebook.additions)
        assert database.fetch("SELECT known.kind FROM order_messages") == [("config",)]
    assert "Pod shop/web runs web:1-debug." in [each.summary for each in report.findings]
    assert (report.broken_rules, rulebook.warnings) == ([], [])


@pytest.mark.parametrize(
    "block", [each for each in examples("sql") if each.values[0] not in SAVED_FILES.values()]
)
def test_sql_runs_on_the_unzipped_tables(tmp_path, block, monkeypatch):
    with zipfile.ZipFile(SAMPLES / "healthy.zip") as bundle:
        bundle.extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    assert duckdb.connect().sql(block).fetchall()
