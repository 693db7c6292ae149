"""Decides which versions of objects are changes, and which are only heartbeats."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import msgspec
from msgspec.structs import astuple, replace

from kubecoroner.snapshot.bundle.schema import ApiObject, Change, ChangeType

# Marks a Lease whose renewals were left out. One that falls silent is stored as it is.
RENEWING = "kubecoroner/renewing"

_TIME = re.compile(rb"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?(?: \+0000 UTC(?: m=\S+?\d\b)?)?")
_SILENT_AFTER = timedelta(seconds=40)
_canonical = msgspec.json.Encoder(order="sorted").encode

Key = tuple[str, str]


@dataclass(slots=True)
class _Renewal:
    seen: datetime
    item: ApiObject


class Versions:
    """What is known of the objects of one watch. It outlives the connection."""

    def __init__(self) -> None:
        self._digests: dict[Key, int] = {}
        self._renewals: dict[Key, _Renewal] = {}

    def keys(self) -> set[Key]:
        return set(self._digests)

    def seen(self, item: ApiObject, how: ChangeType, now: datetime) -> Change | None:
        key = item.namespace, item.name
        document = msgspec.json.decode(item.json)
        is_lease = (item.api_group, item.kind) == ("coordination.k8s.io", "Lease")
        is_renewing = is_lease and _is_recent(document, now, watched=how != "listed")
        if is_renewing:
            self._renewals[key] = _Renewal(now, item)
            item = replace(item, json=_without_renewal(document))
        elif is_lease:
            self._renewals.pop(key, None)
        digest = _digest(document)
        if self._digests.get(key) == digest:
            return None
        self._digests[key] = digest
        return Change(*astuple(item), time=now, change=how)

    def gone(self, like: ApiObject, now: datetime) -> Change:
        self._digests.pop((like.namespace, like.name), None)
        self._renewals.pop((like.namespace, like.name), None)
        return Change(*astuple(replace(like, json="{}")), time=now, change="deleted")

    def fallen_silent(self, now: datetime) -> Iterator[Change]:
        """The last version of each Lease that is no longer renewed."""
        for key, renewal in list(self._renewals.items()):
            if now - renewal.seen > _SILENT_AFTER:
                del self._renewals[key]
                self._digests[key] = _digest(msgspec.json.decode(renewal.item.json))
                yield Change(*astuple(renewal.item), time=now, change="modified")


def _digest(document: dict[str, Any]) -> int:
    """It is the same for versions that differ only in their times."""
    for noise in ("resourceVersion", "managedFields"):
        document["metadata"].pop(noise, None)
    return hash(_TIME.sub(b"", _canonical(document)))


def _is_recent(lease: dict[str, Any], now: datetime, *, watched: bool) -> bool:
    """A renewal that is seen as it happens is recent, whatever its holder's clock says."""
    try:
        renewed = datetime.fromisoformat(lease["spec"]["renewTime"])
        return watched or now - renewed <= _SILENT_AFTER
    except (KeyError, TypeError, ValueError):
        return False


def _without_renewal(lease: dict[str, Any]) -> str:
    del lease["spec"]["renewTime"]
    metadata = lease["metadata"]
    metadata.pop("managedFields", None)
    metadata["annotations"] = (metadata.get("annotations") or {}) | {RENEWING: "true"}
    return msgspec.json.encode(lease).decode()
