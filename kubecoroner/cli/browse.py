"""`get`, `logs` and `timeline`: browsing a bundle, with kubectl's flags."""

import os.path
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, tzinfo
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from kubecoroner.cli import options, output
from kubecoroner.cli.formats import ResultFormat, format_option
from kubecoroner.cli.signals import on_signal
from kubecoroner.cli.time_zone import TimeZone, chosen_zone, in_chosen_zone
from kubecoroner.errors import KubecoronerError
from kubecoroner.moments import Moment
from kubecoroner.terminal import printable
from kubecoroner.time_zones import in_zone, rfc3339
from kubecoroner.wording import counted

if TYPE_CHECKING:
    from kubecoroner.analysis.browse.listing import Listing
    from kubecoroner.analysis.database.connection import Database

commands = typer.Typer()

Namespace = Annotated[
    str | None, typer.Option("--namespace", "-n", metavar="NS", help="The namespace to look in.")
]
AllNamespaces = Annotated[
    bool, typer.Option("--all-namespaces", "-A", help="Look in every namespace.")
]
Selector = Annotated[
    str | None,
    typer.Option("--selector", "-l", metavar="LABELS", help="Labels: 'app=web,env in (a,b)'."),
]
Since = Annotated[
    Moment | None,
    typer.Option(
        parser=options.moment,
        metavar="TIME",
        help="Only from this time on: 03:00, or 15m for so long before the capture.",
    ),
]
Until = Annotated[
    Moment | None,
    typer.Option(parser=options.moment, metavar="TIME", help="Only up to this time."),
]


@commands.command()
def get(
    bundle: options.Bundle,
    what: Annotated[
        list[str],
        typer.Argument(metavar="KIND[,KIND] [NAME]", help="Or KIND/NAME, once or more."),
    ],
    namespace: Namespace = None,
    all_namespaces: AllNamespaces = False,
    selector: Selector = None,
    format: Annotated[
        Literal["wide", "yaml", "json", "name"] | None,
        typer.Option("--output", "--format", "-o", help="The output format. Default: a table."),
    ] = None,
    at: options.At = None,
    identity: options.Identity = None,
) -> None:
    """List a bundle's objects, like kubectl get."""
    from kubecoroner.analysis.browse import object_output
    from kubecoroner.analysis.browse.listing import capture_time
    from kubecoroner.analysis.workbench.tables import write_table

    with _opened(bundle, at, *what) as database, output.stdout() as out:
        scope = None if all_namespaces else namespace or "default"
        listings = _listings(database, what, scope, selector)
        found = [listing for listing in listings if listing.namespaces()]
        if format in ("yaml", "json"):
            write = object_output.write_yaml if format == "yaml" else object_output.write_json
            one = len(listings) == len(listings[0].names) == 1 and not all_namespaces
            write(chain.from_iterable(each.documents() for each in found), out, as_list=not one)
        elif format == "name":
            for listing in found:
                object_output.write_names(listing, out)
        else:
            now, wide, with_kind = capture_time(database), format == "wide", len(listings) > 1
            for number, listing in enumerate(found):
                out.write("\n" if number else "")
                table = object_output.table(listing, now, wide=wide, with_kind=with_kind)
                write_table(table, out, like_kubectl=True)
        out.flush()
        _account_for(listings, found)


def _listings(
    database: "Database", what: list[str], namespace: str | None, selector: str | None
) -> list["Listing"]:
    from kubecoroner.analysis.browse.kind_names import KindNames, ResourceKind
    from kubecoroner.analysis.browse.listing import Listing

    kinds = KindNames(database)
    wanted: dict[ResourceKind, list[str]] = {}
    if "/" in what[0]:
        for kind, name in map(kinds.and_name, what):
            wanted.setdefault(kind, []).append(name)
    else:
        wanted = dict.fromkeys(kinds.many(what[0]), what[1:])
    return [Listing(database, kind, namespace, (*n,), selector) for kind, n in wanted.items()]


