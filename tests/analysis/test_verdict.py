"""A report says "No fault found" only of evidence that was understood and is healthy."""

from msgspec.structs import replace

from kubecoroner.analysis.diagnosis.diagnosis import diagnose
from kubecoroner.analysis.diagnosis.fleet import FleetReport, Unreadable
from kubecoroner.analysis.diagnosis.rulebook import Rulebook
from kubecoroner.analysis.diagnosis.rules import parse_rule
from kubecoroner.analysis.diagnosis.silencing import Silence
from kubecoroner.analysis.findings import Verdict
from kubecoroner.analysis.report import markdown
from kubecoroner.analysis.report.terminal_style import TerminalStyle
from kubecoroner.analysis.report.text import text_lines
from kubecoroner.snapshot.bundle.schema import Coverage, LogStream
from kubecoroner.snapshot.logs.log_lines import LogChunk
from tests.analysis.test_rules import HEADER
from tests.support.objects import event, node, pod

QUIET = "SELECT ref AS subject, 'x' AS summary FROM pods WHERE false"
LOUD = "SELECT ref AS subject, 'x' AS summary, 'warning' AS severity FROM pods"


def report_on(site, *selects, silences=()):
    rules = [parse_rule("ours", HEADER + select) for select in selects]
    with site.opened_for_rules() as bundle:
        return diagnose(bundle, Rulebook(rules, []), silences)


def imported(target, status, detail):
    return Coverage(source="import", target=target, status=status, detail=detail)


def test_without_evidence_nothing_is_called_healthy(site):
    assert report_on(site).verdict.summary.startswith("Nothing could be judged")
    assert report_on(site, QUIET).verdict == Verdict(
        "unknown", "Too little evidence to judge: the bundle has no Nodes and no Pods."
    )


def test_a_rule_that_is_partly_checked_counts_as_run(site):
    site.add(node(), pod("shop/web"))
    site.withhold("Event")
    report = report_on(site, f"-- uses: Event\n{QUIET}")
    assert [each.partly for each in report.not_checked] == [True]
    assert report.verdict == Verdict("healthy", "No fault found by 1 rule.")


def test_files_that_were_not_understood_are_named(site):
    site.add(node(), pod("shop/web"))
    site.records.append(imported("in/quiet.log", "skipped", "it is empty"))
    assert report_on(site, QUIET).verdict == Verdict("healthy", "No fault found by 1 rule.")
    site.records += [
        imported("in/*pods*.json", "failed", "it contains no list of objects"),
        imported("in/a.txt", "skipped", "a reason from a later release"),
    ]
    report = report_on(site, QUIET)
    assert report.verdict == Verdict(
        "unknown", "No root cause found. 2 files were not understood (a.txt, *pods*.json)."
    )
    assert r"(a.txt, \*pods\*.json).**" in markdown.render_markdown(report)
    assert report_on(site, LOUD).verdict == Verdict(
        "warning", "1 root cause: 1 warning. 2 files were not understood."
    )


def test_errors_that_go_on_are_named_and_quoted_unless_silenced(site):
    web, burst, over = pod("shop/web"), pod("shop/burst"), pod("shop/over")
    site.add(node(), web, burst, over)
    site.log(web, *((age, "ERROR the till is shut") for age in range(9, -1, -1)))
    site.log(burst, *["ERROR not up yet"] * 20, age=0)
    site.log(over, *((age, "ERROR it was shut") for age in range(40, 30, -1)))
    report = report_on(site, QUIET)
    first, *rest = text_lines(report, TerminalStyle(None, colour=False))
    assert first == "No root cause found. Errors go on in Pod shop/web."
    assert report.verdict.state == "unknown"
    for document in ("\n".join(rest), markdown.render_markdown(report)):
        assert "ERROR the till is shut" in document
    assert report_on(site, LOUD, silences=[Silence("Known.", rule="ours")]).verdict == Verdict(
        "healthy", "No other fault found by 1 rule; 3 findings silenced."
    )


def test_undated_errors_are_not_said_to_go_on_but_repeating_events_are(site):
    site.add(host := node(), web := pod("shop/web"))
    stream = LogStream("shop/web/app", namespace="shop", pod="web", container="app")
    site.records.append(LogChunk(stream, 1, b"ERROR the till is shut\n" * 9))
    assert report_on(site, QUIET).verdict.summary.endswith("unknown age repeat in Pod shop/web.")
    site.add(event(host, "Odd", "the fan rattles"), event(web, "Odd", "it is over", age=50))
    assert "Errors go on in Node node-1." in report_on(site, QUIET).verdict.summary


def test_a_fleet_is_healthy_only_if_every_site_is(site):
    site.add(node())
    healthy = report_on(site, QUIET)
    unclear = replace(healthy, verdict=Verdict("unknown", "Errors go on."))
    assert FleetReport({"a": healthy, "b": healthy}, []).verdict == Verdict(
        "healthy", "No fault found at 2 sites."
    )
    assert FleetReport({"a": healthy}, [Unreadable("b", "torn")]).verdict == Verdict(
        "unknown", "No root cause found at 1 site. 1 bundle could not be read."
    )
    document = FleetReport({"a": healthy, "b": unclear}, []).as_json()
    assert document["verdict"] == Verdict(
        "unknown", "No root cause found at 2 sites. The result is unclear for b."
    )
    assert [each["verdict"]["state"] for each in document["sites"]] == ["healthy", "unknown"]


def test_calls_that_began_to_fail_just_before_the_capture_go_on(site):
    site.add(node(), web := pod("shop/web"), other := pod("shop/other"))
    for writer, error in ((web, "ERROR connection refused"), (other, "ERROR no such icon")):
        site.log(writer, *((tenths / 10, error) for tenths in range(8, -1, -1)))
    assert report_on(site, QUIET).verdict.summary.endswith("Errors go on in Pod shop/web.")
