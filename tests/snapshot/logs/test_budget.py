"""`--max-size`: the bundle fits, uses its room, and keeps what an analyst would miss most."""

import re

import pytest

from kubecoroner.snapshot.bundle.writer import BundleWriter
from kubecoroner.snapshot.logs.budget import CUT, DROPPED, LogBudget
from kubecoroner.snapshot.merge import merge_bundles
from kubecoroner.wording import parse_size
from tests.snapshot.bundles import Contents
from tests.support.command import SAMPLES, kubecoroner
from tests.support.dumps import Imported
from tests.support.log_text import log_lines, log_text
from tests.support.objects import exited, node, pod, status, waiting
from tests.support.site import Site

LINES = 8000
RARE_ERROR = "ERROR the licence file is unreadable"


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """Logs of one length and style, which differ only in whose they are."""
    site = Site(tmp_path_factory.mktemp("budget") / "whole.zip")
    crashing = pod("shop/crashing", status(waiting("CrashLoopBackOff"), exited(1), restarts=9))
    others = [pod("kube-system/dns"), pod("shop/fine"), pod("shop/done", phase="Succeeded")]
    flooding, quiet = pod("shop/flooding"), pod("shop/quiet")
    site.add(node(), crashing, flooding, quiet, *others)
    for seed, each in enumerate([crashing, *others]):
        site.log(each, *log_lines("json", LINES, seed))
    site.log(crashing, *log_lines("json", LINES, 7), previous=True)
    site.log(flooding, RARE_ERROR, *(f"ERROR request {n * 7919} failed" for n in range(LINES)))
    site.log(quiet, "started", "listening")
    site.host().journal("kubelet", *log_lines("json", LINES, 8))
    return site.write()


def fitted(source, path, limit):
    with BundleWriter(path, limit=limit and LogBudget(limit)) as writer:
        return merge_bundles([source], writer, None, print)


@pytest.fixture(scope="module")
def cut(whole):
    return Contents.of(fitted(whole, whole.with_name("cut.zip"), 120_000).path)


@pytest.mark.parametrize("limit", [40_000, 120_000, 600_000])
def test_the_bundle_fits_and_uses_the_room(whole, tmp_path, limit):
    written = fitted(whole, tmp_path / "cut.zip", limit)
    assert 0.95 * limit <= written.path.stat().st_size <= limit


def test_a_bundle_that_just_fits_loses_nothing(whole, tmp_path):
    size = fitted(whole, tmp_path / "copy.zip", None).size
    assert Contents.of(fitted(whole, tmp_path / "same.zip", size).path).gaps() == {}
    assert fitted(whole, tmp_path / "less.zip", size - 1).size < size


def test_only_logs_are_cut(whole, cut):
    before = Contents.of(whole)
    for table in ("objects", "files"):
        assert cut.rows(table) == before.rows(table)


def test_failing_containers_keep_most_and_then_the_system(cut):
    def kept(stream):
        return len(cut.messages(stream))

    failing = min(kept("shop/crashing/app"), kept("shop/crashing/app/previous"))
    system = kept("kube-system/dns/app"), kept("unit/kubelet")
    assert failing > 2 * max(system)
    assert min(system) > 2 * kept("shop/fine/app")
    assert kept("shop/fine/app") > kept("shop/done/app") > 0


def test_the_newest_lines_stay_and_so_do_older_warnings(cut):
    rows = cut.rows("logs", stream="shop/crashing/app")
    numbers = [row["line"] for row in rows]
    assert numbers[-500:] == list(range(LINES - 499, LINES + 1))
    assert numbers[0] < 500
    old = [row["message"] for row in rows if row["line"] < LINES / 2]
    assert [each for each in old if not re.search("warn|error|fail|timeout|not found", each)] == []


def test_a_flood_of_one_error_does_not_push_out_another(cut):
    messages = cut.messages("shop/flooding/app")
    assert RARE_ERROR in messages
    assert len(messages) < LINES / 10


