"""`collect-node` and `script`: a node's evidence, with no API server."""

from pathlib import Path
from typing import Annotated

import typer

from kubecoroner.cli import output
from kubecoroner.cli.option_groups import with_option_groups
from kubecoroner.cli.options import (
    AllowExec,
    NodeName,
    NoRedact,
    Note,
    Profiles,
    Redact,
    RedactFile,
)
from kubecoroner.cli.writing import Writing
from kubecoroner.errors import KubecoronerError

commands = typer.Typer()


@commands.command()
@with_option_groups
def collect_node(
    writing: Writing,
    node_name: NodeName = None,
    root: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Read a node's disk, mounted here, and not this host."),
    ] = None,
    profile: Profiles = None,
    allow_exec: AllowExec = False,
    redact: Redact = None,
    redact_file: RedactFile = None,
    no_redact: NoRedact = False,
    note: Note = None,
) -> None:
    """Collect this host, or a mounted disk. Needs no API server."""
    from kubecoroner.cli.profiles import read_plan
    from kubecoroner.cli.progress import show_progress, stop_on_signal_or_after
    from kubecoroner.cli.redacting import redacting
    from kubecoroner.cli.summary import print_summary
    from kubecoroner.snapshot.node.collector import collect_nodes
    from kubecoroner.snapshot.node.hosts import Host
    from kubecoroner.snapshot.node.options import NodeOptions
    from kubecoroner.snapshot.profile.on_nodes import probes_for
    from kubecoroner.snapshot.recorder import Recorders

    if root and not any((root / name).is_dir() for name in ("etc", "var")):
        raise KubecoronerError(f"{root} has no etc or var; name the folder where / is mounted.")
    plan = read_plan(profile, allow_exec, cluster=False, hosts=True)
    options = NodeOptions(
        node_name=node_name, root=root, extra_probes=probes_for(plan.profile.hosts)
    )
    with (
        redacting(redact, redact_file, no_redact, plan.specs) as redactor,
        writing.writer() as writer,
        stop_on_signal_or_after(None) as stop,
        show_progress() as progress,
    ):
        recorders = Recorders(writer, redactor)
        collect_nodes([Host()], options, recorders, progress, stop)
        recorders.first().add_all(plan.records())
        written = writer.finish(recorders.close(), redactor.text(note))
    print_summary(written)


@commands.command()
def script(profile: Profiles = None, allow_exec: AllowExec = False) -> None:
    """Print the capture script. Use it where kubecoroner cannot run, then `import` its tar."""
    from kubecoroner.cli.profiles import read_plan, warn_of_what_a_script_lacks
    from kubecoroner.snapshot.node.script import render
    from kubecoroner.snapshot.profile.on_nodes import probes_for

    plan = read_plan(profile, allow_exec, cluster=False, hosts=True)
    warn_of_what_a_script_lacks(plan)
    with output.stdout() as out:
        out.write(render(extra=probes_for(plan.profile.hosts)))
