"""Finds the kind that a word means, as kubectl does, with or without discovery documents."""

import re

from msgspec import Struct

from kubecoroner.analysis.database.connection import Database
from kubecoroner.analysis.database.sql_text import literal
from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.kinds import BUILT_IN_KINDS
from kubecoroner.wording import did_you_mean


class ResourceKind(Struct, frozen=True):
    api_group: str
    kind: str
    namespaced: bool = True
    names: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.kind.lower()}.{self.api_group}".rstrip(".")

    @property
    def words(self) -> set[str]:
        singular = self.kind.lower()
        plurals = (f"{singular}s", f"{singular}es", f"{singular.removesuffix('y')}ies")
        return {singular, *plurals, *self.names}

    @property
    def condition(self) -> str:
        """SQL that is true of the rows of this kind."""
        return f"api_group = {literal(self.api_group)} AND kind = {literal(self.kind)}"

    def ref(self, namespace: str, name: str) -> str:
        """SQL for a reference to one of its objects."""
        parts = (self.api_group, self.kind, namespace if self.namespaced else "", name)
        return f"object_ref({', '.join(map(literal, parts))})"


_BUILT_IN = [
    ResourceKind(kind.group, kind.name, namespaced, short_names)
    for kind, namespaced, short_names in BUILT_IN_KINDS
]
IN_ALL = ("po", "rc", "svc", "ds", "deploy", "rs", "sts", "hpa", "cj", "jobs")


class KindNames:
    def __init__(self, database: Database) -> None:
        met = database.rows("SELECT * FROM _kinds ORDER BY api_group, kind", ResourceKind)
        self._met = {(each.api_group, each.kind) for each in met}
        self._kinds = [*_BUILT_IN, *met]

    def one(self, text: str) -> ResourceKind:
        """`deploy`, `Deployment`, `deployments.apps` or `deployments.v1.apps`."""
        word, _, qualifier = text.lower().partition(".")
        group = re.sub(r"^v\d\w*(\.|$)", "", qualifier)
        matches = [
            kind
            for kind in self._kinds
            if word in kind.words
            and (not qualifier or f"{kind.api_group}.".startswith(f"{group}."))
        ]
        if not matches:
            hint = did_you_mean(word, [kind.kind.lower() for kind in self._kinds])
            raise KubecoronerError(f"The bundle has no kind {text!r}.{hint}")
        return next((k for k in matches if (k.api_group, k.kind) in self._met), matches[0])

    def many(self, text: str) -> list[ResourceKind]:
        """A list with commas, in which `all` stands for the workloads and their Services."""
        words = (w for word in text.split(",") for w in (IN_ALL if word == "all" else [word]))
        return list({str(kind): kind for kind in map(self.one, words)}.values())

    def and_name(self, text: str) -> tuple[ResourceKind, str]:
        word, _, name = text.partition("/")
        if not word or not name:
            raise KubecoronerError(f"{text!r} is not KIND/NAME, such as deploy/web.")
        return self.one(word), name
