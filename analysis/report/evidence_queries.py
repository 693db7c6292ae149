"""Short queries over the public views that show the rows behind a finding."""

import re
import shlex
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import islice, zip_longest

from msgspec import Struct
from msgspec.structs import replace

from kubecoroner.analysis import locators
from kubecoroner.analysis.database.connection import Database
from kubecoroner.analysis.database.sql_text import literal
from kubecoroner.analysis.findings import Finding, Ref, locator_of
from kubecoroner.analysis.report.outline import ReportEntry
from kubecoroner.terminal import printable
from kubecoroner.time_zones import rfc3339

MOST_RUNS = 60
_MOST_OF_A_RULE = 3
_MOST_QUERIES = 3
_MOST_NAMES = 4
_LONGEST = 600
_JSON_PATH = r"[a-z][A-Za-z]*(\.[A-Za-z]+|\[[0-9]{1,3}\])*"
# What a shell acts on between double quotes. It leaves the `$.` of a JSON path alone.
_SHELL_SYNTAX = re.compile(r'["`\\!]|\$(?!\.)')
_WORKLOAD = ("workloads", "kind, name, desired, ready, images")
_VIEW_OF_KIND = {
    "Node": ("nodes", "name, ready, taints, addresses, pod_cidrs, architecture"),
    "Pod": ("pods", "name, node, ready, restarts, addresses, phase"),
    "Service": ("services", "name, ip_families, cluster_ips, selector, ports, type"),
    **dict.fromkeys(("Deployment", "StatefulSet", "DaemonSet", "Job", "CronJob"), _WORKLOAD),
}


class Proof(Struct, frozen=True):
    title: str
    sql: str  # its last column is the one that tells

    def command(self, bundle: str, at: datetime | None = None) -> str:
        path = f"./{bundle}" if bundle.startswith("-") else bundle
        sql = f"\n{self.sql}"
        query = shlex.quote(sql) if _SHELL_SYNTAX.search(sql) else f'"{sql}"'
        then = f" --at {rfc3339(at, 'auto')}" if at else ""
        return f"kubecoroner sql {shlex.quote(path)}{then} {query}"


class EvidenceQueries:
    """Offers only queries that it has run, and that showed something. It runs a limited number."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._tells: dict[str, bool] = {}

    def for_page(self, roots: list[ReportEntry]) -> dict[str, list[Proof]]:
        """By the finding's id. Each finding gets one query before a root cause gets more."""
        causes = _first_of_each_rule(root.finding for root in roots)
        symptoms = _first_of_each_rule(_symptoms(roots))
        found = {each.id: self.proofs(each, most=1) for each in (*causes, *symptoms)}
        found |= {each.id: self.proofs(each) for each in causes}
        return {id: proofs for id, proofs in found.items() if proofs}

    def proofs(self, finding: Finding, most: int = _MOST_QUERIES) -> list[Proof]:
        distinct = {proof.sql: proof for proof in _candidates(finding)}
        return list(islice((proof for sql, proof in distinct.items() if self._shows(sql)), most))

    def _shows(self, sql: str) -> bool:
        usable = len(sql) <= _LONGEST and printable(sql) == sql
        if usable and sql not in self._tells and len(self._tells) < MOST_RUNS:
            rows = self._database.fetch(f"{sql}\nLIMIT 20")
            self._tells[sql] = any(row[-1] not in (None, []) for row in rows)
        return self._tells.get(sql, False)


def _symptoms(entries: list[ReportEntry]) -> Iterator[Finding]:
    """Those nearest to their root first."""
    while entries := [each for entry in entries for each in entry.symptoms if not each.repeated]:
        yield from (entry.finding for entry in entries)


def _first_of_each_rule(findings: Iterable[Finding]) -> list[Finding]:
    """A few, since the queries of further ones differ only in names."""
    by_rule: dict[str, list[Finding]] = defaultdict(list)
    for finding in findings:
        by_rule[finding.rule].append(finding)
    turns = islice(zip_longest(*by_rule.values()), _MOST_OF_A_RULE)
    return [finding for turn in turns for finding in turn if finding]


def _candidates(finding: Finding) -> Iterator[Proof]:
    """The most telling first: one for each sort of evidence, then the objects themselves."""
    sorts: dict[str, Proof] = {}
    places = [place for piece in finding.evidence if (place := locator_of(piece))]
    for place in places:
        proof = _of_place(place, places, finding)
        sorts.setdefault(proof.sql.partition("WHERE")[0], proof)
    yield from sorts.values()
    yield from _of_subject(finding.subject)
    if finding.affected:
        yield _of_objects("What it affects", finding.affected)


