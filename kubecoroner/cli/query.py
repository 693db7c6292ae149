"""`sql`: the analyst's own questions."""

import os.path
from pathlib import Path
from typing import Annotated, Literal

import typer

from kubecoroner.cli import output
from kubecoroner.cli.signals import on_signal
from kubecoroner.errors import KubecoronerError

commands = typer.Typer()


@commands.command()
def sql(
    arguments: Annotated[
        list[str],
        typer.Argument(
            metavar="BUNDLE [QUERY]",
            help="The last argument is the query if it has a space and names no file.",
        ),
    ],
    query: Annotated[
        str | None,
        typer.Option("--query", metavar="SQL", help="The query, whatever it looks like."),
    ] = None,
    format: Annotated[
        Literal["table", "csv", "json", "markdown"], typer.Option(help="The result's format.")
    ] = "table",
) -> None:
    """Run a SQL query over a bundle's views."""
    import duckdb

    from kubecoroner.analysis.render.results import WRITERS, Result
    from kubecoroner.opening import open_workbench

    if query is None and len(arguments) > 1 and _is_query(arguments[-1]):
        query = arguments.pop()
    if not query or not query.strip():
        raise KubecoronerError(
            'Give a bundle and a quoted query: kubecoroner sql site.zip "select * from nodes"'
        )
    with open_workbench([*map(Path, arguments)]) as bench, output.stdout() as out:
        try:
            with on_signal(bench.interrupt):
                WRITERS[format](Result.of(bench.query(query)), out)
        except duckdb.Error as error:
            raise bench.query_error(error) from error


def _is_query(argument: str) -> bool:
    # Unlike Path.exists, this does not raise on a name that is too long for a file.
    return len(argument.split()) > 1 and not os.path.exists(argument)  # noqa: PTH110
