"""`import`: evidence that was gathered some other way, to a bundle."""

from pathlib import Path
from typing import Annotated

import typer

from kubecoroner.cli.options import Force, NewBundle, NodeName, Note
from kubecoroner.errors import KubecoronerError


def import_(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="The capture script's tars.")
    ],
    bundle: NewBundle,
    node_name: NodeName = None,
    note: Note = None,
    force: Force = False,
) -> None:
    """Make a redacted bundle of the capture script's tars, gzipped or not."""
    from kubecoroner.cli.receipt import print_receipt
    from kubecoroner.snapshot.bundle.writer import BundleWriter
    from kubecoroner.snapshot.node.options import NodeOptions
    from kubecoroner.snapshot.node.reader import NotACaptureError, read_capture
    from kubecoroner.snapshot.recorder import Recorders

    if node_name and len(paths) > 1:
        raise KubecoronerError("--node-name names one node; import each tar alone, then merge.")
    options = NodeOptions(node_name=node_name)
    with BundleWriter(bundle, force=force) as writer:
        recorders = Recorders(writer)
        for path in paths:
            try:
                stream = path.open("rb")
            except OSError as error:
                raise KubecoronerError(f"Cannot read {path}: {error.strerror}.") from error
            try:
                with stream:
                    for capture, record in read_capture(stream, options, recorders.coverage("api")):
                        recorders.of(capture).add(record)
            except NotACaptureError as error:
                raise KubecoronerError(f"Cannot import {path}: {error}.") from error
        written = writer.finish(recorders.close(), note)
    print_receipt(written)
