"""A report as people read it: in their time zone, and without floods of text."""

from collections.abc import Callable
from datetime import UTC, tzinfo
from functools import partial

from msgspec.structs import replace

from kubecoroner.analysis import locators
from kubecoroner.analysis.findings import Evidence, Finding, Incident, Report, located, locator_of
from kubecoroner.time_zones import in_zone, text_in_zone
from kubecoroner.wording import counted, without_base64

_LONGEST_SUMMARY = 600
_LONGEST_EVIDENCE = 1500
_MOST_LINES = 12


def shortened(report: Report) -> Report:
    """The middle of a long text goes, because an error's cause is often at its end."""
    return _rewritten(
        report,
        lambda sentence: _within(without_base64(sentence), _LONGEST_SUMMARY),
        lambda piece: _within(_few_lines(without_base64(piece.detail)), _LONGEST_EVIDENCE),
    )


def in_time_zone(report: Report, zone: tzinfo) -> Report:
    if zone is UTC:
        return report

    def detail(piece: Evidence) -> str:
        is_quoted = isinstance(locator_of(piece), locators.LogLine | locators.Events | None)
        return piece.detail if is_quoted else text_in_zone(piece.detail, zone)

    captured = report.site.captured and in_zone(report.site.captured, zone)
    incidents = [_in_zone(each, zone) for each in report.incidents]
    report = replace(report, site=replace(report.site, captured=captured), incidents=incidents)
    return _rewritten(report, partial(text_in_zone, zone=zone), detail)


def _in_zone(incident: Incident, zone: tzinfo) -> Incident:
    times = incident.began, incident.ended, incident.worst_moment
    began, ended, worst = (time and in_zone(time, zone) for time in times)
    change = incident.change
    change = change and Evidence(text_in_zone(change.source, zone), change.detail)
    return replace(incident, began=began, ended=ended, worst_moment=worst, change=change)


def _rewritten(
    report: Report, summary: Callable[[str], str], detail: Callable[[Evidence], str]
) -> Report:
    def evidence(pieces: list[Evidence]) -> list[Evidence]:
        return [located(Evidence(each.source, detail(each)), locator_of(each)) for each in pieces]

    def finding(old: Finding) -> Finding:
        return replace(old, summary=summary(old.summary), evidence=evidence(old.evidence))

    def incident(old: Incident) -> Incident:
        causes, findings = [*map(summary, old.causes)], [*map(finding, old.findings)]
        return replace(old, causes=causes, evidence=evidence(old.evidence), findings=findings)

    report = replace(report, incidents=[*map(incident, report.incidents)])
    verdict = replace(report.verdict, evidence=evidence(report.verdict.evidence))
    return replace(report, verdict=verdict, findings=[*map(finding, report.findings)])


def _few_lines(text: str) -> str:
    lines = text.splitlines()
    if len(lines) <= _MOST_LINES:
        return text
    first, last = lines[: _MOST_LINES // 2], lines[-(_MOST_LINES // 3) :]
    left_out = counted(len(lines) - len(first) - len(last), "line")
    return "\n".join([*first, f"[{left_out} left out]", *last])


def _within(text: str, most: int) -> str:
    if len(text) <= most:
        return text
    start, end = text[: most * 6 // 10], text[-(most * 3 // 10) :]
    return f"{start} [{len(text) - len(start) - len(end):,} characters left out] {end}"
