"""The report for a ticket."""

import re
from collections.abc import Iterator

from kubecoroner.analysis.findings import Report
from kubecoroner.analysis.render import outline
from kubecoroner.analysis.render.outline import Entry
from kubecoroner.terminal import printable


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


def render_markdown(report: Report) -> str:
    return "".join(f"{line}\n" for line in _lines(report))


def _lines(report: Report) -> Iterator[str]:
    yield f"# {escape(report.site.bundle)}"
    yield ""
    yield f"**{outline.verdict(report)}** {escape(outline.site_line(report))}."
    if report.site.note:
        yield from ("", f"Note: {escape(report.site.note)}")
    for entry in outline.outline(report):
        finding = entry.finding
        yield from ("", f"## {finding.severity.capitalize()}: {escape(finding.summary)}", "")
        yield from (escape(", ".join(entry.labels)), "")
        yield from _details(entry, indent="")
    for heading, lines in outline.closing_sections(report).items():
        yield from ("", f"## {heading}", "")
        yield from (f"- {_item(line.replace('`', ''))}" for line in lines)


def _details(entry: Entry, indent: str) -> Iterator[str]:
    for piece in entry.finding.evidence:
        yield f"{indent}- {_item(piece.source)}: {code(piece.detail)}"
    steps = (
        code(line[2:]) if line.startswith("$ ") else escape(line)
        for line in entry.finding.fix.splitlines()
    )
    yield f"{indent}- **Fix:** {' '.join(steps)}"
    if entry.alike:
        yield f"{indent}- {escape(entry.likewise)}"
    for symptom in entry.symptoms:
        finding = symptom.finding
        suffix = " (above)" if symptom.repeated else f" ({escape(', '.join(symptom.labels))})"
        yield f"{indent}- **Hence, {finding.severity}:** {escape(finding.summary)}{suffix}"
        if not symptom.repeated:
            yield from _details(symptom, indent + "  ")
