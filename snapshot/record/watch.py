"""Lists one resource, and then follows its changes."""

import random
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta

import msgspec
from msgspec.structs import replace

from kubecoroner.snapshot import raw_json
from kubecoroner.snapshot.attempts import IncompleteError, Stop, StoppedError
from kubecoroner.snapshot.bundle.schema import ApiObject, Change, ChangeType, Coverage, Status
from kubecoroner.snapshot.cluster.client import ApiClient, ApiError
from kubecoroner.snapshot.cluster.discovery import Resource
from kubecoroner.snapshot.cluster.listing import list_objects, to_object
from kubecoroner.snapshot.cluster.objects import scope_of_kind
from kubecoroner.snapshot.record.intake import Intake
from kubecoroner.snapshot.record.versions import Versions

# The server ends each watch before the client would give up on it, so silence means a fault.
_WATCH_SECONDS = (45, 58)
_LONGEST_PAUSE = 60
_PAUSE_IF_REFUSED = 300
_TRIES_AFTER_A_RESTART = 4
_LISTS_AT_ONCE = threading.Semaphore(2)
_CHANGES: dict[str, ChangeType] = {"ADDED": "added", "MODIFIED": "modified"}


class _Event(msgspec.Struct):
    type: str
    object: msgspec.Raw


class _Failure(msgspec.Struct):
    code: int = 500
    message: str = ""


class _Bookmark(msgspec.Struct):
    metadata: dict[str, object]


class Watch:
    """It outlives its connections, so that a new list gives only what has changed."""

    def __init__(
        self,
        resource: Resource,
        namespace: str | None,
        excluded: tuple[str, ...],
        intake: Intake,
        on_change: Callable[[Change], None],
    ) -> None:
        self.resource = resource
        self.settled = threading.Event()  # it has listed on this connection, or failed to
        self._namespace = namespace
        self._excluded = excluded
        self._intake = intake
        self._on_change = on_change
        self._versions = Versions()
        self._has_worked = False
        self._lock = threading.Lock()
        self._heard = intake.clock.now()
        self._set_status("skipped", "it had not been listed yet", self._heard)

    def run(self, client: ApiClient, stop: Stop) -> None:
        """Until the stop. Its thread may be left behind then, and records nothing more."""
        failures = 0
        with suppress(StoppedError):
            while True:
                try:
                    version = self._list(client, stop)
                    while True:
                        version = self._follow(client, stop, version)
                        failures = 0
                except (IncompleteError, ApiError) as error:
                    if isinstance(error, ApiError) and error.code is None:
                        _stop_if_unreachable(client, stop)
                    stop.check()
                    timed_out = "timed out" in str(error)
                    self.lost(error.status, str(error), self._heard if timed_out else None)
                    # An API server that has just started even refuses what it will soon allow.
                    if not self._has_worked or failures >= _TRIES_AFTER_A_RESTART:
                        self.settled.set()
                    longest = _LONGEST_PAUSE if error.status == "failed" else _PAUSE_IF_REFUSED
                    stop.sleep(min(2**failures - 1, longest), poll=1)
                    failures += 1

    def lost(self, status: Status, detail: str, since: datetime | None = None) -> None:
        with self._lock:
            if self.status != status:
                earliest = self._since + timedelta.resolution
                self._set_status(status, detail, max(since or self._now, earliest))

    def note_silent_leases(self) -> None:
        with self._lock:
            if self.status == "complete":
                self._intake.add(self._versions.fallen_silent(self._now))

    def _list(self, client: ApiClient, stop: Stop) -> str:
        versions: list[str] = []
        with _LISTS_AT_ONCE:
            self._heard = self._now
            missing = self._versions.keys()
            pages = list_objects(client, self.resource, self._namespace, on_version=versions.append)
            for item in (item for page in pages for item in page):
                missing.discard((item.namespace, item.name))
                self._take(item, "listed", stop)
        for namespace, name in missing:
            kind = self.resource.group, self.resource.version, self.resource.kind
            self._take(ApiObject(*kind, namespace, name, None, None, ""), "deleted", stop)
        return versions[0]

    def _follow(self, client: ApiClient, stop: Stop, version: str) -> str:
        """Returns the version to go on from, when the server ends the watch."""
        query = {
            "watch": "true",
            "allowWatchBookmarks": "true",
            "resourceVersion": version,
            "timeoutSeconds": str(random.randint(*_WATCH_SECONDS)),
        }
        began = self._now
        with client.lines(self.resource.path(self._namespace), query) as lines:
            with self._lock:
                stop.check()
                if self.status != "complete":
                    self._set_status("complete", None, self._now)
            self._heard, self._has_worked = self._now, True
            self.settled.set()
            for line in lines:
                try:
                    version = self._handle(raw_json.clean(line), stop) or version
                except (msgspec.DecodeError, RecursionError) as error:
                    raise IncompleteError("failed", f"not a watch event: {error}") from error
                self._heard = self._now
        if (self._now - began).total_seconds() < 1:
            stop.sleep(1)  # as from a server that is shutting down
        return version

    def _handle(self, line: str, stop: Stop) -> str | None:
        event = msgspec.json.decode(line, type=_Event)
        if event.type == "ERROR":
            failure = msgspec.json.decode(event.object, type=_Failure)
            raise ApiError(failure.message, failure.code)
        if event.type == "BOOKMARK":
            bookmark = msgspec.json.decode(event.object, type=_Bookmark)
            return str(bookmark.metadata.get("resourceVersion", ""))
        item = to_object(self.resource, event.object)
        self._take(item, _CHANGES.get(event.type, "deleted"), stop)
        return item.resource_version

    def _take(self, item: ApiObject, how: ChangeType, stop: Stop) -> None:
        if item.namespace in self._excluded:
            return
        with self._lock:
            stop.check()
            if how == "deleted":
                change: Change | None = self._versions.gone(item, self._now)
            else:
                change = self._versions.seen(item, how, self._now)
            if change:
                self._intake.add([change])
                self._on_change(change)

    def _set_status(self, status: Status, detail: str | None, since: datetime) -> None:
        self.status: Status = status
        self._since: datetime = since
        row = scope_of(self.resource, self._namespace)
        self._intake.add([replace(row, status=status, detail=detail, time=since)])

    @property
    def _now(self) -> datetime:
        return self._intake.clock.now()


def _stop_if_unreachable(client: ApiClient, stop: Stop) -> None:
    """The server may be back before the next regular ping."""
    try:
        client.ping()
    except ApiError as error:
        stop.request(str(error))


def scope_of(resource: Resource, namespace: str | None) -> Coverage:
    return replace(scope_of_kind(resource, namespace), source="watch")
