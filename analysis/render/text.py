"""The report for a terminal."""

import re
import textwrap
from collections.abc import Iterator

from kubecoroner.analysis.findings import Report
from kubecoroner.analysis.render import outline
from kubecoroner.analysis.render.outline import Entry
from kubecoroner.terminal import printable

_STYLES = {"critical": "1;31", "warning": "1;33", "info": "1;34", "bold": "1", "dim": "2"}
_LABEL = 10  # the width of the column for "CRITICAL" and "Evidence"


class TextReport:
    """Wraps at `width`, or nowhere if that is None. Commands are never wrapped."""

    def __init__(self, width: int | None, colour: bool) -> None:
        self._width = width
        self._colour = colour

    def render(self, report: Report) -> str:
        return "".join(f"{line.rstrip()}\n" for line in self._lines(report))

    def _lines(self, report: Report) -> Iterator[str]:
        yield from self._wrap(f"{report.site.bundle}: {outline.site_line(report)}", style="dim")
        if report.site.note:
            yield from self._wrap(f"Note: {report.site.note}", style="dim")
        yield from self._wrap(outline.verdict(report), style="bold")
        for entry in outline.outline(report):
            yield ""
            yield from self._entry(entry, first="", rest="")
        for heading, lines in outline.closing_sections(report).items():
            yield from ("", self._styled(heading, "bold"))
            for line in lines:
                yield from self._wrap(line, "  ", "    ")

    def _entry(self, entry: Entry, first: str, rest: str) -> Iterator[str]:
        finding = entry.finding
        is_root = not finding.caused_by
        severity = finding.severity.upper() if is_root else finding.severity
        rail = rest + ("│ " if entry.symptoms else "  ")
        body = rail + " " * (_LABEL - 2)
        heading = first + self._styled(severity.ljust(_LABEL), finding.severity)
        if entry.repeated:
            yield from self._wrap(f"{finding.summary} (above)", heading, body, "dim")
            return
        yield from self._wrap(finding.summary, heading, body, "bold" if is_root else None)
        yield from self._wrap(", ".join(entry.labels), body, body, "dim")
        for piece in finding.evidence:
            yield from self._wrap(f"{piece.source}: {piece.detail}", f"{body}- ", f"{body}  ")
        advice, *more = finding.fix.split("\n")
        yield from self._wrap(f"Fix: {advice}", body, body, None if is_root else "dim")
        for line in more:
            yield body + self._styled(printable(line), "bold")
        if entry.alike:
            yield from self._wrap(entry.likewise, body, body)
        for symptom in entry.symptoms:
            last = symptom is entry.symptoms[-1]
            yield f"{rest}│"
            yield from self._entry(
                symptom, rest + ("└ " if last else "├ "), rest + ("  " if last else "│ ")
            )

    def _wrap(
        self, text: str, first: str = "", rest: str = "", style: str | None = None
    ) -> Iterator[str]:
        lines = printable(text).expandtabs(4).splitlines()
        if self._width:
            room = max(self._width - len(rest), 30)
            lines = [
                part
                for line in lines
                for part in textwrap.wrap(
                    line, room, break_long_words=False, break_on_hyphens=False
                )
            ]
        for number, line in enumerate(lines):
            prose = re.sub(r"^(\s*)\$(?=\s)", r"\1\\$", line)  # only a command looks like one
            yield (rest if number else first) + self._styled(prose, style)

    def _styled(self, text: str, style: str | None) -> str:
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if style and self._colour else text
