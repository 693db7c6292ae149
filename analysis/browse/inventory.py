"""What is in a bundle and what is missing, for `info`."""

import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterator

from kubecoroner.analysis.browse.review import review_sections
from kubecoroner.analysis.database import overview
from kubecoroner.analysis.database.open_bundle import OpenBundle
from kubecoroner.snapshot.bundle.manifest import Capture
from kubecoroner.snapshot.bundle.reader import sha256_of
from kubecoroner.snapshot.redact.markers import MARKER
from kubecoroner.terminal import printable
from kubecoroner.wording import counted, format_size

_KINDS = """
    SELECT if(api_group LIKE '%.%', kind || '.' || api_group, kind) AS label, count(*) AS n
    FROM objects
    GROUP BY label
    ORDER BY n DESC, label
"""
_LOGS = "SELECT count(*), count(DISTINCT (node, stream)), min(time), max(time) FROM logs"
_FILES = "SELECT probe, count(*) FROM files GROUP BY probe ORDER BY probe"
_CACHES = "SELECT node, count(*) FROM yurthub_cache GROUP BY node ORDER BY node"
# The stored tables, since the views hide what a newer capture replaced. Secrets are listed last.
_PLACES = """
    WITH texts AS (
        SELECT kind || ' ' || concat_ws('/', nullif(namespace, ''), name) AS place, json AS text
        FROM _every_version
        UNION ALL
        SELECT concat('log ', stream, ' on ' || node), message
        FROM _stored.logs
        UNION ALL
        SELECT DISTINCT concat('log ', stream, ' on ' || node), concat(stream, node)
        FROM _stored.logs
        UNION ALL
        SELECT concat('file ', path, ' on ' || node), concat(path, node, content)
        FROM _stored.files
        UNION ALL
        SELECT concat('yurthub cache ', path, ' on ' || node), concat(path, node, json, problem)
        FROM _stored.yurthub_cache
        UNION ALL
        SELECT 'coverage', concat(target, namespace, node, name, detail)
        FROM _stored.coverage
    )

    SELECT place, sum(len(string_split(text, '[redacted:')) - 1) AS markers
    FROM texts
    WHERE contains(text, '[redacted:')
    GROUP BY place
    ORDER BY starts_with(place, 'Secret '), markers DESC, place
"""
_MAX_PLACES = 8
_UNREDACTED = (
    "NOT REDACTED: made with --no-redact, so it may contain credentials. "
    "Run `kubecoroner redact` on it before you share it."
)
_LABEL = 12
_TIME = "%Y-%m-%d %H:%M:%S"


def render_inventory(bundle: OpenBundle, width: int, every_place: bool = False) -> str:
    lines = []
    for label, paragraphs in _sections(bundle, every_place):
        wrapped = [
            line
            for paragraph in paragraphs
            for line in textwrap.wrap(
                printable(paragraph),
                width - _LABEL,
                subsequent_indent="  ",
                break_long_words=False,
                break_on_hyphens=False,
            )
        ]
        lines += [f"{'' if at else label:{_LABEL}}{line}" for at, line in enumerate(wrapped)]
    return "\n".join(lines).replace("\N{NO-BREAK SPACE}", " ") + "\n"


def _sections(bundle: OpenBundle, every_place: bool) -> Iterator[tuple[str, list[str]]]:
    manifest, database = bundle.manifest, bundle.database
    site = overview.describe_site(database, bundle.path, manifest)
    is_file = bundle.path.is_file()
    size = format_size(bundle.path.stat().st_size) if is_file else "unzipped"
    origin = f"format {manifest.format_version}, by kubecoroner {manifest.tool_version}"
    yield "Bundle", [f"{bundle.path.name}, {size}, {origin}"]
    yield "SHA-256", [sha256_of(bundle.path)] if is_file else []
    yield "Warning", [_UNREDACTED] if any(each.unredacted for each in manifest.captures) else []
    yield "Note", (manifest.note or "").splitlines()
    identity = manifest.cluster.uid or manifest.cluster.ca_sha256 or "unknown"
    yield "Cluster", [f"Kubernetes {site.kubernetes or 'of unknown version'}, identity {identity}"]
    yield "Captures", [_capture(capture) for capture in manifest.captures]
    yield "Objects", [_tally(database.execute(_KINDS).fetchall()) or "none"]
    [(changes,)] = database.fetch("SELECT count(*) FROM _stored.changes")
    recorded = [f"{span.since:{_TIME}} to {span.until:{_TIME}} UTC" for span in database.spans]
    yield "Recording", [f"{counted(changes, 'version')} of objects", *recorded] * bool(changes)
    [(lines, streams, oldest, newest)] = database.execute(_LOGS).fetchall()
    span = f", {oldest:{_TIME}} to {newest:{_TIME}} UTC" if oldest else ""
    yield "Logs", [f"{counted(lines, 'line')} in {counted(streams, 'log')}{span}"]
    yield "Files", [_tally(database.execute(_FILES).fetchall())]
    yield "Yurthub", [_tally(database.execute(_CACHES).fetchall())]
    yield "Removed", _removed(manifest.captures) or ["nothing"]
    yield "From", _places(database.execute(_PLACES).fetchall(), every_place)
    yield (
        "Lacks",
        [str(gap) for gap in overview.find_gaps(database)] or ["nothing is missing"],
    )
    for label, paragraphs in review_sections(bundle, every_place):
        yield label, [re.sub(MARKER, "[redacted]", each) for each in paragraphs]


def _capture(capture: Capture) -> str:
    seconds = ((capture.ended or capture.started) - capture.started).total_seconds()
    facts = [
        " ".join(filter(None, (capture.source, capture.node))),
        f"{capture.started:{_TIME}} UTC" + (" (inferred)" if capture.time_inferred else ""),
        "" if capture.time_inferred else f"took {seconds:.1f} s",
        f"clock {capture.clock_offset:+.0f} s from the collector's clock"
        if capture.clock_offset
        else "",
        f"partial: {capture.partial}" if capture.partial else "",
        "NOT redacted" if capture.unredacted else "",
    ]
    return ", ".join(filter(None, facts))


def _removed(captures: list[Capture]) -> list[str]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for capture in captures:
        for each in capture.redactions:
            counts[each.reason][each.place] += each.count
    return [
        f"{reason}: " + ", ".join(f"{count:,} in {place}" for place, count in places.items())
        for reason, places in sorted(counts.items())
    ]


def _places(markers: list[tuple[str, int]], every_place: bool) -> list[str]:
    shown = markers if every_place else markers[:_MAX_PLACES]
    lines = [f"{re.sub(MARKER, '[redacted]', place)}: {count:,}" for place, count in shown]
    if more := len(markers) - len(shown):
        lines.append(f"and {counted(more, 'more place')}; --all lists them")
    return lines


def _tally(counts: list[tuple[str, int]]) -> str:
    return ", ".join(f"{name}\N{NO-BREAK SPACE}{count:,}" for name, count in counts)
