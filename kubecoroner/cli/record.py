"""`record`: watches a cluster, and writes a bundle with its history."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kubecoroner.cli.collecting import Collection
from kubecoroner.cli.option_groups import with_option_groups
from kubecoroner.cli.options import duration
from kubecoroner.errors import KubecoronerError
from kubecoroner.terminal import printable

if TYPE_CHECKING:
    from kubecoroner.snapshot.bundle.writer import BundleWriter, Written
    from kubecoroner.snapshot.record.history import History
    from kubecoroner.snapshot.redact.redactor import Redactor

commands = typer.Typer()

_DEFAULT_KEEP = timedelta(days=3)
_POLL_SECONDS = 0.25


@commands.command()
@with_option_groups
def record(
    collection: Collection,
    length: Annotated[
        timedelta | None,
        typer.Option(
            "--for", parser=duration, metavar="DURATION", help="Stop after this time: 8h."
        ),
    ] = None,
    keep: Annotated[
        timedelta | None,
        typer.Option(
            parser=duration, metavar="DURATION", help="Drop older history. Default: 3d, or --for."
        ),
    ] = None,
) -> None:
    """Watch a cluster, and write a bundle with its history. SIGUSR1 writes one and goes on."""
    if sys.platform == "win32":
        raise KubecoronerError("`record` does not run on Windows; use Linux or macOS.")
    from kubecoroner.cli.progress import stop_on_signal_or_after
    from kubecoroner.cli.summary import print_summary
    from kubecoroner.snapshot.cluster.credentials import find_credentials
    from kubecoroner.snapshot.node.options import NodeOptions
    from kubecoroner.snapshot.record.history import Bounds, History
    from kubecoroner.snapshot.record.node_captures import NodeCaptures
    from kubecoroner.snapshot.record.recording import Recording

    if collection.dry_run:
        collection.print_dry_run()
        print("Until then, it watches those objects, and reads the logs and nodes that fail.")
        return
    options, writing = collection.options, collection.writing
    output, limit = writing.output, writing.max_size
    # The other half of a size limit is for the last collection.
    bounds = Bounds(keep or max(length or _DEFAULT_KEEP, _DEFAULT_KEEP), limit and limit // 2)
    credentials = partial(find_credentials, collection.kubeconfig, collection.context)
    with (
        collection.redacting() as redactor,
        writing.writer() as writer,
        History(output.with_name(f"{output.name}.recording"), bounds) as history,
        stop_on_signal_or_after(length) as stop,
        _on_sigusr1() as asked,
    ):
        if history.parts:
            _tell(f"Going on from the history in {history.folder}.")
        nodes = NodeCaptures(collection.hosts, NodeOptions(cluster=options), history, redactor)
        with Recording(credentials, options, history, redactor, nodes, _tell) as recording:
            while not stop.reason:
                time.sleep(_POLL_SECONDS)
                recording.check()
                if asked:
                    asked.clear()
                    recording.flush()
                    _write_one_more(collection, history, redactor)
        _tell("Collecting the present state. A second Ctrl-C keeps the history for the next run.")
        written = _write(collection, history, redactor, writer)
        history.clear()
    print_summary(written)


def _write(
    collection: Collection, history: "History", redactor: "Redactor", writer: "BundleWriter"
) -> "Written":
    from kubecoroner.cli.progress import show_progress
    from kubecoroner.snapshot.attempts import Stop
    from kubecoroner.snapshot.record.writing import write_history
    from kubecoroner.snapshot.recorder import Recorders

    recorders, stop = Recorders(writer, redactor), Stop()
    write_history(history, recorders)
    try:
        with show_progress() as progress, stop.after(collection.timeout, "--timeout was reached"):
            collection.run(recorders, progress, stop)
    except KubecoronerError as error:
        if not history.parts:
            raise
        _tell(f"{error} The bundle has the recording alone.")
    return writer.finish(recorders.close(), redactor.text(collection.note))


def _write_one_more(collection: Collection, history: "History", redactor: "Redactor") -> None:
    """If this fails, the recording still goes on."""
    from kubecoroner.cli.summary import print_summary

    beside = replace(collection.writing, output=_dated(collection.writing.output))
    try:
        with beside.writer() as writer:
            print_summary(_write(collection, history, redactor, writer))
        sys.stdout.flush()
    except KubecoronerError as error:
        _tell(str(error))


def _dated(output: Path) -> Path:
    stem, dot, suffixes = output.name.partition(".")
    return output.with_name(f"{stem}-{datetime.now(UTC):%Y%m%dT%H%M%SZ}{dot}{suffixes}")


@contextmanager
def _on_sigusr1() -> Iterator[list[int]]:
    """A list, since a signal's handler must take no lock."""
    received: list[int] = []
    previous = signal.signal(signal.SIGUSR1, lambda number, _: received.append(number))
    try:
        yield received
    finally:
        signal.signal(signal.SIGUSR1, previous)


def _tell(message: str) -> None:
    with suppress(OSError, KubecoronerError):  # a terminal that has closed ends no recording
        print(f"{datetime.now(UTC):%F %T} UTC  {printable(message)}", file=sys.stderr, flush=True)
