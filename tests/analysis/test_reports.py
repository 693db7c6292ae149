"""The reports for a ticket: their SQL runs, they keep to their size, and a browser shows them."""

import html
import os
import re
import shlex
import subprocess
from contextlib import ExitStack
from datetime import datetime, timedelta
from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from kubecoroner.analysis.database.open_bundle import OpenBundle
from kubecoroner.analysis.diagnosis.diagnosis import diagnose
from kubecoroner.analysis.diagnosis.fleet import FleetReport, Unreadable
from kubecoroner.analysis.diagnosis.rulebook import Rulebook, find_rules
from kubecoroner.analysis.findings import Evidence, Finding, NotChecked, Ref, Verdict
from kubecoroner.analysis.report import fleet_summary, markdown, readable
from kubecoroner.analysis.report.evidence_queries import MOST_RUNS, EvidenceQueries, Proof
from kubecoroner.analysis.report.html import fleet_page, site_page
from kubecoroner.analysis.report.outline import outline
from kubecoroner.analysis.report.terminal_style import TerminalStyle
from kubecoroner.analysis.report.text import text_lines
from kubecoroner.snapshot.bundle.gaps import Gap
from kubecoroner.time_zones import parse_zone
from tests.analysis.test_hostile_text import CONTROL, HOSTILE
from tests.support.command import COMMAND, SAMPLES, kubecoroner
from tests.support.objects import node
from tools.screenshot import CHROMIUM, chromium

pytestmark = pytest.mark.long

RULEBOOK = find_rules()
PLAIN = TerminalStyle(None, colour=False)
INCIDENTS = ["a-dual-stack", "b-kube-dns", "c-yurthub", "d-flannel-arm64", "e-kind-images"]
MARKUP = f"</title></pre><script>document.title='x'</script>\" id=\"x {{{{ 7 * 7 }}}} {HOSTILE}"


