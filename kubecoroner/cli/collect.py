"""`collect`: a live cluster to a bundle."""

import typer

from kubecoroner.cli.collecting import Collection
from kubecoroner.cli.option_groups import with_option_groups

commands = typer.Typer()


@commands.command()
@with_option_groups
def collect(collection: Collection) -> None:
    """Collect a cluster's objects and logs into a bundle. Changes nothing in the cluster."""
    from kubecoroner.cli.progress import show_progress, stop_on_signal_or_after
    from kubecoroner.cli.summary import print_summary
    from kubecoroner.snapshot.recorder import Recorders

    if collection.dry_run:
        collection.print_dry_run()
        return
    with (
        collection.redacting() as redactor,
        collection.writing.writer() as writer,
        stop_on_signal_or_after(collection.timeout) as stop,
        show_progress() as progress,
    ):
        recorders = Recorders(writer, redactor)
        collection.run(recorders, progress, stop)
        written = writer.finish(recorders.close(), redactor.text(collection.note))
    print_summary(written)
