"""What has been gathered from one dump, or from all the loose files, before it is recorded.

It waits because its parts depend on one another: Secrets must go first, a log takes its node from
its pod and its year from the capture, and the capture may have to be dated from the objects.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import Any

from kubecoroner.snapshot.bundle.schema import ApiObject, CacheFile, Coverage, File, Status
from kubecoroner.snapshot.importers import documents, text
from kubecoroner.snapshot.importers.api_objects import is_list, is_partial, kind_of_list, objects_in
from kubecoroner.snapshot.importers.printed.outputs import Output
from kubecoroner.snapshot.importers.unpack import InputFile
from kubecoroner.snapshot.kinds import BUILT_IN_KINDS, Kind
from kubecoroner.snapshot.redact.pasted_secrets import mask_pasted_secrets

EVERYWHERE = None  # as the namespace of a scope

_IDENTIFY_A_CLUSTER = (
    ("", "Namespace", "", "kube-system"),
    ("", "Service", "default", "kubernetes"),
)


class SkippedError(Exception):
    """A file is of no use, for the reason given."""


@dataclass(frozen=True, kw_only=True)
class Log:
    """A container's log if `pod` is set, and otherwise a node's or nobody's."""

    parts: Sequence[Callable[[], str]]  # each is whole lines
    origin: str
    node: str | None = None
    node_is_a_guess: bool = False
    unit: str | None = None  # without it, a journal is split by sender
    fallback: int = 0  # above 0, it gives only the units that no log with a lower number has
    namespace: str | None = None
    pod: str | None = None
    container: str | None = None  # without it, the pod's first
    previous: bool = False
    asked_of: tuple[str, str] | None = None  # the kind and name that `kubectl logs` was given
    file_name: str | None = None  # with its folder, where that may name a pod

    def start(self) -> str:
        return self.parts[0]()

    def ends(self, length: int) -> str:
        """The whole lines in its first and last `length` characters."""
        start = self.start()
        if len(self.parts) == 1 and len(start) <= 2 * length:
            return start
        end = start if len(self.parts) == 1 else self.parts[-2]() + self.parts[-1]()
        return start[:length].rpartition("\n")[0] + "\n" + end[-length:].partition("\n")[2]


