"""`info`, `merge` and `redact`."""

from pathlib import Path
from typing import Annotated

import typer

from kubecoroner.cli import output
from kubecoroner.cli.option_groups import with_option_groups
from kubecoroner.cli.options import (
    Bundle,
    Identity,
    Note,
    Redact,
    RedactFile,
)
from kubecoroner.cli.writing import Writing

commands = typer.Typer()


@commands.command()
def info(
    bundle: Bundle,
    every_place: Annotated[
        bool, typer.Option("--all", help="List every name, address and place of a removed value.")
    ] = False,
    identity: Identity = None,
) -> None:
    """Show what is in a bundle. Also what is missing, what was redacted, and what names remain."""
    from kubecoroner.analysis.browse.inventory import render_inventory
    from kubecoroner.analysis.database.open_bundle import OpenBundle

    with OpenBundle(bundle) as opened, output.stdout() as out:
        out.write(render_inventory(opened, output.terminal_width(), every_place))


@commands.command()
@with_option_groups
def merge(
    bundles: Annotated[
        list[Path], typer.Argument(metavar="BUNDLE...", help="Bundles of one cluster.")
    ],
    writing: Writing,
    note: Note = None,
    identity: Identity = None,
) -> None:
    """Join cluster and node bundles into one. Each part keeps its own capture time."""
    from kubecoroner.cli.summary import print_summary
    from kubecoroner.snapshot.merge import merge_bundles

    with writing.writer() as writer:
        written = merge_bundles(bundles, writer, note, output.warn)
    print_summary(written)


@commands.command("redact")
@with_option_groups
def redact_(
    bundle: Bundle,
    writing: Writing,
    redact: Redact = None,
    redact_file: RedactFile = None,
    identity: Identity = None,
) -> None:
    """Redact a bundle again, with your own patterns too."""
    from kubecoroner.cli.redacting import redacting
    from kubecoroner.cli.summary import print_summary
    from kubecoroner.snapshot.rewrite import redact_bundle

    with (
        redacting(redact, redact_file) as redactor,
        writing.writer() as writer,
    ):
        written = redact_bundle(bundle, writer, redactor)
    print_summary(written)
