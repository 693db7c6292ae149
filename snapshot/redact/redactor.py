"""The redactor of one capture."""

import copy
import json
from collections import Counter
from typing import Any, Self

import msgspec
import polars as pl

from kubecoroner.snapshot.bundle.manifest import Redaction
from kubecoroner.snapshot.redact import secret_objects
from kubecoroner.snapshot.redact.markers import Markers

# A chart's default password is often its own name. Replacing that here would cut the links between
# objects, and hide nothing: every user of the cluster can read its names and labels.
_IDENTITY_FIELDS = frozenset(
    {
        "name",
        "generateName",
        "namespace",
        "uid",
        "labels",
        "matchLabels",
        "nodeSelector",
        "selector",
        "serviceAccount",
        "serviceAccountName",
        "serviceName",
        "secretName",
        "claimName",
        "nodeName",
        "image",
    }
)


class Redactor:
    """Strips Secrets, remembers their values in memory, and removes those from other text."""

    def __init__(self) -> None:
        self._markers = Markers()
        self._known: dict[str, str] = {}  # a spelling of a Secret's value -> the value's marker
        self._counts: Counter[tuple[str, str]] = Counter()

    def sibling(self) -> Self:
        """One for another capture: it shares the key and the known values, but counts its own."""
        sibling = copy.copy(self)
        sibling._counts = Counter()
        return sibling

    @property
    def key_id(self) -> str:
        return self._markers.key_id

    @property
    def redactions(self) -> list[Redaction]:
        return [Redaction(*key, count) for key, count in sorted(self._counts.items()) if count]

    def secret(self, document: str) -> str:
        """Learn a Secret's values, and return it without them."""
        secret = msgspec.json.decode(document)
        for key, value in secret_objects.values_of(secret):
            for spelling in secret_objects.spellings(key, value):
                # Escaped too: log lines and last-applied annotations are often JSON themselves.
                forms = {spelling, *_in_json(spelling)}
                self._known |= dict.fromkeys(forms, self._markers.of(value))
        self._counts["Secret value", "Secret"] += secret_objects.strip_values(secret, self._markers)
        return msgspec.json.encode(secret).decode()

    def texts(self, texts: pl.Series, place: str) -> pl.Series:
        """Redact a column of plain text."""
        if not self._known:
            return texts
        spellings = self._spellings()
        hits = texts.str.contains_any(spellings).arg_true()
        if hits.is_empty():
            return texts
        self._counts["copy of a Secret value", place] += len(hits)
        markers = [self._known[spelling] for spelling in spellings]
        redacted = texts.gather(hits).str.replace_many(spellings, markers, leftmost=True)
        return texts.clone().scatter(hits, redacted)

    def documents(self, documents: pl.Series, place: str) -> pl.Series:
        """Redact a column of JSON. Only strings change, so each document stays valid."""
        if not self._known:
            return documents
        needles = [needle for spelling in self._known for needle in _in_json(spelling)]
        hits = documents.str.contains_any(needles).arg_true()
        if hits.is_empty():
            return documents
        trees = [msgspec.json.decode(document) for document in documents.gather(hits)]
        slots = [slot for tree in trees for slot in _string_slots(tree)]
        strings = pl.Series([parent[key] for parent, key in slots], dtype=pl.String)
        for (parent, key), text in zip(slots, self.texts(strings, place), strict=True):
            parent[key] = text
        return documents.clone().scatter(hits, [msgspec.json.encode(t).decode() for t in trees])

    def _spellings(self) -> list[str]:
        # Longest first: one value may contain another.
        return sorted(self._known, key=len, reverse=True)


def _in_json(text: str) -> set[str]:
    """The text inside a JSON string, as most encoders write it, as Go's does and as Python's."""
    plain = msgspec.json.encode(text).decode()[1:-1]
    html_safe = plain.replace("&", r"\u0026").replace("<", r"\u003c").replace(">", r"\u003e")
    return {plain, html_safe, json.dumps(text)[1:-1]}


def _string_slots(tree: Any) -> list[tuple[Any, Any]]:
    """The container and the key or index of each string that does not name or select objects."""
    slots, pending = [], [tree]
    while pending:
        parent = pending.pop()
        if isinstance(parent, dict | list):
            for key in parent if isinstance(parent, dict) else range(len(parent)):
                if key in _IDENTITY_FIELDS:
                    continue
                if isinstance(parent[key], str):
                    slots.append((parent, key))
                else:
                    pending.append(parent[key])
    return slots