def _account_for(listings: list["Listing"], found: list["Listing"]) -> None:
    """Say what is missing from the output, and why."""
    from dataclasses import replace

    missing = [replace(each, names=(name,)) for each in listings for name in each.missing_names()]
    if missing:
        raise KubecoronerError("\n".join(each.not_found_message() for each in missing))
    for listing in listings:
        if not found:
            _note(listing.not_found_message())
        elif not listing.names and (gap := listing.gap()):
            output.warn(f"{listing.kind}: {gap}.")


def _lines(where: str, *flags: str) -> Any:
    return typer.Option(
        *flags, min=0, max=10**9, metavar="N", help=f"Lines to show {where} each match."
    )


@commands.command()
def logs(
    bundle: options.Bundle,
    target: Annotated[
        str | None,
        typer.Argument(metavar="POD | KIND/NAME", help="Default: all containers and units."),
    ] = None,
    namespace: Namespace = None,
    all_namespaces: AllNamespaces = False,
    selector: Selector = None,
    container: Annotated[
        str | None, typer.Option("--container", "-c", metavar="NAME", help="Only this container.")
    ] = None,
    node: Annotated[str | None, typer.Option(metavar="NAME", help="Only this node.")] = None,
    unit: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this unit, such as kubelet.")
    ] = None,
    previous: Annotated[
        bool, typer.Option("--previous", "-p", help="The run before the last restart.")
    ] = False,
    grep: Annotated[
        str | None, typer.Option(metavar="REGEX", help="Only lines that match. (?i) ignores case.")
    ] = None,
    level: Annotated[
        Literal["debug", "info", "warn", "warning", "error", "fatal"] | None,
        typer.Option(help="Only lines of this level or higher."),
    ] = None,
    since: Since = None,
    until: Until = None,
    tail: Annotated[
        int,
        typer.Option(
            min=-1,
            max=10**12,
            metavar="N",
            help="Only the last lines, or the most common patterns; -1 for all.",
        ),
    ] = -1,
    context: Annotated[int, _lines("around", "--context", "-C")] = 0,
    before_context: Annotated[int | None, _lines("before", "--before-context", "-B")] = None,
    after_context: Annotated[int | None, _lines("after", "--after-context")] = None,
    timestamps: Annotated[bool, typer.Option("--timestamps", help="Show timestamps.")] = False,
    patterns: Annotated[
        bool, typer.Option("--patterns", help="Group repeated lines, and count them.")
    ] = False,
    at: options.At = None,
    timezone: TimeZone = None,
    identity: options.Identity = None,
) -> None:
    """Print one log, or search all of them at once."""
    from kubecoroner.analysis.browse.log_patterns import write_patterns
    from kubecoroner.analysis.browse.log_search import Lines, Logs

    scope = None if all_namespaces else namespace or ("default" if target else None)
    before, after = (context if n is None else n for n in (before_context, after_context))
    if (before or after) and (patterns or not (grep or level)):
        raise KubecoronerError("Lines of context need --grep or --level, and no --patterns.")
    at = in_chosen_zone(at, timezone)
    with _opened(bundle, at, target) as database, output.stdout() as out:
        zone = _zone(timezone, bundle, database)
        unit = unit and unit.removesuffix(".service")
        chosen = Logs(database, target, scope, selector, container, node, unit, previous)
        most = None if tail < 0 else tail
        period = _period(since, until, database, zone)
        lines = Lines(chosen, grep, "warning" if level == "warn" else level, *period, most)
        sources, gaps = chosen.sources(most=2), chosen.gaps()
        if not sources and not chosen.are_empty():
            raise KubecoronerError("\n".join(gaps) or chosen.not_found_message())
        if patterns:
            groups, total = lines.patterns()
            write_patterns(groups.in_zone(zone), out)
            out.flush()
            if most is not None and most < total:
                _note(f"--tail kept the most common {most:,} of {counted(total, 'pattern')}.")
        else:
            stamps_in = zone if timestamps or timezone else None
            show = partial(lines.text_in_context, before, after) if before or after else lines.text
            text = show(merged=len(sources) > 1, zone=stamps_in)
            out.writelines(f"{printable(line)}\n" for line in text)
        out.flush()
        for gap in gaps:
            output.warn(gap)
        if lines.are_undated():
            flag = "--since" if since else "--until"
            output.warn(f"{flag} left out lines whose time is unknown.")


