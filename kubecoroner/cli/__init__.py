"""The command line. Commands import their libraries when they run, so that `--help` is quick."""

import atexit
import gc
import re
import sys
import warnings
from contextlib import suppress
from pathlib import Path

import typer

from kubecoroner.cli import (
    analyze,
    browse,
    bundle_commands,
    collect,
    compare,
    export,
    importing,
    node,
    output,
    query,
    record,
    reveal,
    serve,
    verify,
)
from kubecoroner.cli.help import GroupedCommands
from kubecoroner.cli.signals import unwinding_on_signals
from kubecoroner.cli.streams import checked_streams
from kubecoroner.errors import KubecoronerError
from kubecoroner.terminal import printable
from kubecoroner.version import __version__

app = typer.Typer(
    cls=GroupedCommands,
    help="Forensics for Kubernetes: collect one bundle at the site, then find the cause anywhere.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for module in (
    collect,
    record,
    node,
    importing,
    analyze,
    query,
    browse,
    serve,
    compare,
    export,
    bundle_commands,
    reveal,
    verify,
):
    app.add_typer(module.commands)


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


def _refuse_a_pasted_private_key(arguments: list[str]) -> None:
    """An unquoted $(cat KEY) makes many arguments, which the parser's error would repeat."""
    takes_a_key = any(each.startswith(("--encrypt-to", "--identity")) for each in arguments)
    if takes_a_key and any(
        re.fullmatch(r"AGE-SECRET-KEY-[\w-]{50,}|KEY-----", a) for a in arguments
    ):
        raise KubecoronerError(
            "An argument is a private key. --encrypt-to takes a public key, "
            "and --identity the name of a file."
        )


def main() -> None:
    as_plugin = Path(sys.argv[0]).stem == "kubectl-coroner"
    gc.set_threshold(50_000)  # the default spends a twentieth of a short run on finding no garbage
    atexit.register(gc.freeze)  # and the search at exit another
    warnings.showwarning = lambda message, *_, **__: output.warn(str(message))
    try:
        with unwinding_on_signals(), checked_streams():
            _refuse_a_pasted_private_key(sys.argv[1:])
            app(prog_name="kubectl coroner" if as_plugin else "kubecoroner")
    except KubecoronerError as error:
        with suppress(KubecoronerError):  # stderr may go to the same full disk
            print(f"Error: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
