"""The redactor of one capture."""

import copy
import json
import re
from collections import Counter
from functools import partial
from itertools import takewhile
from typing import Any, Self

import msgspec
import polars as pl

from kubecoroner.snapshot.bundle.manifest import Redaction
from kubecoroner.snapshot.redact import secret_objects
from kubecoroner.snapshot.redact.markers import Markers
from kubecoroner.snapshot.redact.patterns import (
    NAME,
    PATTERNS,
    Pattern,
    is_harmless,
    is_named_credential,
)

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

# A string that ends in a credential's name, and is a key to a string, a flag, or a variable's name.
_NAME_IN_JSON = rf'(?i){NAME}"(?:: ?"|, ?"[^"]*"[,\]]|, ?"value"| ?\}})'
_KEY_LINE = re.compile(r"(?:^|\s)[A-Za-z0-9+/]{4,}={0,2}\s*$")
_LONGEST_KEY_LINES = 200


class Redactor:
    """Strips Secrets, and removes their values and whatever looks like a credential elsewhere."""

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
        """Redact a column of plain text, in which a private key may span several rows."""
        texts = self._without_key_lines(self._without_known_values(texts, place), place)
        for pattern in PATTERNS:
            if not (hits := _matching(texts, pattern)).is_empty():
                replace = partial(self._marked, pattern, place)
                redacted = [pattern.compiled.sub(replace, text) for text in texts.gather(hits)]
                texts = texts.clone().scatter(hits, redacted)
        return texts

    def documents(self, documents: pl.Series, place: str) -> pl.Series:
        """Redact a column of JSON. Only strings change, so each document stays valid."""
        needles = [needle for spelling in self._known for needle in _in_json(spelling)]
        suspect = documents.str.contains(_NAME_IN_JSON)
        if needles:
            suspect |= documents.str.contains_any(needles)
        found = (_matching(documents, pattern) for pattern in PATTERNS)
        hits = pl.concat([suspect.arg_true(), *found]).unique()
        if hits.is_empty():
            return documents
        trees = [msgspec.json.decode(document) for document in documents.gather(hits)]
        slots = [slot for tree in trees for slot in _string_slots(tree)]
        strings = pl.Series([parent[key] for parent, key in slots], dtype=pl.String)
        for (parent, key), text in zip(slots, self.texts(strings, place), strict=True):
            if is_named_credential(_name_of(parent, key), text):
                self._counts["named credential", place] += 1
                text = self._markers.of(parent[key].encode())
            parent[key] = text
        return documents.clone().scatter(hits, [msgspec.json.encode(t).decode() for t in trees])

    def _without_known_values(self, texts: pl.Series, place: str) -> pl.Series:
        spellings = self._spellings()
        if not spellings or (hits := texts.str.contains_any(spellings).arg_true()).is_empty():
            return texts
        self._counts["copy of a Secret value", place] += len(hits)
        markers = [self._known[spelling] for spelling in spellings]
        redacted = texts.gather(hits).str.replace_many(spellings, markers, leftmost=True)
        return texts.clone().scatter(hits, redacted)

    def _without_key_lines(self, texts: pl.Series, place: str) -> pl.Series:
        """Replace the run of base64 rows that follows each opening line of a private key."""
        for opening in texts.str.contains(r"BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----\s*$").arg_true():
            following = texts.slice(opening + 1, _LONGEST_KEY_LINES)
            body = list(takewhile(lambda row: row and _KEY_LINE.search(row), following))
            if body:
                self._counts["private key", place] += 1
                rows = list(range(opening + 1, opening + 1 + len(body)))
                texts = texts.clone().scatter(rows, [self._markers.of(x.encode()) for x in body])
        return texts

    def _marked(self, pattern: Pattern, place: str, found: re.Match[str]) -> str:
        name, value = found.groupdict().get("name"), found["value"]
        if value.lstrip().startswith("[redacted") or (name and is_harmless(name, value)):
            return found[0]
        self._counts[pattern.reason, place] += 1
        start, end = (position - found.start() for position in found.span("value"))
        return found[0][:start] + self._markers.of(value.encode()) + found[0][end:]

    def _spellings(self) -> list[str]:
        # Longest first: one value may contain another.
        return sorted(self._known, key=len, reverse=True)


def _matching(texts: pl.Series, pattern: Pattern) -> pl.Series:
    """The rows in which a pattern matches. The clues spare most rows the slower search."""
    rows = texts.str.contains_any(list(pattern.clues), ascii_case_insensitive=True).arg_true()
    return rows.filter(texts.gather(rows).str.contains(pattern.expression))


def _name_of(parent: Any, key: str | int) -> str:
    """What a string is called: by its key, the `name` beside a `value`, or the flag before it."""
    if isinstance(key, int):
        before = parent[key - 1] if key else None
        is_flag = isinstance(before, str) and re.fullmatch(r"--?[\w-]+", before)
        return str(before) if is_flag and not parent[key].startswith("-") else ""
    return str(parent.get("name", "")) if key == "value" else key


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