@pytest.fixture(scope="module")
def cases(sample_report):
    """Each incident's report and database."""
    with ExitStack() as stack:
        bundles = {n: stack.enter_context(OpenBundle(SAMPLES / f"{n}.zip")) for n in INCIDENTS}
        yield {name: (sample_report(name), each.database) for name, each in bundles.items()}


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    with chromium() as running:
        yield running


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page, which must ask for nothing else and raise no error."""
    file, requests, errors = tmp_path / "report.html", [], []

    def open_page(text, width=375, **options):
        file.write_text(text, encoding="utf-8")
        page = browser.new_page(viewport={"width": width, "height": 700}, **options)
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: errors.append(message.text))
        page.on("pageerror", errors.append)
        page.goto(file.as_uri())
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert (set(requests), errors) == ({file.as_uri()}, [])


def page_of(case, **changes):
    report, database = case
    return site_page(replace(report, **changes), database, RULEBOOK)


def queries_in(page):
    return [html.unescape(text) for text in re.findall(r"<pre>(kubecoroner sql [^<]*)", page)]


def finding(name, text, cause=None, rule="made/up", severity="critical", pieces=1):
    subject = Ref("", "Pod", "shop", name)
    return Finding(
        id=name,
        rule=rule,
        severity=severity,
        confidence="confirmed",
        subject=subject,
        affected=[subject],
        summary=f"{name} {text}",
        evidence=[Evidence(text, text)] * pieces,
        fix=f"{text}\n$ echo {text} end",
        caused_by=[cause] if cause else [],
    )


def flood(report, text):
    """Thousands of findings, with one of another rule behind those that repeat."""
    roots = [finding(f"root-{n}", text, pieces=2) for n in range(1000)]
    rare = finding("rare", text, rule="made/rare")
    symptoms = [finding(f"symptom-{n}", text, cause=f"root-{n}") for n in range(1000)]
    return replace(
        report,
        site=replace(report.site, note=text),
        findings=[*roots, rare, finding("trivial", text, severity="info"), *symptoms],
        gaps=[Gap("failed", f"log {n}", text) for n in range(600)],
    )


def fleet_of(cases):
    reports = {name: report for name, (report, _) in cases.items()}
    return FleetReport(reports | {"twin": reports["b-kube-dns"]}, [Unreadable("torn", MARKUP)])


def overflows(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


@pytest.mark.parametrize("name", INCIDENTS)
def test_each_root_cause_has_queries_that_return_rows(cases, name):
    _, database = cases[name]
    page = page_of(cases[name])
    assert page.count("<h4>SQL</h4>") == page.count("<article") > 0
    for command in queries_in(page):
        *start, sql = shlex.split(command)
        assert start == ["kubecoroner", "sql", f"{name}.zip"]
        assert len(sql) < 300
        assert database.execute(sql).fetchall(), sql


def test_a_query_runs_as_it_is_shown():
    page = kubecoroner("analyze", SAMPLES / "b-kube-dns.zip", "--format=html").stdout
    [query] = [each for each in queries_in(page) if "with_that_name" in each]
    script = f'kubecoroner() {{ {shlex.join(COMMAND)} "$@"; }}\n{query} --format=csv'
    rows = subprocess.check_output(["sh", "-c", script], cwd=SAMPLES, text=True).splitlines()
    assert rows[0] == "total,with_that_name"
    assert rows[1].endswith(",0")


@pytest.mark.parametrize("text", ["$HOME", "$(echo)", "`echo`", '"', "\\", "'$.a[*]'", "a!b"])
def test_a_shell_passes_a_query_on_unchanged(text):
    script = f"kubecoroner() {{ printf '%s|' \"$@\"; }}\n{Proof('', text).command('-a $b.zip')}"
    assert subprocess.check_output(["sh", "-c", script], text=True) == f"sql|./-a $b.zip|\n{text}|"


def test_the_page_keeps_to_its_size_and_says_what_it_left_out(cases):
    report, database = cases["c-yurthub"]
    report = flood(report, "<故障>" * 5000)
    page = site_page(report, database, RULEBOOK)
    assert 1_000_000 < len(page.encode()) < 2_000_000
    absent = 1001 - page.count("<article")
    assert f"Left out: {absent:,} critical findings, 1 info finding, " in page
    assert all(words in page for words in ("<h3>rare", "more characters)", "more left out."))
    assert "<pre>echo" not in page


def test_a_large_cluster_shows_its_ailing_nodes(site):
    sick = node("zulu")
    sick["status"]["conditions"] = [{"type": "Ready", "status": "False"}]
    site.add(*(node(f"node-{n}") for n in range(600)), sick)
    with OpenBundle(site.write()) as bundle:
        nothing = Rulebook([], [])
        page = site_page(diagnose(bundle, nothing), bundle.database, nothing)
    assert page.index("<td>zulu") < page.index("<td>node-0")
    assert "Left out: 101 nodes." in page
    assert "Yurthub" not in page


def test_a_page_runs_a_limited_number_of_queries(cases):
    report, database = cases["c-yurthub"]

    def runs(rule_of):
        counting = Mock(wraps=database)
        roots = [finding(f"root-{n}", "x", rule=rule_of(n)) for n in range(100)]
        for root in roots:
            root.subject = replace(root.subject, namespace="kube-system")
            root.affected = []
        proofs = EvidenceQueries(counting).for_page(outline(replace(report, findings=roots)))
        return counting.fetch.call_count, [*proofs]

    assert runs(lambda n: "made/up" if n < 99 else "made/rare") == (
        8,
        ["root-0", "root-99", "root-1", "root-2"],
    )
    assert runs(str)[0] == MOST_RUNS


def test_every_time_moves_to_the_zone(cases):
    report, database = cases["c-yurthub"]
    zone = parse_zone("Asia/Kathmandu")

    def times(page):
        """Those in sentences, in the chart's captions and below the chart."""
        found = re.findall(r"(?:heartbeat at|renewed at|<title>|From) ?([-\d]{10} [:\d]{8})", page)
        return [*map(datetime.fromisoformat, found)]

    before = times(site_page(report, database, RULEBOOK))
    page = site_page(readable.in_time_zone(report, zone), database, RULEBOOK, zone)
    assert len(before) > 5
    assert times(page) == [time + timedelta(hours=5, minutes=45) for time in before]
    assert "Times are in Asia/Kathmandu" in page


def test_a_long_report_starts_with_its_root_causes(cases):
    roots = [finding(f"root-{n}", "is down") for n in range(3)]
    symptoms = [finding(f"symptom-{n}", "too", cause="root-0") for n in range(3)]
    long = replace(cases["c-yurthub"][0], findings=roots + symptoms)
    listed = "".join(f"CRITICAL  root-{n} is down\n" for n in range(3))
    bullets = "".join(f"- Critical: root-{n} is down\n" for n in range(3))
    for brief in (False, True):
        text = PLAIN.page(text_lines(long, PLAIN, brief=brief))
        comment = markdown.render_markdown(long, brief=brief)
        assert listed in text.partition("made/up")[0]
        assert bullets in comment.partition("##")[0]
        assert ("symptom-0" in text) == ("symptom-0" in comment) == (not brief)
    assert listed not in PLAIN.page(text_lines(replace(long, findings=roots), PLAIN))
    fleet = FleetReport({"a": long, "b": long}, [])
    assert [*fleet_summary.text_lines(fleet, PLAIN, brief=True)][1:] == [
        f"CRITICAL  a: root-{n} is down Also at 1 other site." for n in range(3)
    ]


