"""Which resources there are: as the cluster said, and else as the bundle's objects show."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import Struct

from kubecoroner.analysis.browse.kind_names import IN_ALL, ResourceKind
from kubecoroner.analysis.browse.listing import describe_gap
from kubecoroner.analysis.database.connection import Database
from kubecoroner.analysis.serve.messages import Answer, StatusError
from kubecoroner.snapshot.kinds import BUILT_IN_KINDS, Kind

_UNKNOWN_VERSION = {"major": "0", "minor": "0", "gitVersion": "v0.0.0-unknown"}
_METRICS = {"PodMetrics": "pods", "NodeMetrics": "nodes"}

_DOCUMENTS = """
    SELECT path, content FROM files
    WHERE node IS NULL AND probe IN ('version', 'api-groups', 'discovery') AND json_valid(content)
"""
_HELD = """
    SELECT api_group, kind, list(DISTINCT version ORDER BY version), bool_or(namespace != '')
    FROM objects
    GROUP BY ALL
    ORDER BY ALL
"""
_DEFINED = """
    SELECT
        json ->> '$.spec.group' AS api_group,
        coalesce(json ->> '$.spec.versions[0].name', json ->> '$.spec.version', 'v1') AS version,
        json ->> '$.spec.names.kind' AS kind,
        json ->> '$.spec.names.plural' AS plural,
        coalesce((json ->> '$.spec.scope') = 'Namespaced', true),
        json ->> '$.spec.names.shortNames[*]',
        json ->> '$.spec.names.categories[*]'
    FROM objects
    WHERE objects.kind = 'CustomResourceDefinition' AND (json ->> '$.spec.names.plural') IS NOT NULL
        AND (json ->> '$.spec.names.kind') IS NOT NULL AND (json ->> '$.spec.group') IS NOT NULL
"""
_LISTED = "SELECT DISTINCT api_group, kind FROM coverage WHERE source = 'objects' AND kind != ''"
_FAILED = """
    SELECT target, status, detail FROM coverage WHERE source = 'discovery' AND status != 'complete'
