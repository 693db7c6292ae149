"""Lists what in a bundle still looks like a host, a domain or an address, for `info`."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from math import ceil
from typing import get_args

import msgspec

from kubecoroner.analysis.browse import identifiers
from kubecoroner.analysis.browse.identifiers import Kind
from kubecoroner.analysis.database.open_bundle import OpenBundle
from kubecoroner.analysis.database.sql_text import literal
from kubecoroner.wording import counted

_MOST_NAMES = 5
_MOST_PLACES = 3
_MOST_LINES = 200_000
_MOST_OBJECTS = 20_000
_ROWS_AT_ONCE = 10_000

# The stored tables, since the views hide what a newer capture replaced.
_WORDS = """
    WITH texts AS (
        SELECT capture, kind || ' ' || concat_ws('/', nullif(namespace, ''), name) AS place,
            json AS text
        FROM _every_version
        WHERE hash(kind, namespace, name) % {objects} = 0
        UNION ALL
        SELECT capture, concat('log ', stream, ' on ' || node), message
        FROM _stored.logs
        WHERE hash(line - 1) % {lines} = hash(0::BIGINT) % {lines}
        UNION ALL
        SELECT DISTINCT capture, concat('log ', stream, ' on ' || node),
            concat_ws(' ', stream, node)
        FROM _stored.logs
        UNION ALL
        SELECT capture, concat('file ', path, ' on ' || node), concat_ws(' ', path, node, content)
        FROM _stored.files
        UNION ALL
        SELECT capture, concat('yurthub cache ', path, ' on ' || node),
            concat_ws(' ', path, node, json, problem)
        FROM _stored.yurthub_cache
        UNION ALL
        SELECT capture, 'coverage', concat_ws(' ', target, node, name, detail)
        FROM _stored.coverage
        UNION ALL
        SELECT {a_capture}, 'the manifest', {manifest}
    ),

    words AS (
        SELECT place, unnest(
            regexp_extract_all(plain, {name})
            || if(list_contains([{anonymized}], capture), [], regexp_extract_all(plain, {address}))
        ) AS word
        FROM (
            SELECT capture, place, regexp_replace(
                replace(replace(text, '%40', '@'), '%3A%2F%2F', '://'), {escape}, ' ', 'g'
            ) AS plain
            FROM texts
        )
    )

    SELECT word, place, count(*)
    FROM words
    GROUP BY word, place
"""
_GROUPS = """
    SELECT api_group FROM _every_version
    UNION
    SELECT api_group FROM _stored.coverage WHERE api_group IS NOT NULL
    UNION
    SELECT regexp_replace(name, '^[^.]*.', '') FROM _every_version
    WHERE kind IN ('CustomResourceDefinition', 'APIService')
"""
_LOCAL_NAMES = """
    SELECT name FROM _every_version WHERE kind IN ('Service', 'Namespace')
    UNION
    SELECT namespace FROM _every_version
"""
_SIZES = "SELECT (SELECT count(*) FROM _stored.logs), (SELECT count(*) FROM _every_version)"


def review_sections(bundle: OpenBundle, everything: bool) -> Iterator[tuple[str, list[str]]]:
    """Without `everything`, the work has a limit: of a large table, only a part is read."""
    [(lines, objects)] = bundle.database.fetch(_SIZES)
    steps = {"log lines": lines / _MOST_LINES, "objects": objects / _MOST_OBJECTS}
    one_in = {what: 1 if everything else max(ceil(step), 1) for what, step in steps.items()}
    found = _search(bundle, one_in["log lines"], one_in["objects"])
    notes = [
        _state(bundle),
        "What looks like a host, domain or address" + (":" if found else ": nothing."),
    ]
    if parts := [f"1 in {step:,} {what}" for what, step in one_in.items() if step > 1]:
        notes.insert(1, f"Only {' and '.join(parts)} were searched; --all searches all.")
    yield "Review", notes
    for kind in get_args(Kind):
        yield f"  {kind}", _listed(found[kind], everything)


def _state(bundle: OpenBundle) -> str:
    done = [bool(capture.anonymized) for capture in bundle.manifest.captures]
    if not any(done):
        return "Not anonymized: names and addresses are the site's own."
    extent = "Anonymized." if all(done) else "Only some captures are anonymized."
    return f"{extent} Stand-ins are left out, and so are addresses, which all look like stand-ins."


def _search(bundle: OpenBundle, lines: int, objects: int) -> dict[Kind, dict[str, Counter[str]]]:
    database, manifest = bundle.database, bundle.manifest
    groups = {name for (name,) in database.fetch(_GROUPS)}
    local_names = {name for (name,) in database.fetch(_LOCAL_NAMES)}
    identify = lru_cache(1 << 16)(lambda word: identifiers.identify(word, groups, local_names))
    anonymized = [capture.id for capture in manifest.captures if capture.anonymized]
    is_whole = anonymized and len(anonymized) == len(manifest.captures)
    described = [manifest.note, [(c.node, c.partial, c.options) for c in manifest.captures]]
    rows = database.execute(
        _WORDS.format(
            lines=lines,
            objects=objects,
            a_capture=literal(anonymized[0] if is_whole else ""),
            manifest=literal(msgspec.json.encode(described).decode()),
            anonymized=", ".join(map(literal, anonymized)),
            name=literal(identifiers.NAME),
            address=literal(identifiers.ADDRESS),
            escape=literal(identifiers.ESCAPE),
        )
    )
    found: dict[Kind, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    while some := rows.fetchmany(_ROWS_AT_ONCE):
        for word, place, count in some:
            if identified := identify(word):
                found[identified[0]][identified[1]][place] += count
    return found


def _listed(names: dict[str, Counter[str]], everything: bool) -> list[str]:
    ranked = sorted(names, key=lambda name: (-names[name].total(), name))
    shown = ranked if everything else ranked[:_MOST_NAMES]
    lines = [
        f"{name}: {names[name].total():,} in {_places(names[name], everything)}" for name in shown
    ]
    if more := len(ranked) - len(shown):
        lines.append(f"and {more:,} more; --all lists them")
    return lines


def _places(counts: Counter[str], everything: bool) -> str:
    shown = sorted(counts, key=lambda place: (-counts[place], place))
    shown = shown[: _MOST_PLACES if everything else 1]
    more = len(counts) - len(shown)
    return ", ".join(shown) + (f" and {counted(more, 'more place')}" if more else "")
