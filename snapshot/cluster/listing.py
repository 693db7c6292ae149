"""Pages through the objects of one resource."""

from array import array
from collections.abc import Callable, Generator

import msgspec

from kubecoroner.snapshot import raw_json
from kubecoroner.snapshot.attempts import IncompleteError
from kubecoroner.snapshot.bundle.schema import ApiObject
from kubecoroner.snapshot.cluster.client import ApiClient, ApiError, Query
from kubecoroner.snapshot.cluster.discovery import Resource
from kubecoroner.snapshot.cluster.waiting import prefetch

_PAGE = 500
# Helm releases and dashboards run to a megabyte each, and a page is held in memory whole.
_SMALL_PAGE = 100
_BULKY_KINDS = ("Secret", "ConfigMap", "CustomResourceDefinition")
# The server goes on while the recorder redacts and compresses a batch.
_BYTES_AHEAD = 12 << 20
_MAX_PAGES_AHEAD = 8
_MAX_EXPIRIES = 3  # with no new object between them


class _ListMeta(msgspec.Struct):
    token: str | None = msgspec.field(name="continue", default=None)
    version: str = msgspec.field(name="resourceVersion", default="")


class _Page(msgspec.Struct):
    metadata: _ListMeta | None = None
    items: list[msgspec.Raw] | None = None


class _Header(msgspec.Struct):
    metadata: raw_json.ObjectMeta
    kind: str | None = None


_decode_page = msgspec.json.Decoder(_Page).decode
_decode_header = msgspec.json.Decoder(_Header).decode


def list_objects(
    client: ApiClient,
    resource: Resource,
    namespace: str | None,
    selectors: Query | None = None,
    on_version: Callable[[str], None] = lambda _: None,
) -> Generator[list[ApiObject], None, None]:
    """Yield the objects a page at a time, without decoding more of them than their identity.

    `on_version` gets the resourceVersion of each page.
    """
    return prefetch(_pages(client, resource, namespace, selectors or {}, on_version), _pages_ahead)


def _pages_ahead(page: list[ApiObject]) -> int:
    size = sum(len(item.json) for item in page)
    return min(_BYTES_AHEAD // size, _MAX_PAGES_AHEAD) if size else 0


def _pages(
    client: ApiClient,
    resource: Resource,
    namespace: str | None,
    selectors: Query,
    on_version: Callable[[str], None],
) -> Generator[list[ApiObject], None, None]:
    limit = _SMALL_PAGE if resource.kind in _BULKY_KINDS else _PAGE
    token = None
    given = array("q")  # eight bytes for each object, however long its name
    given_before_restart: set[int] = set()
    expiries = 0
    while True:
        query = {**selectors, "limit": limit} | ({"continue": token} if token else {})
        try:
            page = _decode_page(raw_json.clean(client.get(resource.path(namespace), query)))
            objects = [to_object(resource, item) for item in page.items or ()]
        except ApiError as error:
            if error.code != 410 or not token or expiries == _MAX_EXPIRIES:
                raise IncompleteError(error.status, str(error)) from error
            expiries += 1
            # An expired list may offer a token that goes on from the same key, at a newer revision.
            fresh = (error.body.get("metadata") or {}).get("continue")
            token = fresh if fresh != token else None
            if not token:
                given_before_restart = set(given)
            continue
        except (msgspec.DecodeError, RecursionError) as error:
            raise IncompleteError("failed", f"not a list of objects: {error}") from error
        if new := [o for o in objects if _identity(o) not in given_before_restart]:
            given.extend(map(_identity, new))
            expiries = 0
        on_version(page.metadata.version if page.metadata else "")
        yield new
        asked, token = token, page.metadata.token if page.metadata else None
        if not token:
            return
        if token == asked:
            raise IncompleteError("failed", "the server keeps returning the same page")


def _identity(item: ApiObject) -> int:
    return hash((item.namespace, item.name))


def to_object(resource: Resource, item: msgspec.Raw) -> ApiObject:
    header = _decode_header(item)
    text = str(item, "utf-8")
    if header.kind is None:  # items of built-in kinds leave their type to the list
        text = f'{{"apiVersion":"{resource.api_version}","kind":"{resource.kind}",{text[1:]}'
    meta = header.metadata
    return ApiObject(
        resource.group,
        resource.version,
        resource.kind,
        meta.namespace,
        meta.name,
        meta.uid,
        meta.resource_version,
        text,
    )
