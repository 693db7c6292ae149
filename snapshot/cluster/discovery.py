"""Asks the API server which kinds it can list."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import partial
from urllib.parse import quote

import msgspec

from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.attempts import Attempt, IncompleteError, Runner, StoppedError
from kubecoroner.snapshot.bundle.schema import Coverage, File
from kubecoroner.snapshot.cluster.client import ApiClient, ApiError

_CORE = ("", "v1")


@dataclass(frozen=True)
class Resource:
    group: str
    version: str
    plural: str
    kind: str
    namespaced: bool
    short_names: tuple[str, ...] = ()
    can_be_watched: bool = False

    @property
    def name(self) -> str:
        return f"{self.plural}.{self.group}".rstrip(".")

    @property
    def api_version(self) -> str:
        return f"{self.group}/{self.version}".lstrip("/")

    def path(self, namespace: str | None) -> str:
        scope = f"/namespaces/{quote(namespace, safe='')}" if namespace else ""
        return f"{_root(self.group, self.version)}{scope}/{self.plural}"

    def is_called(self, name: str) -> bool:
        """Whether kubectl would take `name` for it: a kind, plural or short name, and a group."""
        word, _, group = name.lower().partition(".")
        words = (self.plural, self.kind.lower(), *self.short_names)
        return word in words and group in ("", self.group)


class _Version(msgspec.Struct):
    version: str


class _Group(msgspec.Struct, rename="camel"):
    name: str
    versions: list[_Version] | None = None
    preferred_version: _Version | None = None


class _GroupList(msgspec.Struct):
    groups: list[_Group]


class _Entry(msgspec.Struct, rename="camel"):
    name: str
    kind: str = ""
    namespaced: bool = False
    verbs: list[str] | None = None
    short_names: list[str] | None = None

    def resource(self, group: str, version: str) -> Resource:
        names, watchable = tuple(self.short_names or ()), "watch" in (self.verbs or ())
        return Resource(group, version, self.name, self.kind, self.namespaced, names, watchable)


class _ResourceList(msgspec.Struct):
    resources: list[_Entry] | None = None


def discover(client: ApiClient, runner: Runner) -> list[Resource]:
    """Each listable resource once, in the most preferred version that serves it."""
    served: dict[tuple[str, str], list[Resource]] = {
        group_version: [] for group_version in _group_versions(client, runner)
    }

    def read(group: str, version: str) -> Generator[list[File], None, None]:
        path = _root(group, version)
        try:
            text = client.get(path).decode(errors="replace")
            entries = msgspec.json.decode(text, type=_ResourceList).resources or []
        except ApiError as error:
            raise IncompleteError(error.status, str(error)) from error
        except msgspec.DecodeError as error:
            raise IncompleteError("failed", f"not a discovery document: {error}") from error
        served[group, version] = [
            entry.resource(group, version)
            for entry in entries
            if "list" in (entry.verbs or ()) and "/" not in entry.name
        ]
        yield [File(probe="discovery", path=path, content=text)]

    attempts = [Attempt(_scope(_root(g, v), g), partial(read, g, v)) for g, v in served]
    runner.run("Discovery", attempts)
    resources: dict[str, Resource] = {}
    for versioned in served.values():
        for resource in versioned:
            resources.setdefault(resource.name, resource)
    if "events" in resources:
        resources.pop("events.events.k8s.io", None)  # the same events under other field names
    return list(resources.values())


def _group_versions(client: ApiClient, runner: Runner) -> list[tuple[str, str]]:
    try:
        text = client.get("/apis").decode(errors="replace")
        groups = msgspec.json.decode(text, type=_GroupList).groups
    except StoppedError as error:
        runner.record_failure(_scope("/apis", None), error)
        return []
    except (ApiError, msgspec.DecodeError) as error:
        if isinstance(error, ApiError) and error.is_retryable:
            runner.record_failure(_scope("/apis", None), IncompleteError("failed", str(error)))
            return [_CORE]
        raise KubecoronerError(
            f"{client.server} did not list its APIs for {client.credentials.origin}: {error}"
        ) from error
    runner.recorder.add(File(probe="api-groups", path="/apis", content=text), _scope("/apis", None))
    return [_CORE] + [
        (group.name, version.version)
        for group in groups
        for version in sorted(group.versions or [], key=lambda v: v != group.preferred_version)
    ]


def _scope(path: str, group: str | None) -> Coverage:
    return Coverage(source="discovery", target=path, api_group=group, status="complete")


def _root(group: str, version: str) -> str:
    return f"/apis/{group}/{version}" if group else f"/api/{version}"
