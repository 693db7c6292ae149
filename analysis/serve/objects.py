"""Answers get, list and watch."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import chain

import msgspec

from kubecoroner.analysis.browse.columns import columns_of
from kubecoroner.analysis.browse.kind_names import ResourceKind
from kubecoroner.analysis.browse.label_selector import selects
from kubecoroner.analysis.browse.listing import Document
from kubecoroner.analysis.browse.object_fields import Fields
from kubecoroner.analysis.database.sql_text import literal
from kubecoroner.analysis.serve.discovery import Resource
from kubecoroner.analysis.serve.field_selector import selects_fields
from kubecoroner.analysis.serve.forms import RESOURCE_VERSION, AsObjects, AsTable
from kubecoroner.analysis.serve.messages import Answer, Request, StatusError, not_collected
from kubecoroner.analysis.serve.store import PARTIAL, Row, Store


@dataclass(frozen=True)
class Objects:
    """The objects that one request asks for."""

    store: Store
    now: datetime
    request: Request
    resource: Resource
    namespace: str | None = None
    name: str | None = None

    def get(self) -> Answer:
        text = self.text()
        return Answer([self._form.one(text)], warnings=[self._from_text] * (PARTIAL in text))

    def fields(self) -> Fields:
        """Of the one that is named, as clients see it."""
        return Fields(msgspec.json.decode(AsObjects(self.resource).one(self.text())), self.now)

    def text(self) -> str:
        """The JSON of the one that is named."""
        for rows in self._pages():
            return rows[0][1]
        message = f'{self.resource} "{self.name}" not found'
        raise StatusError(404, "NotFound", message, name=self.name or "", kind=self.resource.plural)

    def listing(self) -> Answer:
        limit = self.request.number("limit") or None
        # One more than was asked for shows where the next page starts.
        pages = self._pages(self.request.number("continue") or 0, limit and limit + 1)
        beyond: list[Row] = []

        def texts() -> Iterator[list[str]]:
            left = limit
            for rows in pages:
                shown = rows[:left]
                beyond.extend(rows[len(shown) :])
                left = left and left - len(shown)
                if shown:
                    yield [text for _, text in shown]

        body = self._form.many(texts(), lambda: str(beyond[0][0]) if beyond else "")
        return Answer(body, warnings=self._warnings)

    def watch(self) -> Answer:
        """A client that gives a version has listed already."""
        wants_bookmark = self.request.flag("sendInitialEvents")
        pages = self._pages()
        if self.request.query.get("resourceVersion", "0") not in ("", "0") and not wants_bookmark:
            pages = iter(())
        added = (
            b"".join(_event("ADDED", self._form.one(text)) for _, text in rows) for rows in pages
        )
        body = chain(added, [self._bookmark()] * wants_bookmark)
        return Answer(body, warnings=self._warnings, stays_open=self.request.timeout)

    def _pages(self, start: int = 0, limit: int | None = None) -> Iterator[list[Row]]:
        """Raises at once if there is none, and the cluster may have had some."""
        pages = self.store.pages(self._kind, self._condition(), start, limit)
        if first := next(pages, None):
            return chain([first], pages)
        query = self.request.query
        is_chosen = query.get("labelSelector") or query.get("fieldSelector")
        if gap := self._gap:
            what = f' "{self.name}"' if self.name else " that match" if is_chosen else ""
            raise not_collected(f"The bundle has no {self.resource}{what}{self._place}: {gap}.")
        if is_chosen and self.store.has_partial(self._kind, self.namespace):
            raise not_collected(f"Nothing is known to match. {self._from_text}")
        return pages

    def _condition(self) -> str:
        query = self.request.query
        declared = Fields(self._definition, self.now).all("selectableFields[*].jsonPath")
        fields = [str(path).lstrip(".") for path in declared]
        exact = {"namespace": self.namespace, "name": self.name}
        return " AND ".join(
            [
                *(f"{column} = {literal(value)}" for column, value in exact.items() if value),
                selects(query.get("labelSelector")),
                selects_fields(query.get("fieldSelector", ""), self._kind, fields),
            ]
        )

    @cached_property
    def _form(self) -> AsObjects:
        if "as=Table" not in self.request.headers.get("Accept", ""):
            return AsObjects(self.resource)
        columns = columns_of(str(self._kind), self._definition)
        whole = self.request.query.get("includeObject") == "Object"
        return AsTable(self.resource, columns, self.now, whole_objects=whole)

    @property
    def _kind(self) -> ResourceKind:
        """Both groups of events hold the same ones, and a bundle has them once."""
        is_event = str(self.resource.kind) == "event.events.k8s.io"
        return ResourceKind("", "Event") if is_event else self.resource.kind

    @property
    def _definition(self) -> Document:
        return self.store.definition(self._kind, self.resource.version)

    @property
    def _gap(self) -> str | None:
        return self.store.gap(self._kind, self.namespace)

    @property
    def _warnings(self) -> list[str]:
        missing = f"Some {self.resource}{self._place} may be missing: {self._gap}."
        is_partial = self.store.has_partial(self._kind, self.namespace)
        return [missing] * bool(self._gap) + [self._from_text] * is_partial

    @property
    def _from_text(self) -> str:
        return f"Some {self.resource} were read from text. Fields that it left out look empty."

    @property
    def _place(self) -> str:
        return f" in namespace {self.namespace}" if self.namespace else ""

    def _bookmark(self) -> bytes:
        ended = {"k8s.io/initial-events-end": "true"}
        mark = {
            "kind": self.resource.kind.kind,
            "apiVersion": self.resource.api_version,
            "metadata": {"resourceVersion": RESOURCE_VERSION, "annotations": ended},
        }
        return _event("BOOKMARK", msgspec.json.encode(mark))


def _event(type: str, item: bytes) -> bytes:
    return b'{"type":"%b","object":%b}\n' % (type.encode(), item)
