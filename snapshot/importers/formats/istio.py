"""`istioctl bug-report`."""

import re
from functools import partial

from kubecoroner.snapshot.importers.contents import DumpContents, Log, SkippedError, text_of
from kubecoroner.snapshot.importers.formats import read_server_version
from kubecoroner.snapshot.importers.unpack import InputFile

NAME = "istioctl bug-report"
MARKER = re.compile(r"(.*/)cluster/k8s-resources$")

_LOG = re.compile(r"(?:proxies|istio|operator|cni)/([^/]+)/([^/]+)/([^/]+)\.log")
_CONTAINERS = {"operator": "istio-operator", "cni": "install-cni"}
_ANNOUNCEMENT = re.compile(r"\A=+ Previous log present.*\n+")
_PREVIOUS = re.compile(r"\n*^=+ Previous log =+\n*", re.MULTILINE)
_OWN_FILES = re.compile(
    r"(proxies|istio|operator|cni)/|bug-report\.log$|versions$|cluster/cluster-context$"
)


def read(entry: InputFile, path: str, contents: DumpContents) -> int | None:
    if found := _LOG.fullmatch(path):
        namespace, pod, name = found.groups()
        runs = [run for run in (0, 1) if _run(entry, run).strip()]
        contents.logs += (
            Log(
                parts=[partial(_run, entry, run)],
                origin=entry.origin,
                namespace=namespace,
                pod=pod,
                container=_CONTAINERS.get(name, name),
                previous=bool(run),
            )
            for run in runs
        )
        return len(runs)
    if path.startswith("analyze/"):
        return contents.add_log(entry)
    if path == "cluster/kubectl-version":
        return read_server_version(text_of(entry), contents)
    if path in ("cluster/events", "cluster/describe-pods"):
        raise SkippedError("its objects are in k8s-resources")
    if _OWN_FILES.match(path):
        raise SkippedError("it is about the dump tool, or not useful for diagnosis")
    return None


def _run(entry: InputFile, index: int) -> str:
    """The previous run's log is appended to the current one's."""
    return [*_PREVIOUS.split(_ANNOUNCEMENT.sub("", text_of(entry)), maxsplit=1), ""][index]
