"""`collect`: a live cluster to a bundle."""

from datetime import timedelta
from pathlib import Path
from typing import Annotated

import typer

from kubecoroner.cli.options import Force, NewBundle, Note, duration
from kubecoroner.snapshot.cluster.options import DEFAULT_TAIL, ClusterOptions


def collect(
    output: NewBundle,
    kubeconfig: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Use this kubeconfig alone.")
    ] = None,
    context: Annotated[
        str | None, typer.Option(metavar="NAME", help="Use this context, not the current one.")
    ] = None,
    namespace: Annotated[
        list[str] | None,
        typer.Option("--namespace", "-n", metavar="NS", help="Only this namespace. Repeatable."),
    ] = None,
    exclude_namespace: Annotated[
        list[str] | None, typer.Option(metavar="NS", help="Leave out a namespace. Repeatable.")
    ] = None,
    exclude_kind: Annotated[
        list[str] | None,
        typer.Option(metavar="KIND", help="Leave out a kind, named as for kubectl. Repeatable."),
    ] = None,
    no_logs: Annotated[bool, typer.Option("--no-logs", help="Leave out all logs.")] = False,
    since: Annotated[
        timedelta | None,
        typer.Option(parser=duration, metavar="DURATION", help="Only log lines this recent: 2h."),
    ] = None,
    tail: Annotated[
        int, typer.Option(min=1, metavar="LINES", help="Keep the newest lines of each log.")
    ] = DEFAULT_TAIL,
    timeout: Annotated[
        timedelta | None,
        typer.Option(
            parser=duration, metavar="DURATION", help="Stop then, and keep what was gathered."
        ),
    ] = None,
    note: Note = None,
    force: Force = False,
) -> None:
    """Collect a cluster's objects and logs into a bundle. Changes nothing in the cluster."""
    from kubecoroner.cli.progress import show_progress, stop_on_signal_or_after
    from kubecoroner.cli.receipt import print_receipt
    from kubecoroner.snapshot.bundle.manifest import Capture
    from kubecoroner.snapshot.bundle.writer import BundleWriter
    from kubecoroner.snapshot.cluster.collector import collect_cluster
    from kubecoroner.snapshot.cluster.credentials import find_credentials
    from kubecoroner.snapshot.recorder import Recorder

    options = ClusterOptions(
        namespaces=_names(namespace),
        exclude_namespaces=_names(exclude_namespace),
        exclude_kinds=_names(exclude_kind),
        logs=not no_logs,
        since=since,
        tail=tail,
    )
    with BundleWriter(output, force=force) as writer:
        credentials = find_credentials(kubeconfig, context)
        with stop_on_signal_or_after(timeout) as stop, show_progress() as progress:
            recorder = Recorder(writer, Capture(source="api"))
            collect_cluster(credentials, options, recorder, progress, stop)
            written = writer.finish([recorder.close()], note)
    print_receipt(written)


def _names(values: list[str] | None) -> tuple[str, ...]:
    """Both `-n a -n b` and `-n a,b`."""
    names = (name.strip() for value in values or () for name in value.split(","))
    return tuple(dict.fromkeys(filter(None, names)))
