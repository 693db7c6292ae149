"""`sql` and `schema`: the analyst's own questions."""

import os.path
import sys
from pathlib import Path
from typing import Annotated

import typer

from kubecoroner.cli import output
from kubecoroner.cli.formats import ResultFormat, format_option
from kubecoroner.cli.options import At, Identity, RuleFolders
from kubecoroner.errors import KubecoronerError

commands = typer.Typer()

Format = Annotated[ResultFormat, format_option()]


@commands.command()
def sql(
    arguments: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="BUNDLE... [QUERY]",
            help="The last argument is the query if it has a space and names no file.",
        ),
    ] = None,
    query: Annotated[
        str | None,
        typer.Option("--query", metavar="SQL", help="The query to run."),
    ] = None,
    file: Annotated[
        Path | None, typer.Option("--file", metavar="FILE", help="Run the statements in a file.")
    ] = None,
    saved_name: Annotated[
        str | None, typer.Option("--saved", metavar="NAME", help="Run a saved query.")
    ] = None,
    assignments: Annotated[
        list[str] | None,
        typer.Option("--param", metavar="KEY=VALUE", help="A saved query's parameter. Repeatable."),
    ] = None,
    list_saved: Annotated[
        bool, typer.Option("--list-saved", help="List the saved queries and their parameters.")
    ] = False,
    rule_folders: RuleFolders = None,
    format: Format = "table",
    at: At = None,
    identity: Identity = None,
) -> None:
    """Run SQL over the views of bundles. With no query, read stdin or open a shell."""
    from kubecoroner.analysis.database.rule_folders import RuleFiles
    from kubecoroner.analysis.workbench import saved, scripts
    from kubecoroner.cli import query_output
    from kubecoroner.opening import open_workbench

    if list_saved:
        with output.stdout() as out:
            query_output.write_saved_list(format, out)
        return
    arguments = arguments or []
    inline = arguments.pop() if arguments and _is_query(arguments[-1]) else None
    if not arguments:
        raise KubecoronerError('Give a bundle: kubecoroner sql site.zip "select * from nodes"')
    if sum(each is not None for each in (inline, query, file, saved_name)) > 1:
        raise KubecoronerError("Give only one of a query, --query, --file and --saved.")
    if assignments and saved_name is None:
        raise KubecoronerError("--param is for a saved query; name one with --saved.")
    own = RuleFiles(rule_folders or ())
    for path_id, error in own.broken:
        output.warn(f"{path_id} is not loaded: {error}")
    opening = open_workbench([*map(Path, arguments)], own.additions, at)

    if saved_name is not None:
        question = saved.find(saved_name)
        values = question.bind(assignments or [])
        with opening as bench, output.stdout() as out, query_output.querying(bench):
            query_output.write_all([query_output.run_saved(bench, question, values)], format, out)
        return
    with opening as bench:
        if (script := _script(inline or query, file)) is None:
            from kubecoroner.cli.shell import Shell

            Shell(bench, format).run()
            return
        with output.stdout() as out, query_output.querying(bench):
            query_output.write_all(scripts.results(bench, script), format, out)


@commands.command()
def schema(
    arguments: Annotated[
        list[str] | None,
        typer.Argument(metavar="VIEW", help="One view. Every bundle has the same views."),
    ] = None,
    format: Format = "table",
) -> None:
    """Describe the views and their columns."""
    from kubecoroner.analysis.database import catalog
    from kubecoroner.analysis.workbench.schema import describe, empty_database, views_named
    from kubecoroner.cli import query_output

    # Other commands take a bundle first, so users pass one here too.
    known = catalog.public_views()
    names = [each for each in arguments or [] if each in known or not _exists(each)]
    views = views_named(names)
    with empty_database() as database, output.stdout() as out:
        query_output.write_schema(describe(database, views), format, out)


def _script(query: str | None, file: Path | None) -> str | None:
    """The SQL to run, or None if the analyst is there to type it."""
    from kubecoroner.analysis.database import sql_text
    from kubecoroner.encoding import read_text, to_text

    if file:
        try:
            query = read_text(file)
        except OSError as error:
            raise KubecoronerError(f"Cannot read {file}: {error.strerror}.") from error
    elif query is None:
        if sys.stdin.isatty() and sys.stdout.isatty():
            return None
        if sys.stdin.isatty():
            print("Type SQL, and end it with Ctrl-D.", file=sys.stderr)
        query = to_text(sys.stdin.buffer.read(), "Standard input").replace("\r\n", "\n")
    if not sql_text.statements(query):
        raise KubecoronerError("There is no SQL to run. Give a quoted query, --file or --saved.")
    return query


def _is_query(argument: str) -> bool:
    return len(argument.split()) > 1 and not _exists(argument)


def _exists(argument: str) -> bool:
    # Unlike Path.exists, this does not raise on a name that is too long for a file.
    return os.path.exists(argument)  # noqa: PTH110
