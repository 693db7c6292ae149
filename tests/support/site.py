"""A made-up site, written as a real bundle."""

import json
from contextlib import contextmanager
from datetime import timedelta

from kubecoroner.analysis.open_bundle import OpenBundle
from kubecoroner.analysis.rules import BROKEN, Rulebook, find_rules
from kubecoroner.snapshot.bundle.manifest import Capture
from kubecoroner.snapshot.bundle.schema import ApiObject, Coverage, LogStream
from kubecoroner.snapshot.bundle.writer import BundleWriter
from kubecoroner.snapshot.log_lines import LogChunk
from kubecoroner.snapshot.recorder import Recorder
from tests.support.objects import API_VERSIONS, NOW, ago, path_of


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
            Coverage(source="logs", target=stream.stream, node=stream.node, status="complete"),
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

    def withhold(self, *kinds, status="forbidden"):
        self._withheld |= dict.fromkeys(kinds, status)

    def coverage(self):
        yield Coverage(source="discovery", target="/apis", status="complete")
        for group, kind in self._kinds:
            status = self._withheld.get(kind, "complete")
            target = f"{kind.lower()}s"
            yield Coverage(
                source="objects", target=target, api_group=group, kind=kind, status=status
            )


class Site(ApiVisit):
    """The newest capture of the API server, and any other visits."""

    def __init__(self, path):
        super().__init__()
        self.path = path
        self.visits = [self]

    def earlier(self, age):
        self.visits.append(ApiVisit(age))
        return self.visits[-1]

    def write(self):
        with BundleWriter(self.path, force=True) as writer:
            captures = []
            for visit in self.visits:
                recorder = Recorder(writer, visit.capture)
                recorder.add(*visit.records, *getattr(visit, "coverage", tuple)())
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

    def report(self, only=None):
        """The report of every rule, or of one if that gives the same for it."""
        rules = find_rules().rules
        alone = [rule for rule in rules if rule.id == only and not rule.runs_last]
        with self.opened() as bundle:
            report = bundle.report(Rulebook(alone or rules, []))
        assert not [each for each in report.not_checked if each.missing.startswith(BROKEN)]
        return report


def _split(api_version):
    group, _, version = api_version.rpartition("/")
    return group, version
