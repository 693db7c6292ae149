"""The docs match the code, and what they show runs."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.command import ROOT, SAMPLES, kubecoroner
from tests.support.objects import container, pod
from tools.reference_pages import PAGES, regenerated

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"(?s)```{language}\n(.*?)```", page.read_text(encoding="utf-8"))


def examples(language):
    """The code blocks that work on a sample bundle."""
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page in PAGES
        for number, block in enumerate(blocks(page, language))
        if "sample-bundles/" in block
    ]


@pytest.fixture
def run(tmp_path):
    (tmp_path / SAMPLES.name).symlink_to(SAMPLES)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"

    def run_in_a_scratch_folder(*command):
        options = {"cwd": tmp_path, "env": os.environ | {"PATH": path}, "encoding": "utf-8"}
        done = subprocess.run(command, capture_output=True, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run_in_a_scratch_folder


@each_page
def test_generated_parts_are_current(page):
    assert page.read_text(encoding="utf-8") == regenerated(page), "run `make docs`"


@each_page
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("block", examples("sh"))
def test_commands_run(run, block):
    assert run("sh", "-ec", block)


@pytest.mark.parametrize("block", examples("python"))
def test_python_runs(run, block):
    assert run(sys.executable, "-c", block)


def test_the_example_rule_fires(site, tmp_path):
    [rule] = blocks(ROOT / "docs/writing-a-rule.md", "sql")
    (tmp_path / "debug-image.sql").write_text(rule)
    site.add(pod("shop/web", spec={"containers": [container(image="web:1-debug")]}))
    report = kubecoroner("analyze", site.write(), "--rules", tmp_path).stdout
    assert "Pod shop/web runs web:1-debug." in report
