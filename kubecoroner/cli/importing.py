"""`import`: evidence that was gathered some other way, to a bundle."""

from pathlib import Path
from typing import Annotated

import typer

from kubecoroner.cli.option_groups import with_option_groups
from kubecoroner.cli.options import (
    Identity,
    NodeName,
    NoRedact,
    Note,
    Redact,
    RedactFile,
)
from kubecoroner.cli.writing import Writing

commands = typer.Typer()


@commands.command("import")
@with_option_groups
def import_(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Files, folders or archives.")
    ],
    writing: Writing,
    node_name: NodeName = None,
    redact: Redact = None,
    redact_file: RedactFile = None,
    profile: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Apply a troubleshoot spec's redactors. Repeatable."),
    ] = None,
    no_redact: NoRedact = False,
    note: Note = None,
    identity: Identity = None,
) -> None:
    """Make a bundle from a dump, saved output or a pasted ticket."""
    from kubecoroner.cli.profiles import read_plan
    from kubecoroner.cli.redacting import redacting
    from kubecoroner.cli.summary import print_summary
    from kubecoroner.snapshot.importers import import_paths

    specs = read_plan(profile, allow_exec=False, cluster=False, hosts=False).specs
    with (
        redacting(redact, redact_file, no_redact, specs) as redactor,
        writing.writer() as writer,
    ):
        captures = import_paths(paths, writer, node_name, redactor)
        written = writer.finish(captures, redactor.text(note))
    print_summary(written)