def test_coverage_names_each_cut_and_counts_what_is_left(cut):
    for row in cut.rows("coverage", source="logs"):
        assert row["items"] == len(cut.messages(row["target"]))
        is_whole = row["target"] == "shop/quiet/app"
        assert (row["status"], row["detail"]) == (
            ("complete", None) if is_whole else ("truncated", CUT)
        )


def test_cutting_again_says_so_once(whole, tmp_path):
    once = fitted(whole, tmp_path / "once.zip", 120_000).path
    twice = Contents.of(fitted(once, tmp_path / "twice.zip", 60_000).path)
    assert twice.row("coverage", target="unit/kubelet")["detail"] == CUT


def test_a_line_too_long_to_keep_costs_only_itself(site, tmp_path):
    huge = "ERROR " + log_text("json", 2_000_000).replace("\n", " ")
    site.log(pod("shop/web"), *log_lines("klog", 1000), "panic: no route", huge)
    cut = Contents.of(fitted(site.write(), tmp_path / "cut.zip", 100_000).path)
    assert len(cut.messages("shop/web/app")) == 1001


def test_a_copy_that_a_newer_capture_replaces_goes_first(site, tmp_path):
    web = pod("shop/web")
    site.log(web, *log_lines("json", LINES, 1))
    earlier = site.earlier(age=60)
    earlier.log(web, *log_lines("json", LINES, 2))
    cut = Contents.of(fitted(site.write(), tmp_path / "cut.zip", 80_000).path)
    newer, older = (len(cut.rows("logs", capture=each.capture.id)) for each in (site, earlier))
    assert newer > 10 * older


@pytest.mark.parametrize("sample", ["b-kube-dns", "c-yurthub", "e-kind-images"])
@pytest.mark.long
def test_a_sample_with_half_the_room_for_logs_has_the_same_root_causes(sample, tmp_path):
    def roots(path):
        return {each.id for each in Imported(path).findings if not each.caused_by}

    path = SAMPLES / f"{sample}.zip"
    copy = fitted(path, tmp_path / "copy.zip", None)
    limit = copy.size - copy.manifest.members["logs.parquet"].size // 2
    assert roots(fitted(path, tmp_path / "cut.zip", limit).path) == roots(path)


def test_import_takes_a_limit(tmp_path):
    (tmp_path / "app.log").write_text(log_text("logfmt", 2_000_000))
    done = kubecoroner("import", "app.log", "-o", "case.zip", "--max-size=50kB", cwd=tmp_path)
    assert 47_000 < (tmp_path / "case.zip").stat().st_size <= 50_000
    assert f"truncated: file/app.log: {CUT}" in done.stderr


def test_objects_that_do_not_fit_are_kept_beside_the_output(whole, tmp_path):
    older = tmp_path / "site.oversize.zip"
    command = ("merge", whole, "-o", tmp_path / "site.zip", "--max-size=5kB")
    error = kubecoroner(*command, expect=2).stderr.partition("Error: ")[2]
    assert list(tmp_path.iterdir()) == [older]
    assert str(older) in error
    assert "--max-size 5.0 kB" in error
    smallest = Contents.of(older)
    assert smallest.rows("objects") == Contents.of(whole).rows("objects")
    assert smallest.rows("logs") == []
    assert {row["detail"] for row in smallest.rows("coverage", source="logs")} == {DROPPED}

    assert fitted(whole, tmp_path / "site.zip", 5000).path.name == "site.2.oversize.zip"


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("25MB", 25_000_000),
        ("25m", 25_000_000),
        ("1.1 kB", 1100),
        ("2MiB", 2 << 20),
        ("4096", 4096),
    ],
)
def test_sizes_as_people_type_them(text, size):
    assert parse_size(text) == size


@pytest.mark.parametrize(("text", "advice"), [("25", "give a unit"), ("big", "like 25MB")])
def test_a_size_that_cannot_be_meant(text, advice):
    with pytest.raises(ValueError, match=advice):
        parse_size(text)
