"""Objects chosen as kubectl chooses them, and the reason when there are none."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

import msgspec

from kubecoroner.analysis.browse.kind_names import ResourceKind
from kubecoroner.analysis.browse.label_selector import selects
from kubecoroner.analysis.database.connection import Database
from kubecoroner.analysis.database.result import Result
from kubecoroner.analysis.database.sql_text import literal
from kubecoroner.wording import first_few

Document = dict[str, Any]


@dataclass(frozen=True)
class Listing:
    database: Database
    kind: ResourceKind
    namespace: str | None  # None for every namespace
    names: tuple[str, ...] = ()
    selector: str | None = None

    def documents(self) -> Iterator[Document]:
        cursor = self.database.execute(f"SELECT json {self._rows} ORDER BY namespace, name")
        return (msgspec.json.decode(text) for (text,) in Result.of(cursor).rows)

    def namespaces(self) -> list[str]:
        query = f"SELECT DISTINCT namespace {self._rows} ORDER BY namespace"
        return [namespace for (namespace,) in self.database.execute(query).fetchall()]

    def missing_names(self) -> list[str]:
        if not self.names:
            return []
        found = {name for (name,) in self.database.execute(f"SELECT name {self._rows}").fetchall()}
        return [name for name in self.names if name not in found]

    def gap(self) -> str | None:
        """Why the cluster may have had more of them than the bundle has."""
        group, kind = literal(self.kind.api_group), literal(self.kind.kind)
        namespace = "NULL" if self._scope is None else literal(self._scope)
        whole = self.database.has_rows(f"SELECT 1 WHERE collected({group}, {kind}, {namespace})")
        if whole and (self._scope or not self.kind.namespaced):
            return None
        if not whole and not self._scope and self._is_whole_in_each_namespace():
            return None
        attempt = self.database.execute(f"""
            SELECT status, detail, namespace
            FROM coverage
            WHERE source = 'objects' AND status != 'complete'
                AND coalesce(api_group = {group}, true) AND coalesce(kind = {kind}, true)
                AND coalesce(namespace = {namespace}, true)
                AND (NOT {whole} OR (kind IS NULL AND namespace IS NOT NULL))
            ORDER BY kind NULLS LAST, namespace NULLS FIRST
        """).fetchone()
        if attempt is None:
            some = self.database.has_rows(f"SELECT 1 FROM objects WHERE {self.kind.condition}")
            return None if whole else "not collected in full" if some else "not collected"
        status, detail, within = attempt
        return describe_gap(status, detail, f" in {within}" if within and not self._scope else "")

    def not_found_message(self) -> str:
        """What to say when nothing matches."""
        what = " ".join([str(self.kind), *self.names])
        what += f" with {self.selector}" if self.selector else ""
        what += f" in namespace {self._scope}" if self._scope else ""
        gap = self.gap()
        text = f"The bundle has no {what}: {gap}." if gap else f"There was no {what}."
        return text + where_else(replace(self, namespace=None).namespaces())

    def definition(self, version: str) -> Document:
        """What a custom resource's definition says of one version, such as its columns."""
        if "." not in self.kind.api_group:
            return {}
        found = self.database.execute(f"""
            SELECT json ->> '$.spec'
            FROM objects
            WHERE kind = 'CustomResourceDefinition'
                AND (json ->> '$.spec.group') = {literal(self.kind.api_group)}
                AND (json ->> '$.spec.names.kind') = {literal(self.kind.kind)}
        """).fetchone()
        spec = msgspec.json.decode(found[0]) if found else {}
        served = [each for each in spec.get("versions") or [] if each.get("name") == version]
        # apiextensions.k8s.io/v1beta1 had the columns once, for all versions.
        return {key: value for each in [spec, *served] for key, value in each.items() if value}

    def _is_whole_in_each_namespace(self) -> bool:
        """Many dumps have a list for each namespace, and none for the cluster."""
        group, kind = literal(self.kind.api_group), literal(self.kind.kind)
        return self.kind.namespaced and self.database.has_rows(f"""
            SELECT 1 FROM objects
            WHERE api_group = '' AND kind = 'Namespace' AND collected('', 'Namespace', NULL)
            HAVING bool_and(collected({group}, {kind}, name))
        """)

    @property
    def _scope(self) -> str | None:
        return self.namespace if self.kind.namespaced else None

    @property
    def _rows(self) -> str:
        conditions = [self.kind.condition, selects(self.selector)]
        if self._scope is not None:
            conditions.append(f"namespace = {literal(self._scope)}")
        if self.names:
            conditions.append(f"name IN ({', '.join(map(literal, self.names))})")
        return f"FROM objects WHERE {' AND '.join(conditions)}"


def describe_gap(status: str, detail: str | None, place: str = "") -> str:
    words = {"truncated": "truncated", "forbidden": "forbidden (no permission to read)"}
    return words.get(status, "not collected") + place + (f" ({detail})" if detail else "")


def where_else(namespaces: list[str]) -> str:
    """A sentence to append, or nothing."""
    return f" Found in: {first_few(namespaces, 8)}. Use -n or -A." if namespaces else ""


def capture_time(database: Database) -> datetime:
    [(taken,)] = database.execute("SELECT captured_at()").fetchall()
    return msgspec.convert(taken, datetime)
