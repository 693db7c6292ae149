"""The report for a terminal. Commands are never wrapped."""

from collections.abc import Iterator

from kubecoroner.analysis.findings import Report
from kubecoroner.analysis.report import incident_words, outline
from kubecoroner.analysis.report.outline import ReportEntry
from kubecoroner.analysis.report.terminal_style import TerminalStyle
from kubecoroner.terminal import one_line, printable

LABEL = 10  # the width of the column for "CRITICAL"


def text_lines(report: Report, terminal: TerminalStyle, *, brief: bool = False) -> Iterator[str]:
    yield from terminal.wrap(report.verdict.summary, style="bold")
    yield from terminal.wrap(f"{report.site.bundle}: {outline.site_line(report)}", style="dim")
    if report.site.note:
        yield from terminal.wrap(f"Note: {report.site.note}", style="dim")
    if (brief and report.findings) or outline.is_long(report):
        yield ""
        for finding in outline.root_causes(report):
            yield from listed(terminal, finding.severity, finding.summary)
    if not brief:
        yield from _details(report, terminal)
        return
    yield from _incidents(report, terminal, brief=True)
    if limits := outline.limits_line(report):
        yield from ("", *terminal.wrap(limits, style="dim"))


def listed(terminal: TerminalStyle, severity: str, text: str) -> Iterator[str]:
    label = terminal.styled(severity.upper().ljust(LABEL), severity)
    return terminal.wrap(text, label, " " * LABEL)


def _details(report: Report, terminal: TerminalStyle) -> Iterator[str]:
    if report.verdict.evidence:
        yield from ("", terminal.styled(outline.ERRORS_HEADING, "bold"))
        for piece in report.verdict.evidence:
            yield from terminal.wrap(f"{piece.source}: {piece.detail}", "  - ", "    ")
    if outline.is_long(report):
        yield from ("", terminal.styled("Evidence and fixes", "bold"))
    for entry in outline.outline(report):
        yield ""
        yield from _entry(terminal, entry, first="", rest="")
    yield from _incidents(report, terminal, brief=False)
    for heading, lines in outline.closing_sections(report).items():
        yield from ("", terminal.styled(heading, "bold"))
        for line in lines:
            yield from terminal.wrap(line, "  ", "    ")


def _incidents(report: Report, terminal: TerminalStyle, *, brief: bool) -> Iterator[str]:
    if report.incidents:
        yield from ("", terminal.styled(incident_words.HEADING, "bold"))
    body = " " * LABEL
    for incident in incident_words.shown(report):
        yield from [""] * (not brief)
        yield from listed(terminal, incident.severity, incident_words.title(incident))
        for cause in incident_words.causes(incident):
            yield from terminal.wrap(cause, body, body, "bold" if incident.causes else "dim")
        for source, words in () if brief else incident_words.quotes(incident):
            yield from terminal.wrap(f"{source}: {words}", f"{body}- ", f"{body}  ")
        if not brief and (command := incident_words.command(incident, report.site.bundle)):
            yield body + terminal.styled(f"$ {one_line(command)}", "dim")
    if more := incident_words.left_out(report):
        yield from ("", *terminal.wrap(more, style="dim"))


def _entry(terminal: TerminalStyle, entry: ReportEntry, first: str, rest: str) -> Iterator[str]:
    finding = entry.finding
    is_root = not finding.caused_by
    severity = finding.severity.upper() if is_root else finding.severity
    rail = rest + ("│ " if entry.symptoms else "  ")
    body = rail + " " * (LABEL - 2)
    heading = first + terminal.styled(severity.ljust(LABEL), finding.severity)
    if entry.repeated:
        yield from terminal.wrap(f"{finding.summary} (above)", heading, body, "dim")
        return
    yield from terminal.wrap(finding.summary, heading, body, "bold" if is_root else None)
    yield from terminal.wrap(", ".join(entry.labels), body, body, "dim")
    for piece in finding.evidence:
        yield from terminal.wrap(f"{piece.source}: {piece.detail}", f"{body}- ", f"{body}  ")
    advice, *more = finding.fix.split("\n")
    yield from terminal.wrap(f"Fix: {advice}", body, body, None if is_root else "dim")
    for line in more:
        yield body + terminal.styled(printable(line), "bold")
    if entry.similar:
        yield from terminal.wrap(entry.similar_line, body, body)
    for symptom in entry.symptoms:
        last = symptom is entry.symptoms[-1]
        yield f"{rest}│"
        yield from _entry(
            terminal, symptom, rest + ("└ " if last else "├ "), rest + ("  " if last else "│ ")
        )