def _of_place(place: locators.Locator, places: list[locators.Locator], finding: Finding) -> Proof:
    subject = finding.subject
    services = [ref for ref in (subject, *finding.affected) if ref.kind == "Service"]
    match place:
        case locators.OfObject():
            return _of_part(place, places)
        case locators.LogLine(stream, node, line):
            around = f"line BETWEEN {max(line - 3, 1)} AND {line + 3} ORDER BY line"
            sql = _select("line, time, message", "logs", around, stream=stream, node=node)
            return Proof("The log around that line", sql)
        case locators.Placement():
            sql = _select("node, fits, reasons", "node_fit", **_scope(subject), name=subject.name)
            return Proof(f"Where {subject} may run", sql)
        case locators.Yurthub(node):
            columns = "node, last_heartbeat, silent_seconds, connected"
            return Proof(f"The yurthub on {node}", _select(columns, "yurthub_hubs", node=node))
        case locators.YurthubCache(node):
            sql = _select("path, fields, state", "yurthub_drift", node=node)
            return Proof(f"Where the cache on {node} differs from the API server", sql)
        case locators.ImageStores():
            image = subject.name if subject.kind == "Image" else None
            sql = _select("image, platforms, store, used_by_kubelet", "host_images", image=image)
            return Proof("The image stores", sql)
        case locators.PacketRules(node) if services:
            service = services[0]
            columns = "port, protocol, api_endpoints, cached_endpoints, routed, action"
            where = {"node": node, "namespace": service.namespace, "service": service.name}
            sql = _select(columns, "service_paths", **where)
            return Proof(f"{service} as {node} routes it", sql)
        case locators.NodeFile(node, path):
            named = f"{literal(path)} IN (path, probe)"
            return Proof(f"{path} on {node}", _select("path, content", "files", named, node=node))


def _of_part(place: locators.OfObject, places: list[locators.Locator]) -> Proof:
    """A part of one object, and the same part of the other objects that the finding cites."""
    ref = _ref(place)
    others = (each for each in places if isinstance(each, locators.OfObject))
    peers = [ref, *(_ref(each) for each in others if replace(each, name=place.name) == place)]
    match place:
        case locators.Events(reason=reason):
            where = {"reason": reason, **_scope(ref), "name": ref.name}
            sql = _select("last_seen, count, message", "events", **where)
            return Proof(f"The {reason} events", sql)
        case locators.Containers():
            columns = "name, restarts, last_exit_code, last_exit_reason, reason, message, state"
            sql = _select(columns, "containers", namespace=ref.namespace, pod=ref.name)
            return Proof(f"The containers of {ref}", sql)
        case locators.Conditions():
            title, value = "Conditions", "unnest(json ->> '$.status.conditions[*]') AS condition"
        case locators.Field(path=path) if re.fullmatch(_JSON_PATH, path):
            root = "$." if path.startswith(("spec", "status", "metadata")) else "$.."
            title, value = path, f"json ->> '{root}{path}' AS value"
        case _:
            return _of_objects(str(ref), peers)
    sql = _select(f"name, {value}", "objects", _among(peers), **_scope(ref))
    return Proof(f"{title} of {ref}", sql)


def _ref(place: locators.OfObject) -> Ref:
    return Ref("", place.kind, place.namespace, place.name)


def _of_subject(subject: Ref) -> Iterator[Proof]:
    if subject.kind == "Image":
        columns = "namespace, pod, node, stores, architectures, node_architecture"
        sql = _select(columns, "container_images", image=subject.name)
        yield Proof("The containers that need the image", sql)
    elif subject.kind == "Component":
        named = f"starts_with(name, {literal(subject.name)})"
        sql = _select("name, node, ready, restarts", "pods", named)
        yield Proof(f"The pods of {subject.name}", sql)
    else:
        yield _of_objects(str(subject), [subject])
        # No row can show that an object is missing. A count of its peers can.
        columns = f"count(*) AS total, count_if(name = {literal(subject.name)}) AS with_that_name"
        peers = _select(columns, "objects", **_scope(subject))
        yield Proof(f"The bundle has no {subject}", f"{peers}\nHAVING with_that_name = 0")


def _of_objects(title: str, refs: list[Ref]) -> Proof:
    view, columns = _VIEW_OF_KIND.get(refs[0].kind, ("objects", "kind, name, json"))
    kind = refs[0].kind if columns.startswith("kind") else None
    sql = _select(columns, view, _among(refs), kind=kind, namespace=refs[0].namespace)
    return Proof(title, sql)


def _scope(ref: Ref) -> dict[str, str]:
    return {"kind": ref.kind, "namespace": ref.namespace}


def _among(refs: list[Ref]) -> str:
    """A test for the first object, and for a few more in its scope."""
    alike = dict.fromkeys(ref.name for ref in refs if _scope(ref) == _scope(refs[0]))
    names = [literal(name) for name in islice(alike, _MOST_NAMES)]
    return f"name IN ({', '.join(names)})" if names[1:] else f"name = {names[0]}"


def _select(columns: str, view: str, last: str = "", /, **equal: str | None) -> str:
    tests = [f"{column} = {literal(value)}" for column, value in equal.items() if value]
    where = " AND ".join(filter(None, [*tests, last]))
    return f"SELECT {columns} FROM {view}" + (f"\nWHERE {where}" if where else "")