@dataclass
class DumpContents:
    format: str
    paths: frozenset[str]  # of all its files
    time: datetime | None = None
    utc_offset: int | None = None
    host: str | None = None  # the one machine that all its probes are of
    objects: dict[tuple[str, str, str, str], ApiObject] = field(default_factory=dict)
    scopes: dict[tuple[Kind, str | None], tuple[Status, str | None]] = field(default_factory=dict)
    logs: list[Log] = field(default_factory=list)
    files: list[File] = field(default_factory=list)
    cache: list[CacheFile] = field(default_factory=list)
    whole_probes: set[tuple[str | None, str]] = field(default_factory=set)  # (node, probe)
    outputs: list[Output] = field(default_factory=list)  # kubectl's tables and descriptions
    units_seen: list[tuple[datetime, str]] = field(default_factory=list)  # local time, zone's name
    coverage: list[Coverage] = field(default_factory=list)  # of requests that the server refused
    not_applied: list[ApiObject] = field(default_factory=list)  # manifests without their objects
    texts: list[File] = field(default_factory=list)
    identities: dict[tuple[str, str], str] = field(default_factory=dict)  # (kind, UID): its file
    # Of troubleshoot's host collectors:
    host_collectors: Counter[Coverage] = field(default_factory=Counter)  # with how many files
    exit_statuses: dict[tuple[str | None, str], int] = field(default_factory=dict)  # (node, name)
    node_folders: set[str] | None = None
    kept_whole: str = ""  # the last file that became a row of `files`
    reading: str = ""  # the file that is being read
    unread: str | None = None  # what could not be parsed of the file that is being read
    # By group and kind, in order. Each loose file asks for the Nodes.
    _keys: dict[tuple[str, str], dict[tuple[str, str, str, str], None]] = field(
        default_factory=dict
    )

    def add_objects(self, parsed: list[Any], kind: Kind | None = None) -> list[ApiObject]:
        """Of two copies of an object, the one with the higher version stays."""
        found = list(objects_in(parsed, kind))
        for each in parsed:
            if isinstance(each, documents.CutList):
                self.unread = f"its YAML is cut or wrapped at line {each.line}"
        for item in found:
            key = (item.api_group, item.kind, item.namespace, item.name)
            if item.uid and key in _IDENTIFY_A_CLUSTER:
                self.identities.setdefault((item.kind, item.uid), self.reading)
            if key not in self.objects or _version(item) > _version(self.objects[key]):
                self.put(item)
        return found

    def put(self, item: ApiObject) -> None:
        """The only way into `objects`, since `of_kind` has an index."""
        key = (item.api_group, item.kind, item.namespace, item.name)
        self.objects[key] = item
        self._keys.setdefault(key[:2], {})[key] = None

    def add_listing(self, parsed: list[Any], kind: Kind | None, namespace: str | None) -> int:
        """Add documents that hold every object of their kind in a namespace, or EVERYWHERE."""
        found = self.add_objects(parsed, kind)
        lists = [each for each in parsed if isinstance(each, list) or is_list(each)]
        if not lists or any(is_partial(each, len(found)) for each in lists):
            if not (found or self.unread):
                raise ValueError("it contains no list of objects")
            return len(found)
        kinds = {kind_of(item) for item in found} or {*map(kind_of_list, parsed)} - {None} or {kind}
        for each in filter(None, kinds):
            self.scopes[each, namespace] = ("complete", None)
        return len(found)

    def add_documents(self, parsed: list[Any], may_be_all: bool = True) -> tuple[int, bool]:
        """A list is taken for all objects of its kinds in the namespaces that it shows.

        Returns the number of objects, and whether there was such a list.
        """
        count, is_all = 0, False
        for document in parsed:
            found = self.add_objects([document])
            count += len(found)
            is_whole = is_list(document) and not is_partial(document, len(found))
            if may_be_all and is_whole and document.get("kind"):
                is_all = True
                shown = {i.name if i.kind == "Namespace" else i.namespace for i in found} - {""}
                for kind, namespaced in {(kind_of(item), bool(item.namespace)) for item in found}:
                    for namespace in shown if namespaced else [EVERYWHERE]:
                        self.scopes[kind, namespace] = ("complete", None)
                if not found and (empty := kind_of_list(document)):
                    self._add_empty_list(empty)
        return count, is_all

    def _add_empty_list(self, kind: Kind) -> None:
        if any(
            each.kind.resource == kind.resource and not each.namespaced for each in BUILT_IN_KINDS
        ):
            self.scopes[kind, EVERYWHERE] = ("complete", None)
        else:
            doubt = "there were none in its list, which may be of one namespace only"
            self.scopes.setdefault((kind, EVERYWHERE), ("truncated", doubt))

    def add_text(self, origin: str, content: str) -> None:
        content = mask_pasted_secrets(text.replace_foreign_marks(content))
        self.texts.append(File(probe="text", path=origin, content=content))

    def add_log(self, entry: InputFile, **whose: Any) -> int:
        log = log_of(entry, **whose)
        texts = (each for part in log.parts if (each := part()).strip("\n"))
        if not (lines := sum(each.removesuffix("\n").count("\n") + 1 for each in texts)):
            raise SkippedError("it is empty")
        self.logs.append(log)
        return lines

    def add_version(self, version: str) -> int:
        self.files.append(
            File(probe="version", path="/version", content=json.dumps({"gitVersion": version}))
        )
        return 1

    def of_kind(self, name: str) -> Iterable[ApiObject]:
        keys = self._keys.get(("", name), ())
        return (self.objects[key] for key in keys if key in self.objects)


def kind_of(item: ApiObject) -> Kind:
    return Kind(f"{item.api_group}/{item.version}".lstrip("/"), item.kind)


def text_of(entry: InputFile) -> str:
    _refuse_binary(entry)
    return text.decode(entry.read(), entry.origin)


def log_of(entry: InputFile, **whose: Any) -> Log:
    def decoded(part: Callable[[], bytes]) -> str:
        return text.decode(part(), entry.origin)

    _refuse_binary(entry)
    return Log(parts=[partial(decoded, each) for each in entry.parts], origin=entry.origin, **whose)


def in_one_part(content: str) -> list[Callable[[], str]]:
    return [partial(str, content)]


def documents_of(entry: InputFile) -> list[Any]:
    content = text_of(entry)
    if not content.strip():
        raise SkippedError("it is empty")
    return documents.parse(content)


def _refuse_binary(entry: InputFile) -> None:
    if text.is_binary(entry.parts[0]()):
        raise SkippedError("it is not text")


def _version(item: ApiObject) -> int:
    version = item.resource_version or ""
    return int(version) if version.isdecimal() else 0
