"""`analyze` and `rules`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from kubecoroner.cli import output
from kubecoroner.cli.formats import ReportFormat, report_format_of
from kubecoroner.cli.options import At, Bundles, Force, Identity, RuleFolders
from kubecoroner.cli.time_zone import TimeZone, in_chosen_zone
from kubecoroner.errors import KubecoronerError
from kubecoroner.terminal import printable
from kubecoroner.wording import did_you_mean

commands = typer.Typer()


@commands.command()
def analyze(
    bundles: Bundles,
    format: Annotated[
        ReportFormat | None,
        typer.Option(help="The report's format. Default: from the file's extension, or text."),
    ] = None,
    report_file: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write it to a file.")
    ] = None,
    fail_on: Annotated[
        Literal["critical", "warning", "info"] | None,
        typer.Option(help="Exit with 1 if a finding has this severity or higher."),
    ] = None,
    rule_folders: RuleFolders = None,
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A TOML file of findings to silence.")
    ] = None,
    brief: Annotated[
        bool, typer.Option("--brief", help="One line for each root cause, in text or Markdown.")
    ] = False,
    at: At = None,
    timezone: TimeZone = None,
    identity: Identity = None,
    force: Force = False,
) -> None:
    """Find the root causes. With several bundles, group the sites by cause."""
    from kubecoroner.analysis.diagnosis.diagnosis import diagnose
    from kubecoroner.analysis.diagnosis.rulebook import find_rules
    from kubecoroner.analysis.diagnosis.silencing import read_silences
    from kubecoroner.analysis.findings import worst
    from kubecoroner.cli.reports import Layout
    from kubecoroner.fleet_analysis import analyze_fleet
    from kubecoroner.opening import open_or_import, real_path

    if report_file and real_path(report_file) in map(real_path, bundles):
        raise KubecoronerError(f"{report_file} is the bundle itself; name another file.")
    format = format or report_format_of(report_file)
    if brief and format not in ("text", "markdown"):
        raise KubecoronerError(f"--brief is for text and markdown; leave it out for {format}.")
    silences = read_silences(config) if config else []
    rulebook = find_rules(rule_folders or ())
    layout = Layout(format, output.terminal_style(to_stdout=report_file is None), brief, timezone)
    at, unreadable = in_chosen_zone(at, timezone), []
    if len(bundles) == 1:
        with open_or_import(bundles[0], at=at) as opened:
            reports = [diagnose(opened, rulebook, silences)]
            document = layout.site_document(reports[0], opened, rulebook)
    else:
        fleet = analyze_fleet(bundles, rulebook, silences, at)
        reports, unreadable = list(fleet.reports.values()), fleet.unreadable
        document = layout.fleet_document(fleet)
    broken = [f"{each.rule}: {each.missing}" for report in reports for each in report.broken_rules]
    for problem in dict.fromkeys(
        [*rulebook.warnings, *broken, *(each.error for each in unreadable)]
    ):
        output.warn(problem)
    with output.file_or_stdout(report_file, force) as out:
        out.write(document)
    if not fail_on:
        return
    if any(worst(f.severity, fail_on) == f.severity for r in reports for f in r.findings):
        raise typer.Exit(1)
    if broken:
        raise KubecoronerError("--fail-on cannot report success, because a rule is broken.")
    if unreadable:
        raise KubecoronerError("--fail-on cannot report success: a bundle could not be read.")


@commands.command()
def rules(
    rule_id: Annotated[
        str | None, typer.Argument(metavar="RULE", help="A rule or a signature to explain.")
    ] = None,
    rule_folders: RuleFolders = None,
) -> None:
    """List the rules, or explain a rule or a signature."""
    from kubecoroner.analysis.database.result import Result
    from kubecoroner.analysis.diagnosis.rule_help import explain_rule, explain_signature
    from kubecoroner.analysis.diagnosis.rulebook import find_rules
    from kubecoroner.analysis.workbench.tables import write_table

    rulebook = find_rules(rule_folders or ())
    for each in rulebook.broken:
        output.warn(f"{each.rule}: {each.missing}")
    for warning in rulebook.warnings:
        output.warn(warning)
    by_id = {rule.id: rule for rule in rulebook.rules}
    if rule_id is None:
        rows = [(rule.id, rule.severity, rule.title) for rule in rulebook.rules]
        with output.stdout() as out:
            write_table(Result(["rule", "severity", "title"], rows), out)
        return
    signatures, width = rulebook.additions.matcher.signatures, output.terminal_width()
    # A rule and a signature may have the same id.
    texts = [explain_rule(by_id[rule_id], width)] if rule_id in by_id else []
    texts += [explain_signature(signatures[rule_id], width)] if rule_id in signatures else []
    if not texts:
        hint = did_you_mean(rule_id, [*by_id]) or did_you_mean(rule_id, [*signatures])
        raise KubecoronerError(f"There is no rule or signature {rule_id}.{hint}")
    with output.stdout() as out:
        out.write(printable("\n".join(texts)))
