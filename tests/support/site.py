"""A made-up site, written as a real bundle."""

import json
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta
from functools import cache
from itertools import count
from textwrap import dedent

import duckdb
from msgspec import structs

from kubecoroner.analysis.database.connection import plan_quickly
from kubecoroner.analysis.database.open_bundle import OpenBundle
from kubecoroner.analysis.diagnosis.diagnosis import diagnose
from kubecoroner.analysis.diagnosis.rulebook import Rulebook, find_rules
from kubecoroner.snapshot.bundle.manifest import Capture
from kubecoroner.snapshot.bundle.schema import ApiObject, CacheFile, Coverage, File, LogStream
from kubecoroner.snapshot.bundle.writer import BundleWriter
from kubecoroner.snapshot.logs.log_lines import LogChunk
from kubecoroner.snapshot.recorder import Recorder
from tests.support.objects import API_VERSIONS, NODE, NOW, ago, path_of

_CATALOG_NAMES = (f"_site_{number}" for number in count())


class Visit:
    """The records of one capture."""

    def __init__(self, source="api", node=None, age=0):
        started = NOW - timedelta(minutes=age)
        self.capture = Capture(source=source, node=node, started=started, ended=started)
        self.records = []

    def write_log(self, stream, lines, age):
        """Each line is text, or (minutes before the capture, text)."""
        dated = (line if isinstance(line, tuple) else (age, line) for line in lines)
        text = "".join(f"{ago(minutes)} {line}\n" for minutes, line in dated)
        self.records += [
            LogChunk(stream, 1, text.encode()),
            Coverage(
                source="logs",
                target=stream.stream,
                node=stream.node,
                status="complete",
                items=len(lines),
            ),
        ]


class ApiVisit(Visit):
    """A capture of the API server, in which every kind is complete unless it is withheld."""

    def __init__(self, age=0):
        super().__init__(age=age)
        self._kinds = {(_split(version)[0], kind) for kind, version in API_VERSIONS.items()}
        self._withheld = {}

    def add(self, *objects):
        for item in objects:
            group, version = _split(item["apiVersion"])
            meta = item["metadata"]
            identity = (meta.get("namespace", ""), meta["name"], meta.get("uid"))
            document = (meta.get("resourceVersion"), json.dumps(item))
            self.records.append(ApiObject(group, version, item["kind"], *identity, *document))
            self._kinds.add((group, item["kind"]))

    def log(self, pod, *lines, container="app", previous=False, age=1):
        stream = LogStream(
            stream=f"{path_of(pod)}/{container}" + "/previous" * previous,
            node=pod["spec"].get("nodeName"),
            namespace=pod["metadata"]["namespace"],
            pod=pod["metadata"]["name"],
            container=container,
            previous=previous,
        )
        self.write_log(stream, lines, age)

    def answer(self, probe, path, document):
        """What the API server gave for a path that holds no objects, such as `/version`."""
        self.records.append(File(probe=probe, path=path, content=json.dumps(document)))

    def withhold(self, *kinds, status="forbidden"):
        self._withheld |= dict.fromkeys(kinds, status)

    def coverage(self):
        counts = Counter(getattr(record, "kind", None) for record in self.records)
        yield Coverage(source="discovery", target="/apis", status="complete")
        for group, kind in self._kinds:
            status = self._withheld.get(kind, "complete")
            target = f"{kind.lower()}s"
            yield Coverage(
                source="objects",
                target=target,
                api_group=group,
                kind=kind,
                status=status,
                items=counts[kind],
            )


