"""API objects, out of the documents that hold them."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from kubecoroner.snapshot.bundle.schema import ApiObject
from kubecoroner.snapshot.importers.documents import CutList
from kubecoroner.snapshot.kinds import EVENT_FIELDS, Kind

Document = dict[str, Any]


def is_list(document: object) -> bool:
    return isinstance(document, dict) and "items" in document and not _name(document)


def is_partial(document: Any, found: int) -> bool:
    """Whether a list was cut, is one page of several, or has more items than were `found`."""
    if isinstance(document, CutList):
        return True
    if not is_list(document):
        return isinstance(document, list) and len(document) > found
    metadata = document.get("metadata")
    goes_on = isinstance(metadata, dict) and metadata.get("continue")
    return bool(goes_on) or len(document["items"] or ()) > found


def kind_of_list(document: object) -> Kind | None:
    """The kind that a typed list, such as a PodList, gives its items."""
    if isinstance(document, dict) and is_list(document):
        name = str(document.get("kind") or "").removesuffix("List")
        if name and document.get("apiVersion"):
            return Kind(str(document["apiVersion"]), name)
    return None


def objects_in(documents: Iterable[Any], kind: Kind | None = None) -> Iterator[ApiObject]:
    """An item's kind is its own, else its list's, else the one given."""
    for document in documents:
        if isinstance(document, list):
            yield from objects_in(document, kind)
        elif is_list(document):
            yield from objects_in([document["items"]], kind_of_list(document) or kind)
        elif isinstance(document, dict) and _name(document):
            stated = document.get("apiVersion"), document.get("kind")
            if own := Kind(*map(str, stated)) if all(stated) else kind:
                yield _to_object(document, own)


def _to_object(document: Document, kind: Kind) -> ApiObject:
    if kind.group == "events.k8s.io":
        kind = Kind("v1", "Event")
        document = {EVENT_FIELDS.get(key, key): value for key, value in document.items()}
    metadata = document["metadata"]
    identity = (metadata.get("uid"), metadata.get("resourceVersion"))
    typed = {"apiVersion": kind.api_version, "kind": kind.name}
    try:
        text = msgspec.json.encode(typed | document | typed).decode()
    except (TypeError, RecursionError) as error:
        raise ValueError(f"{kind.name} {metadata['name']} is not JSON: {error}") from error
    return ApiObject(
        kind.group,
        kind.api_version.rpartition("/")[2],
        kind.name,
        str(metadata.get("namespace") or ""),
        str(metadata["name"]),
        str(identity[0]) if identity[0] else None,
        str(identity[1]) if identity[1] else None,
        text,
    )


def _name(document: Document) -> object:
    metadata = document.get("metadata")
    return isinstance(metadata, dict) and metadata.get("name")
