"""The report for a ticket."""

import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import fields
from itertools import chain

from kubecoroner.analysis.findings import Evidence, Finding, Report
from kubecoroner.analysis.report import incident_words, outline
from kubecoroner.analysis.report.outline import ReportEntry
from kubecoroner.analysis.report.size_limits import Limits, findings_left_out, fitted, joined_within
from kubecoroner.terminal import printable

MAX_CHARACTERS = 30_000  # Jira takes 32,767
_MOST_LISTED = 10  # the list of root causes must leave room for their evidence
_NO_LIMITS = Limits(*(sys.maxsize for _ in fields(Limits)))
_SHORTENED = (
    "**Shortened to fit a comment.** The evidence and fix of some symptoms may be left out. "
    "The text and JSON reports have every finding."
)


def escape(text: str) -> str:
    """Text on one line, which no Markdown renderer takes for markup, a link or a mention."""
    flat = " ".join(printable(text).splitlines())
    return re.sub(r"[\\`*_\[\]<>|~&#@$]|:(?=//)|(?<=www)\.", r"\\\g<0>", flat)


def _item(text: str) -> str:
    """Text for the start of a line, where more characters have a meaning."""
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", escape(text).lstrip())


def code(text: str) -> str:
    flat = " ".join(printable(text).splitlines())
    ticks = "`" * (1 + max(map(len, re.findall("`+", flat)), default=0))
    return f"{ticks} {flat} {ticks}" if "`" in flat else f"`{flat}`"


def render_markdown(report: Report, *, brief: bool = False) -> str:
    if brief:
        return comment(lambda limits: _brief_lines(report, limits))
    roots = outline.outline(report)
    return comment(lambda limits: _lines(report, roots, limits))


def comment(lines: Callable[[Limits], Iterator[str]]) -> str:
    """As much as a ticket's comment takes."""

    def shortened(limits: Limits) -> Iterator[str]:
        return (f"{line}\n" for line in chain(lines(limits), ("", _SHORTENED)))

    whole = joined_within((f"{line}\n" for line in lines(_NO_LIMITS)), MAX_CHARACTERS, _length)
    return whole or fitted(shortened, MAX_CHARACTERS, _length)


def _length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2  # as Jira counts


def bullets(lines: list[str], limits: Limits) -> Iterator[str]:
    return (f"- {_item(limits.clip(line))}" for line in limits.first(lines))


def _opening(report: Report, limits: Limits) -> Iterator[str]:
    yield f"# {escape(limits.clip(report.site.bundle))}"
    yield ""
    verdict, site = report.verdict.summary, outline.site_line(report)
    yield f"**{escape(limits.clip(verdict))}** {escape(limits.clip(site))}."
    if report.site.note:
        yield from ("", f"Note: {escape(limits.clip(report.site.note))}")


def _root_causes(report: Report) -> list[str]:
    return [f"{each.severity.capitalize()}: {each.summary}" for each in outline.root_causes(report)]


def _brief_lines(report: Report, limits: Limits) -> Iterator[str]:
    yield from _opening(report, limits)
    if report.findings:
        yield from ("", *bullets(_root_causes(report), limits))
    yield from _incidents(report, limits, brief=True)
    if left_out := outline.limits_line(report):
        yield from ("", left_out)


def _lines(report: Report, roots: list[ReportEntry], limits: Limits) -> Iterator[str]:
    yield from _opening(report, limits)
    if outline.is_long(report):
        causes = _root_causes(report)
        yield from ("", *bullets(causes[:_MOST_LISTED], limits))
        if rest := causes[_MOST_LISTED:]:
            yield f"- And {len(rest):,} more."
    if report.verdict.evidence:
        yield from ("", f"## {outline.ERRORS_HEADING}", "")
        yield from (f"- {_quoted(piece, limits)}" for piece in report.verdict.evidence)
    shown = limits.prune(roots)
    for entry in shown:
        finding = entry.finding
        summary = escape(limits.clip(finding.summary))
        yield from ("", f"## {finding.severity.capitalize()}: {summary}", "")
        yield from (escape(limits.clip(", ".join(entry.labels))), "")
        yield from _details(entry, limits, depth=0)
    yield from _incidents(report, limits, brief=False)
    for heading, lines in outline.closing_sections(report).items():
        yield from ("", f"## {heading}", "")
        yield from bullets([line.replace("`", "") for line in lines], limits)
    if left_out := findings_left_out(report.findings, shown):
        yield from ("", left_out)


def _incidents(report: Report, limits: Limits, *, brief: bool) -> Iterator[str]:
    if report.incidents:
        yield from ("", f"## {incident_words.HEADING}", "")
    for incident in incident_words.shown(report)[: limits.rows]:
        yield f"- **{escape(limits.clip(incident_words.title(incident)))}**"
        yield from (f"  {line}" for line in bullets(incident_words.causes(incident), limits))
        for source, words in () if brief else incident_words.quotes(incident)[: limits.evidence]:
            yield f"  - {_quoted(Evidence(source, words), limits)}"
        if not brief and (command := incident_words.command(incident, report.site.bundle)):
            yield f"  - {code(command)}"
    if more := incident_words.left_out(report):
        yield from ("", more)


def _details(entry: ReportEntry, limits: Limits, depth: int) -> Iterator[str]:
    indent = "  " * depth
    if depth <= limits.detailed_depth:
        yield from (f"{indent}- {line}" for line in _evidence_and_fix(entry.finding, limits))
    if entry.similar:
        yield f"{indent}- {escape(limits.clip(entry.similar_line))}"
    for symptom in entry.symptoms:
        finding = symptom.finding
        labels = "above" if symptom.repeated else escape(limits.clip(", ".join(symptom.labels)))
        summary = escape(limits.clip(finding.summary))
        yield f"{indent}- **Hence, {finding.severity}:** {summary} ({labels})"
        if not symptom.repeated:
            yield from _details(symptom, limits, depth + 1)


def _quoted(piece: Evidence, limits: Limits) -> str:
    return f"{_item(limits.clip(piece.source))}: {code(limits.clip(piece.detail))}"


def _evidence_and_fix(finding: Finding, limits: Limits) -> Iterator[str]:
    yield from (_quoted(piece, limits) for piece in finding.evidence[: limits.evidence])
    if rest := finding.evidence[limits.evidence :]:
        yield f"Evidence left out: {len(rest):,} more."
    steps = (
        code(line[2:]) if line.startswith("$ ") else escape(limits.clip(line))
        for line in limits.steps(finding.fix)
    )
    yield f"**Fix:** {' '.join(steps)}"