class NodeVisit(Visit):
    """A capture of a node, whose probes are complete once they have a file."""

    def __init__(self, name, age, machine="x86_64", booted=5000):
        super().__init__("node", name, age)
        self.name = name
        self._probes = set()
        boot_time = int((NOW - timedelta(minutes=booted)).timestamp())
        self.file("host", f"hostname={name}\nmachine={machine}\nboot_time={boot_time}\n")

    def file(self, probe, content, path=None, age=100):
        modified = NOW - timedelta(minutes=age)
        text = dedent(content).lstrip("\n")
        place = {"node": self.name, "probe": probe, "path": path or probe}
        self.records.append(File(**place, content=text, modified=modified))
        self._probes.add(probe)

    def journal(self, unit, *lines, age=1):
        self.write_log(LogStream(f"unit/{unit}", node=self.name, unit=unit), lines, age)

    def cache(self, component, *objects):
        """Put objects in yurthub's cache, in the layout of 1.2 and later."""
        for item in objects:
            group, version = _split(item["apiVersion"])
            plural = item["kind"].lower().removesuffix("s") + "s"
            folder = f"{component}/{plural}.{version}.{group or 'core'}"
            self.cache_file(f"{folder}/{path_of(item)}", json.dumps(item))

    def cache_file(self, path, content=None, problem=None, age=100):
        self.records.append(
            CacheFile(
                node=self.name,
                component=path.partition("/")[0],
                path=path,
                modified=NOW - timedelta(minutes=age),
                size=len(content or ""),
                json=content,
                problem=problem,
            )
        )
        self._probes.add("yurthub-cache")

    def coverage(self):
        for probe in self._probes:
            yield Coverage(source="node", target=probe, node=self.name, status="complete")


class Site(ApiVisit):
    """The newest capture of the API server, and any other visits."""

    def __init__(self, path):
        super().__init__()
        self.path = path
        self.visits = [self]
        self._forbidden = set()

    def earlier(self, age):
        self.visits.append(ApiVisit(age))
        return self.visits[-1]

    def host(self, name=NODE, age=0, **facts):
        self.visits.append(NodeVisit(name, age, **facts))
        return self.visits[-1]

    def without_api(self):
        self.visits.remove(self)

    def evidence(self):
        """The kinds, probes and logs that it has records of, such as `Pod` and `node:disks`."""
        return {_evidence_of(record) for visit in self.visits for record in visit.records} - {None}

    def forbid(self, evidence):
        """Leave its records out of every capture, as if the collector had been refused."""
        self._forbidden.add(evidence)

    def _permitted(self, visit):
        for record in (*visit.records, *visit.coverage()):
            if _evidence_of(record) not in self._forbidden:
                yield record
            elif isinstance(record, Coverage):
                yield structs.replace(record, status="forbidden", items=0)

    def write(self):
        with BundleWriter(self.path, force=True) as writer:
            captures = []
            for visit in self.visits:
                recorder = Recorder(writer, visit.capture)
                recorder.add_all(self._permitted(visit))
                captures.append(recorder.close())
            writer.finish(captures)
        return self.path

    @contextmanager
    def opened(self):
        with OpenBundle(self.write()) as bundle:
            yield bundle

    def rows(self, query):
        with self.opened() as bundle:
            return bundle.query(query).fetchall()

    @contextmanager
    def opened_for_rules(self):
        """Like `opened`, but on one thread, in a new catalog of a connection that stays open."""
        connection, name = _shared_connection(), next(_CATALOG_NAMES)
        with OpenBundle(self.write(), concurrency=2) as bundle:
            bundle.database = bundle.attach(connection, name)
            try:
                yield bundle
            finally:
                connection.execute(f"DETACH {name}")

    def report(self, only=None):
        with self.opened_for_rules() as bundle:
            return report_of(bundle, only)


def report_of(bundle, only=None, **header):
    """The report of every rule, or of one if that gives the same for it.

    Keywords replace parts of that one rule's header.
    """
    rules = built_in_rules()
    if only:
        rule = replace(rules[only], **header)
        rules = rules | {only: rule} if rule.phase else {only: rule}
    report = diagnose(bundle, Rulebook(list(rules.values()), []), with_incidents=False)
    assert report.broken_rules == []
    return report


@cache
def built_in_rules():
    return {rule.id: rule for rule in find_rules().rules}


@cache
def _shared_connection():
    config = {"threads": 1, "autoinstall_known_extensions": False}
    connection = duckdb.connect(config=config)
    plan_quickly(connection)
    return connection.execute(
        "SET GLOBAL TimeZone = 'UTC'; SET GLOBAL parquet_metadata_cache = true"
    )


def _evidence_of(record):
    match record:
        case ApiObject(kind=kind) | Coverage(source="objects", kind=kind):
            return kind
        case File(node=str(), probe=probe) | Coverage(source="node", target=probe):
            return f"node:{probe}"
        case CacheFile():
            return "node:yurthub-cache"
        case LogChunk() | Coverage(source="logs"):
            return "logs"
    return None


def _split(api_version):
    group, _, version = api_version.rpartition("/")
    return group, version
