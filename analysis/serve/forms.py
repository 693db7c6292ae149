"""The forms in which a client may ask for objects: as they are, or as rows of a table."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime

import msgspec

from kubecoroner.analysis.browse.columns.cells import Columns
from kubecoroner.analysis.browse.listing import Document
from kubecoroner.analysis.browse.object_fields import Fields
from kubecoroner.analysis.serve.discovery import Resource
from kubecoroner.analysis.serve.store import PARTIAL
from kubecoroner.snapshot.kinds import EVENT_FIELDS

# A bundle never changes, so all its lists have one version.
RESOURCE_VERSION = "1"

_REMOVED = re.compile(r"\[redacted:[^\]]*?(?::(\d+)B)?\]")
_LARGEST_SECRET = 1 << 20
_NEW_EVENT_FIELDS = {old: new for new, old in EVENT_FIELDS.items()}

_encode = msgspec.json.encode
_decode = msgspec.json.Decoder().decode


class AsObjects:
    def __init__(self, resource: Resource) -> None:
        self._resource = resource
        self._adapt = _ADAPTERS.get(str(resource.kind))

    def one(self, text: str) -> bytes:
        if self._adapt is None or (self._adapt is _with_containers and PARTIAL not in text):
            return text.encode()
        return _encode(self._adapt(_decode(text)))

    def many(self, pages: Iterable[list[str]], token: Callable[[], str]) -> Iterator[bytes]:
        """`token` gives what continues the list, once the pages have been read."""
        head = {"kind": f"{self._resource.kind.kind}List", "apiVersion": self._resource.api_version}
        yield from _listed(head, "items", self.one, pages, token)


class AsTable(AsObjects):
    def __init__(
        self, resource: Resource, columns: Columns, now: datetime, *, whole_objects: bool
    ) -> None:
        super().__init__(resource)
        self._cells = list(columns.values())
        self._now = now
        self._whole_objects = whole_objects
        definitions = [_column_definition(heading) for heading in columns]
        self._head = {
            "kind": "Table",
            "apiVersion": "meta.k8s.io/v1",
            "columnDefinitions": definitions,
        }

    def one(self, text: str) -> bytes:
        return b"".join(self.many([[text]], str))

    def many(self, pages: Iterable[list[str]], token: Callable[[], str]) -> Iterator[bytes]:
        yield from _listed(self._head, "rows", self._row, pages, token)

    def _row(self, text: str) -> bytes:
        document = _decode(text)
        item = Fields(document, self._now)
        cells = [cell(item) for cell in self._cells]
        if self._whole_objects:
            return _encode({"cells": cells, "object": msgspec.Raw(super().one(text))})
        metadata = item.get("metadata", {})
        metadata.pop("managedFields", None)  # most of the bytes, and no table shows it
        partial = {"kind": "PartialObjectMetadata", "apiVersion": "meta.k8s.io/v1"}
        return _encode({"cells": cells, "object": partial | {"metadata": metadata}})


def _column_definition(heading: str) -> Document:
    name = heading.lstrip("+").title()
    return {
        "name": name,
        "type": "string",
        "format": "name" if name == "Name" else "",
        "description": "",
        "priority": int(heading.startswith("+")),
    }


def _listed(
    head: Document,
    key: str,
    encode: Callable[[str], bytes],
    pages: Iterable[list[str]],
    token: Callable[[], str],
) -> Iterator[bytes]:
    yield _encode(head | {key: []}).removesuffix(b"]}")
    for number, page in enumerate(pages):
        yield b"," * bool(number) + b",".join(map(encode, page))
    metadata = {"resourceVersion": RESOURCE_VERSION} | ({"continue": token()} if token() else {})
    yield b'],"metadata":%b}' % _encode(metadata)


def _in_base64(field: str, share: float = 1) -> Callable[[Document], Document]:
    """Clients fail on a marker where they expect base64. `share` of its length was the value's."""

    def stand_in(value: object) -> object:
        if not (removed := _REMOVED.search(str(value))):
            return value
        # Of the real length, since `describe` shows that.
        word = b"[redacted]"
        size = int(min(float(removed[1]) * share, _LARGEST_SECRET)) if removed[1] else len(word)
        return b64encode((word if size >= len(word) else b"").ljust(size, b"*")).decode()

    def adapt(document: Document) -> Document:
        if isinstance(values := document.get(field), dict):
            document[field] = {key: stand_in(value) for key, value in values.items()}
        return document

    return adapt


def _with_containers(pod: Document) -> Document:
    """Clients crash on a pod that has none, as one from a pasted table."""
    spec, status = (pod.get(part) or {} for part in ("spec", "status"))
    if not spec.get("containers"):
        for key in ("container", "initContainer"):
            spec[f"{key}s"] = [{"name": s.get("name")} for s in status.get(f"{key}Statuses", ())]
        spec["containers"] = spec["containers"] or [{"name": "(unnamed)"}]
    return pod | {"spec": spec, "status": status}


def _as_new_event(event: Document) -> Document:
    renamed = {_NEW_EVENT_FIELDS.get(key, key): value for key, value in event.items()}
    given = {key: value for key, value in renamed.items() if value != ""}
    return given | {"apiVersion": "events.k8s.io/v1"}


_ADAPTERS: dict[str, Callable[[Document], Document]] = {
    "pod": _with_containers,
    "secret": _in_base64("data"),
    "configmap": _in_base64("binaryData", 3 / 4),
    "event.events.k8s.io": _as_new_event,
}
