"""The bundle's tables, each declared once.

A row class is the record that sources hand over, the Parquet schema and the text of the format
page. Every table also starts with a `capture` column, which the recorder fills.
"""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from inspect import cleandoc
from typing import Annotated, Literal, get_args, get_origin, get_type_hints

from msgspec import Struct

Status = Literal["complete", "truncated", "forbidden", "failed", "unsupported", "skipped"]
Source = Literal["discovery", "objects", "logs", "node", "import", "watch", "recording"]
ChangeType = Literal["listed", "added", "modified", "deleted"]


class ApiObject(Struct, frozen=True, gc=False):
    """An object as the API server returned it, of any kind."""

    api_group: Annotated[str, "API group; empty for the core group."]
    version: Annotated[str, "The version of the group in which it was read, such as `v1`."]
    kind: Annotated[str, "Kind, such as `Pod`."]
    namespace: Annotated[str, "Namespace; empty for a cluster-scoped object."]
    name: Annotated[str, "Name."]
    uid: Annotated[str | None, "`metadata.uid`."]
    resource_version: Annotated[str | None, "`metadata.resourceVersion`."]
    json: Annotated[str, "The whole object, with `apiVersion` and `kind`, redacted."]


class Change(ApiObject, frozen=True, kw_only=True, gc=False):
    """A version of an object, as `record` saw it. For a deletion, `json` is `{}`."""

    time: Annotated[datetime, "When it was seen, by the API server's clock."]
    change: Annotated[
        ChangeType, "`added`, `modified`, `deleted`, or `listed` if it may be from any time before."
    ]


class LogStream(Struct, frozen=True):
    """What the lines of one log have in common."""

    stream: Annotated[str, "The log's name, unique in its capture and its `target` in `coverage`."]
    node: Annotated[str | None, "The node on which it was written."] = None
    namespace: Annotated[str | None, "The pod's namespace."] = None
    pod: Annotated[str | None, "The pod's name."] = None
    pod_uid: Annotated[str | None, "The pod's UID, which separates pods with the same name."] = None
    container: Annotated[str | None, "The container's name."] = None
    unit: Annotated[str | None, "The host service, such as `kubelet`, or `kernel`."] = None
    previous: Annotated[bool, "Whether it is from the run before the last restart."] = False


class LogLine(LogStream, frozen=True, kw_only=True):
    """A line from a container, a journal unit or a log file."""

    line: Annotated[int, "Its position among the stream's collected lines, from 1."]
    time: Annotated[datetime | None, "When it was written; NULL if unknown."]
    message: Annotated[str, "The line, redacted, without the runtime's or journal's prefix."]


class File(Struct, frozen=True, kw_only=True):
    """A node's file, a command's output, or a document from the API server."""

    node: Annotated[str | None, "The node that it came from; NULL for the API server."] = None
    probe: Annotated[str, "What it is, which decides how it is parsed, such as `discovery`."]
    path: Annotated[str, "The file's path, the command's label or the URL path."]
    modified: Annotated[datetime | None, "A file's modification time."] = None
    exit_status: Annotated[int | None, "A command's exit status."] = None
    content: Annotated[str, "The text, redacted."]


class CacheFile(Struct, frozen=True, kw_only=True):
    """A file in yurthub's disk cache."""

    node: Annotated[str | None, "The node that holds the cache."]
    component: Annotated[str | None, "The client for which it is cached, such as `kube-proxy`."]
    path: Annotated[str, "Its path below the cache's root."]
    modified: Annotated[datetime | None, "The file's modification time."]
    size: Annotated[int | None, "The file's size in bytes."]
    json: Annotated[str | None, "Its content, redacted; NULL if that is not JSON or was withheld."]
    problem: Annotated[str | None, "Why `json` is NULL."] = None


class Coverage(Struct, frozen=True, kw_only=True):
    """An attempt to collect something, and how it ended."""

    source: Annotated[
        Source, "`discovery`, `objects`, `logs`, `node`, `import`, `watch` or `recording`."
    ]
    target: Annotated[str, "What was asked for: a resource, a log stream, a probe or a file."]
    api_group: Annotated[str | None, "The API group in scope."] = None
    kind: Annotated[str | None, "The kind in scope; NULL for every kind."] = None
    namespace: Annotated[str | None, "The namespace in scope; NULL for every namespace."] = None
    node: Annotated[str | None, "The node in scope."] = None
    name: Annotated[str | None, "The object in scope; NULL for every object."] = None
    status: Annotated[
        Status, "`complete`, `truncated`, `forbidden`, `failed`, `unsupported` or `skipped`."
    ]
    detail: Annotated[str | None, "Why it is not complete."] = None
    items: Annotated[int, "How many objects, lines or files it gave."] = 0
    time: Annotated[datetime | None, "When the attempt ended, by the collector's clock."] = None


@dataclass(frozen=True)
class Column:
    name: str
    type: type
    description: str


@dataclass(frozen=True)
class Table:
    name: str
    row: type[Struct]

    @property
    def member(self) -> str:
        return f"{self.name}.parquet"

    @property
    def description(self) -> str:
        return cleandoc(self.row.__doc__ or "")

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        hints = get_type_hints(self.row, include_extras=True)
        capture = Column("capture", str, "The id of the capture that it belongs to.")
        return capture, *(_column(name, hints[name]) for name in self.row.__struct_fields__)


def _column(name: str, hint: object) -> Column:
    declared, description = get_args(hint)
    if get_origin(declared) is Literal:
        return Column(name, str, description)
    stored, *_optional = get_args(declared) or [declared]
    return Column(name, stored, description)


OBJECTS = Table("objects", ApiObject)
LOGS = Table("logs", LogLine)
FILES = Table("files", File)
YURTHUB_CACHE = Table("yurthub_cache", CacheFile)
COVERAGE = Table("coverage", Coverage)
CHANGES = Table("changes", Change)
FORMAT_1_TABLES = (OBJECTS, LOGS, FILES, YURTHUB_CACHE, COVERAGE)
TABLES = (*FORMAT_1_TABLES, CHANGES)
