"""`kubectl cluster-info dump`, as a folder or as it prints to stdout."""

import re

from kubecoroner.snapshot.importers.api_objects import kind_of_list
from kubecoroner.snapshot.importers.contents import (
    EVERYWHERE,
    DumpContents,
    Log,
    documents_of,
    in_one_part,
    text_of,
)
from kubecoroner.snapshot.importers.recognisers import pieces_of
from kubecoroner.snapshot.importers.unpack import InputFile
from kubecoroner.snapshot.kinds import Kind, kind_called

NAME = "cluster-info dump"
MARKER = re.compile(r"(.*/)[^/]+/replication-controllers\.(?:json|yaml)$")

_LIST = re.compile(r"(?:([^/]+)/)?([^/]+)\.(?:json|yaml)")
# The closing line is glued to the log's last one if that has no newline.
_FRAME = re.compile(
    r"(?ms)^==== START logs for container (\S+) of pod (\S+)/(\S+) ====\n"
    r"(.*?)(?:==== END logs for container \1 of pod \2/\3 ====\n?|\Z)"
)


def read(entry: InputFile, path: str, contents: DumpContents) -> int | None:
    if path.endswith("/logs.txt"):
        return _read_logs(text_of(entry), entry.origin, contents)
    if (found := _LIST.fullmatch(path)) and (kind := kind_called(found[2])):
        return contents.add_listing(documents_of(entry), kind, found[1])
    return None


def is_stream(text: str) -> bool:
    if all(part in text for part in ('"selfLink": "/api/v1/nodes",', '/pods",', '"Items":')):
        return True  # from an old kubectl
    kinds = ("NodeList", "PodList")
    return all(kind in text and re.search(rf'(?m)^ *"?kind"?: "?{kind}', text) for kind in kinds)


def read_stream(text: str, origin: str, contents: DumpContents) -> int:
    """The nodes, then for each namespace seven lists, of which the pods are last, and its logs."""
    count = _read_logs(text, origin, contents)
    lists = re.sub(r"(?m)^Cluster info dumped to .*", "", _FRAME.sub("", text))
    kinds: list[Kind] = []
    namespace = None
    # One by one, so that a prompt or a truncation loses only one list.
    for document in (each for p in pieces_of(lists) if not p.probe for each in p.content):
        found = contents.add_objects([document])
        count += len(found)
        if not (kind := kind_of_list(document)):
            continue
        if kind.name == "Node":
            contents.scopes[kind, EVERYWHERE] = ("complete", None)
            continue
        kinds.append(kind)
        namespace = found[0].namespace if found else namespace
        if kind.name == "Pod":
            # Only its objects say which namespace a round was for.
            contents.scopes |= {
                (each, namespace): ("complete", None) for each in kinds if namespace
            }
            kinds, namespace = [], None
    return count


def _read_logs(text: str, origin: str, contents: DumpContents) -> int:
    # kube-system is dumped twice where it is the current namespace.
    logs = {frame[:3]: frame[3] for frame in _FRAME.findall(text) if frame[3].strip()}
    for (container, namespace, pod), lines in logs.items():
        whose = {"namespace": namespace, "pod": pod, "container": container}
        contents.logs.append(Log(parts=in_one_part(lines), origin=origin, **whose))
    return len(logs)
