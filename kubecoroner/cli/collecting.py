"""The options that `collect` and `record` share, and one collection by them."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kubecoroner.cli.options import (
    AllowExec,
    NoRedact,
    Note,
    Profiles,
    Redact,
    RedactFile,
    duration,
)
from kubecoroner.cli.output import warn
from kubecoroner.cli.writing import Writing
from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.cluster.options import DEFAULT_TAIL, ClusterOptions

if TYPE_CHECKING:
    from kubecoroner.snapshot.attempts import Progress, Stop
    from kubecoroner.snapshot.node.hosts import Host
    from kubecoroner.snapshot.profile.plan import Plan
    from kubecoroner.snapshot.recorder import Recorders
    from kubecoroner.snapshot.redact.redactor import Redactor


def _excuse_output(context: typer.Context, dry_run: bool) -> bool:
    """A dry run writes nothing, so any name will do."""
    if dry_run:
        context.default_map = {"output": "unused.zip"}
    return dry_run


@dataclass(frozen=True)
class Collection:
    writing: Writing
    kubeconfig: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Use only this kubeconfig.")
    ] = None
    context: Annotated[
        str | None, typer.Option(metavar="NAME", help="Use this context, not the current one.")
    ] = None
    namespace: Annotated[
        list[str] | None,
        typer.Option("--namespace", "-n", metavar="NS", help="Only this namespace. Repeatable."),
    ] = None
    exclude_namespace: Annotated[
        list[str] | None, typer.Option(metavar="NS", help="Leave out a namespace. Repeatable.")
    ] = None
    exclude_kind: Annotated[
        list[str] | None,
        typer.Option(metavar="KIND", help="Leave out a kind, named as for kubectl. Repeatable."),
    ] = None
    no_logs: Annotated[bool, typer.Option("--no-logs", help="Leave out all logs.")] = False
    since: Annotated[
        timedelta | None,
        typer.Option(parser=duration, metavar="DURATION", help="Only log lines this recent: 2h."),
    ] = None
    tail: Annotated[
        int, typer.Option(min=1, metavar="LINES", help="Keep the newest lines of each log.")
    ] = DEFAULT_TAIL
    timeout: Annotated[
        timedelta | None,
        typer.Option(
            parser=duration, metavar="DURATION", help="Stop after this time, and keep the data."
        ),
    ] = None
    with_node: Annotated[bool, typer.Option("--with-node", help="Add this host's evidence.")] = (
        False
    )
    ssh: Annotated[
        list[str] | None,
        typer.Option(metavar="HOST", help="Add a host's evidence, through your ssh. Repeatable."),
    ] = None
    sudo: Annotated[
        bool, typer.Option("--sudo", help="Read the hosts as root, through sudo -n.")
    ] = False
    profile: Profiles = None
    allow_exec: AllowExec = False
    dry_run: Annotated[
        bool,
        typer.Option(
            "--dry-run",
            is_eager=True,
            callback=_excuse_output,
            help="Only list what would be read and run. Needs no OUT.",
        ),
    ] = False
    redact: Redact = None
    redact_file: RedactFile = None
    no_redact: NoRedact = False
    note: Note = None

    @cached_property
    def options(self) -> ClusterOptions:
        return ClusterOptions(
            namespaces=_names(self.namespace),
            exclude_namespaces=_names(self.exclude_namespace),
            exclude_kinds=_names(self.exclude_kind),
            logs=not self.no_logs,
            since=self.since,
            tail=self.tail,
        )

    @cached_property
    def hosts(self) -> list["Host"]:
        from kubecoroner.snapshot.node.hosts import Host

        hosts = [Host(name, self.sudo) for name in [None] * self.with_node + [*_names(self.ssh)]]
        if self.sudo and not hosts:
            raise KubecoronerError("--sudo is for nodes; add --with-node or --ssh HOST.")
        return hosts

    @cached_property
    def plan(self) -> "Plan":
        from kubecoroner.cli.profiles import read_plan

        return read_plan(self.profile, self.allow_exec, cluster=True, hosts=bool(self.hosts))

    def print_dry_run(self) -> None:
        from kubecoroner.cli.profiles import print_dry_run

        print_dry_run(self.plan, self.options, self.hosts)

    def redacting(self) -> AbstractContextManager["Redactor"]:
        from kubecoroner.cli.redacting import redacting

        return redacting(self.redact, self.redact_file, self.no_redact, self.plan.specs)

    def run(self, recorders: "Recorders", progress: "Progress", stop: "Stop") -> None:
        from kubecoroner.snapshot.bundle.manifest import Capture
        from kubecoroner.snapshot.bundle.schema import Coverage
        from kubecoroner.snapshot.cluster.collector import UnreachableError, collect_cluster
        from kubecoroner.snapshot.cluster.credentials import find_credentials
        from kubecoroner.snapshot.node.collector import collect_nodes
        from kubecoroner.snapshot.node.options import NodeOptions
        from kubecoroner.snapshot.profile.cluster import collect_profile
        from kubecoroner.snapshot.profile.on_nodes import probes_for

        api, profile = recorders.of(Capture(source="api")), self.plan.profile
        try:
            credentials = find_credentials(self.kubeconfig, self.context)
            extra = partial(collect_profile, profile.cluster)
            collect_cluster(credentials, self.options, api, progress, stop, extra)
        except KubecoronerError as error:
            # A node may have no kubeconfig at all, but one that was named must work.
            must_work = (self.kubeconfig or self.context) and not isinstance(
                error, UnreachableError
            )
            if not self.hosts or api.coverage or must_work:
                raise
            warn(f"{error} Collecting only from the nodes.")
            api.add(
                Coverage(source="discovery", target="/apis", status="failed", detail=str(error))
            )
        if self.hosts:
            on_nodes = NodeOptions(cluster=self.options, extra_probes=probes_for(profile.hosts))
            collect_nodes(self.hosts, on_nodes, recorders, progress, stop)
        api.add_all(self.plan.records())


def _names(values: list[str] | None) -> tuple[str, ...]:
    """Both `-n a -n b` and `-n a,b`."""
    names = (name.strip() for value in values or () for name in value.split(","))
    return tuple(dict.fromkeys(filter(None, names)))