"""


class _Entry(Struct, rename="camel", omit_defaults=True):
    name: str
    singular_name: str
    namespaced: bool
    kind: str
    verbs: list[str] | None
    short_names: list[str] | None = None
    categories: list[str] | None = None


class _ResourceList(Struct, rename="camel"):
    group_version: str
    resources: list[_Entry]


class _Version(Struct, rename="camel"):
    group_version: str


class _Group(Struct):
    versions: list[_Version]


class _GroupList(Struct):
    groups: list[_Group]


@dataclass(frozen=True)
class Resource:
    kind: ResourceKind
    api_version: str
    plural: str
    can_be_listed: bool

    @property
    def version(self) -> str:
        return self.api_version.rpartition("/")[2]

    def __str__(self) -> str:
        return f"{self.plural}.{self.kind.api_group}".rstrip(".")


class Discovery:
    def __init__(self, database: Database) -> None:
        self._database = database
        documents = dict(database.fetch(_DOCUMENTS))
        self._version: str | None = documents.pop("/version", None)
        self._held = {(g, kind): rest for g, kind, *rest in database.fetch(_HELD)}
        # By group and version, the most preferred first. None where the cluster did not answer.
        self._entries: dict[str, list[_Entry] | None] = {"v1": None}
        with suppress(msgspec.DecodeError):
            groups = msgspec.json.decode(documents.pop("/apis", ""), type=_GroupList).groups
            self._entries |= {each.group_version: None for g in groups for each in g.versions}
        for text in documents.values():
            with suppress(msgspec.DecodeError):
                listed = msgspec.json.decode(text, type=_ResourceList)
                self._entries[listed.group_version] = listed.resources
        self._add_missing()

    def version(self) -> Answer:
        if self._version:
            return Answer([self._version.encode()])
        # k9s takes an error here for a lost connection.
        return Answer.of(_UNKNOWN_VERSION, warnings=["The cluster's version was not collected."])

    def groups(self) -> list[dict[str, Any]]:
        versions = defaultdict(list)
        for each in self._entries:
            group, _, version = each.rpartition("/")
            versions[group].append({"groupVersion": each, "version": version})
        return [
            {"name": group, "versions": listed, "preferredVersion": listed[0]}
            for group, listed in versions.items()
            if group
        ]

    def resources(self, api_version: str) -> Answer:
        listed = {"groupVersion": api_version, "resources": self._entries_of(api_version)}
        return Answer.of({"kind": "APIResourceList", "apiVersion": "v1", **listed})

    def resource(self, api_version: str, plural: str) -> Resource:
        for entry in self._entries_of(api_version):
            if entry.name == plural:
                kind = ResourceKind(api_version.rpartition("/")[0], entry.kind, entry.namespaced)
                resource = Resource(kind, api_version, plural, "list" in (entry.verbs or ()))
                self._check_version(resource)
                return resource
        raise StatusError(404, "NotFound", f"The bundle has no {plural} in {api_version}.")

    def _check_version(self, resource: Resource) -> None:
        """Only the cluster could convert an object. After a 404, clients try another version."""
        versions, _ = self._held.get((resource.kind.api_group, resource.kind.kind), ([], None))
        if versions and resource.version not in versions:
            message = f"The bundle has {resource} only in version {', '.join(versions)}."
            raise StatusError(404, "NotFound", message)

    def _entries_of(self, api_version: str) -> list[_Entry]:
        if api_version not in self._entries:
            raise StatusError(404, "NotFound", f"The bundle has no API {api_version}.")
        if (entries := self._entries[api_version]) is not None:
            return entries
        failures = {target: reason for target, *reason in self._database.fetch(_FAILED)}
        reason = describe_gap(*failures.get(f"/apis/{api_version}", ("skipped", None)))
        raise StatusError(503, "ServiceUnavailable", f"{api_version}: {reason}.")

    def _add_missing(self) -> None:
        """The kinds of a dump, which comes without discovery documents."""
        offered = {
            (api_version.rpartition("/")[0], entry.kind)
            for api_version, entries in self._entries.items()
            for entry in entries or ()
        }
        was_discovered = self._entries["v1"] is not None
        if was_discovered and offered >= self._held.keys():
            return
        for api_version, entry in self._known_kinds():
            group = api_version.rpartition("/")[0]
            versions, _ = self._held.get((group, entry.kind), ([], None))
            if (group, entry.kind) in offered or (was_discovered and not versions):
                continue
            offered.add((group, entry.kind))
            for each in [f"{group}/{v}".lstrip("/") for v in versions] or [api_version]:
                self._entries[each] = [*(self._entries.get(each) or ()), entry]

    def _known_kinds(self) -> Iterator[tuple[str, _Entry]]:
        """Each with its likely version. Where a kind comes twice, the first knows more of it."""
        for kind, namespaced, short_names in BUILT_IN_KINDS:
            categories = ["all"] * any(name in IN_ALL for name in (*short_names, kind.plural))
            entry = _entry(kind.name, kind.plural, namespaced, [*short_names], categories)
            yield kind.api_version, entry
        yield "events.k8s.io/v1", _entry("Event", "events", True, ["ev"])
        for group, version, *names in self._database.fetch(_DEFINED):
            yield f"{group}/{version}", _entry(*names)
        for group, name in [*self._held, *self._database.fetch(_LISTED)]:
            kind = Kind(f"{group}/v1".lstrip("/"), name)
            _, namespaced = self._held.get((group, name), ([], True))
            yield kind.api_version, _entry(name, _METRICS.get(name, kind.plural), namespaced)


def _entry(
    kind: str,
    plural: str,
    namespaced: bool,
    short_names: list[str] | None = None,
    categories: list[str] | None = None,
) -> _Entry:
    verbs = ["get", "list", "watch"]
    return _Entry(plural, kind.lower(), namespaced, kind, verbs, short_names, categories)
