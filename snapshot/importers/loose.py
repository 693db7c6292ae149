"""Files that belong to no dump: saved output, logs, a copied cache, a pasted ticket."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from kubecoroner.snapshot.anonymize.map_file import MAP_START
from kubecoroner.snapshot.importers import documents, journals, yurthub
from kubecoroner.snapshot.importers.contents import (
    DumpContents,
    SkippedError,
    log_of,
    text_of,
)
from kubecoroner.snapshot.importers.formats import cluster_info, minikube
from kubecoroner.snapshot.importers.recognisers import (
    holds_objects,
    pieces_of,
)
from kubecoroner.snapshot.importers.transcript.hosts import UNNAMED_NODE
from kubecoroner.snapshot.importers.transcript.reader import Transcript
from kubecoroner.snapshot.importers.unpack import InputFile
from kubecoroner.snapshot.logs.units import known_unit

_POD_LOG = re.compile(
    r"(?:^|/)(?P<namespace>[^/_]+)_(?P<pod>[^/_]+)_[^/_]+/(?P<container>[^/]+)/(?P<run>\d+)\.log[^/]*$"
)
_CONTAINER_LOG = re.compile(
    r"/(?P<pod>[^/_]+)_(?P<namespace>[^/_]+)_(?P<container>[^/]+)-[0-9a-f]{64}\.log$"
)
_DATED_LINE = re.compile(
    r"(?m)^.{0,40}\d\d:\d\d:\d\d|^\[ *\d+\.\d+\] |^\{\"(?:log|level|ts|time)\""
)
_ABOUT_KUBERNETES = re.compile(
    r"(?i)\bkube(ctl|let|rnetes|-\w+)\b|yurthub|\bk8s\b|\bNodePort\b|flannel"
)
_STARTS_AS_AN_OBJECT = re.compile(r'\s*(\{\s*"|---\s+)?(apiVersion|kind|items)"?:')
_LOG_NAME = re.compile(r"(?<![a-z])logs?(?![a-z])")
_MAY_BE_A_CREDENTIAL = re.compile(
    r"(?i)passw|secret|token|credential|shadow|netrc|key|\.env|pgpass"
)
_LIKE_A_HOST = re.compile(r"(?i)\d|node|master|worker|control-?plane")
_FILE_SYSTEM_FOLDERS = {"etc", "kubernetes", "cache", "var", "log", "logs", "pods", "containers"}
_MANY_PARTS = 4
_SAMPLE = 100_000


class LooseFiles:
    def __init__(
        self, contents: DumpContents, entries: Sequence[InputFile], node_name: str | None
    ) -> None:
        self._contents = contents
        self._node_name = node_name
        self._caches = yurthub.cache_roots(entries)
        # A folder that holds everything tells no hosts apart, so only its name can show one.
        levels = zip(*(_folders(entry.origin) for entry in entries), strict=False)
        shared = {level[0] for level in levels if len(set(level)) == 1}
        self._no_hosts = _FILE_SYSTEM_FOLDERS | {f for f in shared if not _LIKE_A_HOST.search(f)}
        self._runs: dict[str, list[int]] = defaultdict(list)
        for entry in entries:
            if found := _POD_LOG.search(entry.path):
                self._runs[entry.path.rpartition("/")[0]].append(int(found["run"]))

    def read(self, entry: InputFile) -> int:
        """Add what the file holds to the contents, and count that."""
        for root, leaseholder in self._caches.items():
            if entry.origin.startswith(root) and yurthub.belongs(entry.origin.removeprefix(root)):
                node = self._node_name or leaseholder or self._node_of(root)
                return yurthub.read(entry, root, node or UNNAMED_NODE, self._contents)
        if found := _POD_LOG.search(entry.path) or _CONTAINER_LOG.search(entry.path):
            return self._pod_log(entry, found)
        if len(entry.parts) > _MANY_PARTS and (lines := self._long_log(entry)):
            return lines
        text = text_of(entry)
        if not text.strip():
            raise SkippedError("it is empty")
        if MAP_START in text:
            raise SkippedError("it holds a map of --anonymize, which must stay at the site")
        if minikube.is_logs(text):
            read = partial(self._read_part, entry)
            return minikube.read_logs(text, entry.origin, self._contents, read)
        if journals.has_fields(text):
            return self._contents.add_log(entry, node=self._node_name)
        if cluster_info.is_stream(text):
            return cluster_info.read_stream(text, entry.origin, self._contents)
        if re.match(r"\s*([\[{]|---|[a-z]\w*:)", text):
            try:
                if holds_objects(parsed := documents.parse(text)):
                    return self._contents.add_documents(parsed)[0]
            except ValueError:
                # With a prompt after it, the document is still whole. Otherwise it is broken.
                whole = any(piece.start < 10 for piece in pieces_of(text))
                if _STARTS_AS_AN_OBJECT.match(text) and not whole:
                    if entry.path.endswith((".txt", ".md")):
                        self._transcript(entry, text)  # a ticket may go on after it
                    raise
        return self._transcript(entry, text)

    def _read_part(self, entry: InputFile, text: str) -> int:
        try:
            return self.read(replace(entry, parts=[text.encode]))
        except (SkippedError, ValueError):
            return 0

    def _pod_log(self, entry: InputFile, found: re.Match[str]) -> int:
        whose = {key: found[key] for key in ("namespace", "pod", "container")}
        runs = self._runs.get(entry.path.rpartition("/")[0])
        previous = bool(runs) and int(found["run"]) < max(runs or ())
        node = self._node_of(entry.origin[: found.start() + 1])
        return self._contents.add_log(entry, **whose, previous=previous, node=node)

    def _long_log(self, entry: InputFile) -> int:
        """Add it without reading it whole, if its start and end hold nothing but a log."""
        ends = log_of(entry).ends(_SAMPLE)
        if journals.has_fields(ends):
            return self._contents.add_log(entry, node=self._node_name)
        trial = DumpContents(self._contents.format, frozenset())
        with suppress(SkippedError, ValueError):
            LooseFiles(trial, [], None).read(InputFile(entry.origin, parts=[ends.encode]))
        if [log.start() for log in trial.logs] != [ends]:
            return 0
        return self._contents.add_log(entry, **self._whose(entry))

    def _whose(self, entry: InputFile) -> dict[str, Any]:
        folder, name = ["", *entry.path.split("/")][-2:]
        return {
            "node": self._node_of(entry.origin),
            "node_is_a_guess": not (self._node_name or any(self._contents.of_kind("Node"))),
            "unit": known_unit(name),
            "file_name": f"{folder}/{name}",
        }

    def _transcript(self, entry: InputFile, text: str) -> int:
        name = entry.path.rpartition("/")[2]
        log = log_of(entry, **self._whose(entry))
        transcript = Transcript(text, self._contents, log, self._node_name)
        transcript.read_outputs()
        is_log = _LOG_NAME.search(name) or ".log" in entry.path or _DATED_LINE.search(text[:20_000])
        if transcript.count or transcript.has_commands or is_log or _ABOUT_KUBERNETES.search(text):
            transcript.read_the_rest()
            return transcript.count
        if self._contents.unread:
            raise ValueError(self._contents.unread)
        # The redactor cannot tell a file that holds only a password from any other.
        if len(text.split(maxsplit=1)) > 1 and not _MAY_BE_A_CREDENTIAL.search(name):
            self._contents.add_text(entry.origin, text)
        raise SkippedError("its format is not recognised")

    def _node_of(self, origin: str) -> str | None:
        """The folder that is named after a Node; where none is known, the file's own folder."""
        folders = reversed(_folders(origin))
        nodes = {node.name for node in self._contents.of_kind("Node")}
        named = (f for f in folders if (f in nodes if nodes else f not in self._no_hosts))
        return self._node_name or next(named, None)


def _folders(origin: str) -> list[str]:
    return [re.sub(r"\.(zip|tar|t[gx]z)(\.\w+)?$", "", f) for f in origin.split("/")[:-1]]