@commands.command()
def timeline(
    bundle: options.Bundle,
    target: Annotated[
        str | None,
        typer.Argument(metavar="KIND/NAME", help="Only this object and related ones."),
    ] = None,
    namespace: Namespace = None,
    all_namespaces: AllNamespaces = False,
    since: Since = None,
    until: Until = None,
    warnings: Annotated[bool, typer.Option("--warnings", help="Only warnings.")] = False,
    everything: Annotated[
        bool, typer.Option("--all", help="Show routine entries, and every repeat.")
    ] = False,
    format: Annotated[ResultFormat, format_option("--output", "-o")] = "table",
    at: options.At = None,
    timezone: TimeZone = None,
    identity: options.Identity = None,
) -> None:
    """Show what happened, in time order. Events, restarts, rollouts, boots and errors."""
    from kubecoroner.analysis.browse.kind_names import ResourceKind
    from kubecoroner.analysis.browse.listing import Listing
    from kubecoroner.analysis.browse.log_search import Logs
    from kubecoroner.analysis.browse.timeline import History, namespace_of
    from kubecoroner.analysis.browse.timeline_output import write_history
    from kubecoroner.analysis.workbench.tables import WRITERS

    at = in_chosen_zone(at, timezone)
    with _opened(bundle, at, target) as database, output.stdout() as out:
        if all_namespaces:
            namespace = namespace_of(database, target) if target else None
        zone = _zone(timezone, bundle, database)
        period = _period(since, until, database, zone)
        history = History(database, target, namespace, *period, warnings)
        entries = history.entries(everything=everything).in_zone(zone)
        (write_history if format == "table" else WRITERS[format])(entries, out)
        out.flush()
        if not everything:
            _note(f"Times are {zone}. Repeats are grouped and routine entries left out; see --all.")
        elif timezone:
            _note(f"Times are {zone}.")
        if gap := Listing(database, ResourceKind("", "Event"), namespace).gap():
            output.warn(f"Events: {gap}.")
        for gap in Logs(database, namespace=namespace).gaps():
            output.warn(f"Errors may be missing. {gap}")


@contextmanager
def _opened(path: Path, at: Moment | None, *later_arguments: str | None) -> Iterator["Database"]:
    from kubecoroner.opening import open_or_import

    try:
        opened = open_or_import(path, at=at)
    except KubecoronerError as error:
        # Unlike Path.exists, this does not raise on a name that is too long for a file.
        files = [*filter(os.path.exists, filter(None, [str(path), *later_arguments]))]
        if not files or str(path) in files:
            raise
        raise KubecoronerError(f"{error} The bundle comes first: {files[0]} {path}") from error
    with opened as bundle, on_signal(bundle.database.interrupt):
        yield bundle.database


def _zone(choice: str | None, bundle: Path, database: "Database") -> tzinfo:
    from kubecoroner.analysis.database.overview import site_offset

    return chosen_zone(choice, bundle.name, site_offset(database) if choice else None)


def _period(
    since: Moment | None, until: Moment | None, database: "Database", zone: tzinfo
) -> tuple[datetime | None, datetime | None]:
    from kubecoroner.analysis.browse.listing import capture_time

    if not since and not until:
        return None, None
    captured = capture_time(database)
    start, end = (each.in_zone(zone).resolve(captured) if each else None for each in (since, until))
    if start and end and start > end:
        times = [rfc3339(in_zone(each, zone), "seconds") for each in (start, end)]
        raise KubecoronerError(f"--since, {times[0]}, is after --until, {times[1]}.")
    return start, end


def _note(message: str) -> None:
    print(printable(message), file=sys.stderr)