@pytest.mark.parametrize("text", ["is down", "*`\N{COLLISION SYMBOL}" * 200], ids=["short", "long"])
def test_markdown_fits_a_comment(cases, text):
    report = flood(cases["c-yurthub"][0], text)
    site = markdown.render_markdown(report)
    many = fleet_summary.render_markdown(FleetReport({"a": report, "b": report}, []))
    for comment in (site, many):
        assert 10_000 < len(comment.encode("utf-16-le")) // 2 <= 30_000
        assert "Shortened to fit" in comment
    assert "## Critical: rare" in site
    assert f"Left out: {1001 - site.count('## Critical'):,} critical findings" in site
    assert f"Left out: {1001 - many.count('## Critical'):,} root causes" in many


def test_markdown_that_fits_is_whole(cases):
    long = finding("web", "x" * 3000)
    comment = markdown.render_markdown(replace(cases["c-yurthub"][0], findings=[long]))
    assert comment.count("x" * 3000) == 5
    assert "Shortened" not in comment


def test_it_reads_without_javascript_and_prints_every_detail(cases, show):
    page = show(page_of(cases["c-yurthub"]), java_script_enabled=False)
    assert page.inner_text("h1") == "1 root cause: 1 critical."
    assert "116 seconds, disconnected" in page.inner_text("#nodes")
    assert "the kubelet is unreachable" in page.inner_text("#limits")
    assert page.locator("svg rect.alarm:visible").count() > 0
    assert page.locator("input:visible, button:visible, .more:visible").count() == 0
    assert page.locator("pre:has-text('kubecoroner sql'):visible").count() == 0
    page.emulate_media(media="print")
    assert "goes to 10.244.1.2, 10.244.2.3" in page.inner_text(".chain")


def test_the_filter(cases, show):
    page = show(page_of(cases["a-dual-stack"]))
    page.fill("#filter", "SCORES crash")
    assert page.locator("article:visible").count() == 1
    assert page.is_hidden("#nodes")
    page.fill("#filter", "")
    assert page.locator("article:visible").count() == 3


def test_a_command_can_be_copied(cases, show):
    page = show(page_of(cases["b-kube-dns"]), permissions=["clipboard-read", "clipboard-write"])
    page.locator("button").first.click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == "kubectl -n kube-system create serviceaccount kube-dns"


def test_hostile_text_stays_text_and_fits_a_phone(cases, show):
    report, _ = cases["c-yurthub"]
    text = MARKUP + "W" * 300
    source = page_of(
        cases["c-yurthub"],
        site=replace(report.site, bundle=text, note=text, kubernetes=text),
        findings=[finding(text, text, rule=text), finding("b", text, cause=text)],
        not_checked=[NotChecked(text, text)],
        verdict=Verdict("unknown", text, [Evidence(text, text)]),
    )
    assert CONTROL.findall(source) == []
    for page in map(show, (source, fleet_page(fleet_of(cases)))):
        assert (page.locator("script").count(), page.locator("img, #x").count()) == (1, 0)
        assert "<script>document.title='x'</script>" in page.inner_text("main")
        assert not overflows(page)


def test_the_policy_stops_a_script_that_is_not_the_pages_own(cases, browser):
    planted = page_of(cases["b-kube-dns"]).replace("<main>", "<main><script>ran = 1</script>")
    with browser.new_page() as page:
        page.set_content(planted)
        assert page.evaluate("typeof ran") == "undefined"


def test_open_details_fit_a_phone(cases, show):
    page = show(page_of(cases["c-yurthub"]))
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator("details:not([open])").count() == 0
    assert not overflows(page)


def test_a_fleet_shows_what_is_shared_and_each_verdict(cases, show):
    page = show(fleet_page(fleet_of(cases)))
    assert page.locator("h3").first.inner_text().endswith("kube-system/kube-dns, at 2 sites")
    assert page.locator("#sites tr").count() == 7
    assert "1 root cause: 1 critical." in page.inner_text("tr:has-text('c-yurthub')")
