"""`analyze` and `rules`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from kubecoroner.cli import output
from kubecoroner.cli.options import Bundle, Force, RuleFolders
from kubecoroner.errors import KubecoronerError
from kubecoroner.terminal import printable, printable_json
from kubecoroner.wording import did_you_mean

commands = typer.Typer()


@commands.command()
def analyze(
    bundle: Bundle,
    format: Annotated[
        Literal["text", "markdown", "json"], typer.Option(help="The report's format.")
    ] = "text",
    report_file: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write it to a file.")
    ] = None,
    fail_on: Annotated[
        Literal["critical", "warning", "info"] | None,
        typer.Option(help="Exit with 1 if a finding is at least this grave."),
    ] = None,
    rule_folders: RuleFolders = None,
    config: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A TOML file of findings to silence.")
    ] = None,
    force: Force = False,
) -> None:
    """Name the root causes in a bundle, with their symptoms, evidence and fixes."""
    import msgspec

    from kubecoroner.analysis.findings import worst
    from kubecoroner.analysis.render.markdown import render_markdown
    from kubecoroner.analysis.render.text import TextReport
    from kubecoroner.analysis.rules import find_rules
    from kubecoroner.analysis.silencing import read_silences
    from kubecoroner.opening import open_or_import

    silences = read_silences(config) if config else []
    with open_or_import(bundle) as opened:
        report = opened.report(find_rules(rule_folders or ()), silences)
    for each in report.broken_rules:
        output.warn(f"{each.rule}: {each.missing}")
    if report_file and report_file.exists() and report_file.samefile(bundle):
        raise KubecoronerError(f"{report_file} is the bundle itself; name another file.")
    with output.file_or_stdout(report_file, force) as out:
        if format == "json":
            out.write(printable_json(msgspec.json.format(msgspec.json.encode(report))) + "\n")
        elif format == "markdown":
            out.write(render_markdown(report))
        else:
            width = output.terminal_width() if out.isatty() else None
            out.write(TextReport(width, output.wants_colour(out)).render(report))
    if fail_on and any(worst(f.severity, fail_on) == f.severity for f in report.findings):
        raise typer.Exit(1)
    if fail_on and report.broken_rules:
        raise KubecoronerError("--fail-on cannot pass the bundle while a rule is broken.")


@commands.command()
def rules(
    rule_id: Annotated[
        str | None, typer.Argument(metavar="[RULE]", help="A rule to explain.")
    ] = None,
    rule_folders: RuleFolders = None,
) -> None:
    """List the rules, or explain one."""
    from kubecoroner.analysis.render.reference import explain_rule
    from kubecoroner.analysis.render.results import Result, write_table
    from kubecoroner.analysis.rules import find_rules

    rulebook = find_rules(rule_folders or ())
    for each in rulebook.broken:
        output.warn(f"{each.rule}: {each.missing}")
    by_id = {rule.id: rule for rule in rulebook.rules}
    with output.stdout() as out:
        if rule_id is None:
            rows = [(rule.id, rule.severity, rule.title) for rule in rulebook.rules]
            write_table(Result(["rule", "severity", "title"], rows), out)
        elif rule_id in by_id:
            out.write(printable(explain_rule(by_id[rule_id], output.terminal_width())))
        else:
            raise KubecoronerError(f"There is no rule {rule_id}.{did_you_mean(rule_id, [*by_id])}")
