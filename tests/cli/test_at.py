"""`--at`, and what the commands show of a recording."""

import json
from datetime import UTC, datetime, timedelta, timezone

import pytest

import kubecoroner as api
from kubecoroner.analysis.report import markdown, readable
from kubecoroner.moments import Moment
from kubecoroner.snapshot.bundle.period import Period
from tests.support import objects as o
from tests.support.clients import client
from tests.support.command import SAMPLES, kubecoroner, kubecoroner_process

NIGHT = SAMPLES / "f-night.zip"


@pytest.fixture
def incidents(sample_report):
    return {each.affected[0].name: each for each in sample_report("f-night").incidents}


def at(incident):
    return f"--at={incident.worst_moment.isoformat()}"


def rows(bundle, query, *flags):
    return json.loads(kubecoroner("sql", bundle, query, "--format=json", *flags).stdout)


def test_the_sample_has_three_causes_and_no_fault(sample_report, incidents):
    assert sample_report("f-night").findings == []
    assert {name: each.findings[0].rule for name, each in incidents.items() if each.findings} == {
        "web": "image/pull-failed",
        "till": "files/not-found",
        "prices": "service/selector-matches-nothing",
    }


def test_every_rule_works_on_a_moment(incidents):
    flags = (at(incidents["prices"]), "--format=json", "--fail-on=warning")
    report = json.loads(kubecoroner("analyze", NIGHT, *flags, expect=1).stdout)
    roots = [
        f["rule"] for f in report["findings"] if not f["caused_by"] and f["severity"] != "info"
    ]
    assert roots == ["service/selector-matches-nothing"]
    assert [each for each in report["not_checked"] if "broken" in each["missing"]] == []


def test_the_queries_of_a_page_ask_about_the_same_moment(incidents):
    page = kubecoroner("analyze", NIGHT, at(incidents["prices"]), "--format=html").stdout
    assert page.count("kubecoroner sql f-night.zip") == page.count("sql f-night.zip --at 20") > 0


def test_nothing_later_is_seen(incidents):
    moment = incidents["web"].worst_moment
    newest = {
        "logs": "time",
        "recorded_logs": "time",
        "object_changes": "time",
        "events": "last_seen",
        "timeline": "time",
        "pods": "created",
        "captures": "time",
    }
    with api.open(NIGHT, at=moment) as case:
        assert case.sql("SELECT captured_at()").item() == moment
        for view, column in newest.items():
            assert case.sql(f"SELECT max({column}) FROM {view}").item() <= moment, view


def test_get_logs_and_serve_show_a_pod_that_is_gone(incidents):
    then = at(incidents["till"])
    [row] = kubecoroner("get", NIGHT, "pods", "-nshop", "-lapp=till", then).stdout.splitlines()[1:]
    name, ready, *_ = row.split()
    assert ready == "0/1"
    assert name not in kubecoroner("get", NIGHT, "pods", "-nshop").stdout
    log = kubecoroner("logs", NIGHT, name, "-nshop", "--previous", then).stdout
    assert len(log.splitlines()) == 2  # of one run only
    kubectl = (client("kubectl"), "logs", "-nshop", name, "--previous")
    assert kubecoroner_process("serve", NIGHT, then, "--", *kubectl).stdout == log


def test_a_time_that_is_not_covered_is_refused_with_those_that_are():
    periods = rows(NIGHT, "FROM coverage WHERE source = 'recording' ORDER BY target")
    first, blind, last = (Period.parse(each["target"]) for each in periods)
    assert periods[1]["status"] == "failed"
    hour, second = timedelta(hours=1), timedelta(seconds=1)
    for time in (first.start - second, blind.start + second, last.end + hour):
        said = kubecoroner("get", NIGHT, "nodes", f"--at={time.isoformat()}", expect=2).stderr
        assert "does not cover" in said
        assert all(str(each).replace("/", " to ") in said for each in (first, last))
    later = last.end + hour
    said = kubecoroner("get", NIGHT, "nodes", f"--at={later:%T}", expect=2).stderr
    assert f"does not cover {later:%FT%T}Z" in said


def test_the_timeline_has_each_incident_and_the_change_before_it():
    entries = json.loads(kubecoroner("timeline", NIGHT, "-nshop", "-ojson").stdout)
    began = [each["message"] for each in entries if each["message"].startswith("Began")]
    changed = ("Deployment shop/web", "ConfigMap shop/till", "Service shop/prices")
    assert all(f"Just before, {ref} was" in text for text, ref in zip(began, changed, strict=True))


def test_reports_give_the_times_in_the_chosen_zone(sample_report, incidents):
    zone = timezone(timedelta(hours=8))
    text = markdown.render_markdown(readable.in_time_zone(sample_report("f-night"), zone))
    assert f"{incidents['till'].began.astimezone(zone):%F %T} to " in text
    assert f"--at {incidents['till'].worst_moment.astimezone(zone).isoformat()}" in text


def test_an_anonymized_recording_keeps_its_history(tmp_path, incidents):
    copy = tmp_path / "copy.zip"
    kubecoroner("redact", NIGHT, "-o", copy, "--anonymize", tmp_path / "map")
    named = "FROM object_changes WHERE contains(json, 'node-1') OR name = 'node-1'"
    assert rows(NIGHT, named)
    assert rows(copy, named) == []
    lines = "SELECT count(*) FROM logs"
    assert rows(copy, lines, at(incidents["till"])) == rows(NIGHT, lines, at(incidents["till"]))


def test_merged_captures_show_the_last_one_before_that_time(site):
    site.add(o.pod("shop/new"))
    site.earlier(120).add(o.pod("shop/old"))
    bundle = site.write()

    def pods(time, expect=0):
        return kubecoroner("get", bundle, "pods", "-A", "-oname", f"--at={time}", expect=expect)

    assert (pods(o.ago(120)).stdout, pods(o.ago(0)).stdout) == ("pod/old\n", "pod/new\n")
    assert pods("1h").stdout == "pod/old\n"
    assert f"this is the capture of {o.ago(120)}" in pods("1h").stderr
    assert f"It covers: {o.ago(120)}, {o.ago(0)}." in pods("3h", expect=2).stderr
    assert "does not cover" in pods(o.ago(-10), expect=2).stderr


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("2025-03-14T03:00:00Z", "2025-03-14 03:00"),
        ("2025-03-14t11:00:00+08:00", "2025-03-14 03:00"),
        ("2025-03-14 11:00:00 UTC+08:00", "2025-03-14 03:00"),
        ("2025-03-14 03:00:00 UTC", "2025-03-14 03:00"),
        ("3:00", "2025-03-14 03:00"),
        ("23:00", "2025-03-13 23:00"),
        ("90m", "2025-03-14 10:30"),
    ],
)
def test_times_as_people_type_them(text, meant):
    assert Moment.parse(text).resolve(o.NOW) == datetime.fromisoformat(meant).replace(tzinfo=UTC)


@pytest.mark.parametrize("text", ["", "yesterday", "25:00", "0001-01-01T00:00:00+09:00", "3"])
def test_what_is_no_time_is_refused(text):
    with pytest.raises(ValueError, match="is not a time"):
        Moment.parse(text)
