"""The command line. Commands import their libraries when they run, so that `--help` is quick."""

import os
import sys

import typer

from kubecoroner import __version__
from kubecoroner.cli import collect
from kubecoroner.errors import KubecoronerError

app = typer.Typer(
    help="Forensics for Kubernetes: collect one bundle at the site, then find the cause anywhere.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(collect.collect)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"kubecoroner {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: bool = typer.Option(
        False, "--version", help="Print the version.", is_eager=True, callback=_print_version
    ),
) -> None: ...


def main() -> None:
    as_plugin = "kubectl-coroner" in os.path.basename(sys.argv[0])  # noqa: PTH119
    try:
        app(prog_name="kubectl coroner" if as_plugin else "kubecoroner")
    except KubecoronerError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
