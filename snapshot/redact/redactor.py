"""The redactor of one capture."""

import copy
import re
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Protocol, Self

import msgspec
import polars as pl
from msgspec.structs import asdict, replace

from kubecoroner.snapshot.bundle.manifest import Capture, Cluster, Redaction
from kubecoroner.snapshot.redact import (
    documents,
    encoded,
    helm_releases,
    helm_values,
    secret_objects,
)
from kubecoroner.snapshot.redact.documents import Role, needs_parsing, slots_of
from kubecoroner.snapshot.redact.known_values import KnownValues
from kubecoroner.snapshot.redact.markers import Markers, Span, outside_markers
from kubecoroner.snapshot.redact.own_patterns import OwnPatterns
from kubecoroner.snapshot.redact.passages import Passages
from kubecoroner.snapshot.redact.patterns import PASTED_SECRET, PATTERNS
from kubecoroner.snapshot.redact.search import Found, Search

_LONGEST_SETTINGS = 1 << 16
_MANIFEST = "manifest"

Mark = Callable[[str, list[Span]], str]  # puts a marker in the place of each span


class Removals(Protocol):
    """A profile's removals, which may depend on where a text is from."""

    def by_path(self, table: str, rows: pl.DataFrame, mark: Mark) -> pl.DataFrame: ...

    def by_pattern(
        self, table: str, rows: pl.DataFrame, texts: pl.Series, mark: Mark
    ) -> pl.Series: ...

    def in_name(self, text: str, mark: Mark) -> str: ...


class Redactor:
    """Strips Secrets, and removes their values and whatever looks like a credential elsewhere."""

    def __init__(
        self,
        own: Sequence[re.Pattern[str]] = (),
        *,
        built_in: bool = True,
        removals: Removals | None = None,
    ) -> None:
        """Without the `built_in` patterns, only Secrets' values and the user's `own` go."""
        self.turn = threading.Lock()  # its siblings share it, as they do the known values
        self._built_in = built_in
        self._removals = removals
        patterns = PATTERNS if built_in else (PASTED_SECRET,)
        self._markers = Markers()
        self._own = OwnPatterns(own, self._markers)
        self._known = KnownValues()
        self._unread_values: list[str] = []
        self._search = Search(patterns, self._known)
        self._search_in_names = Search(patterns)
        self._passages = Passages(patterns)
        self._counts: dict[str, Counter[str]] = defaultdict(Counter)  # by place, then by reason

    def sibling(self) -> Self:
        """One for another capture: it shares the key and the known values, but counts its own."""
        sibling = copy.copy(self)
        sibling._counts = defaultdict(Counter)
        sibling._passages = Passages(self._search.patterns)
        return sibling

    @property
    def key_id(self) -> str:
        return self._markers.key_id

    @property
    def unmatched_patterns(self) -> list[str]:
        return self._own.unmatched

    @property
    def redactions(self) -> list[Redaction]:
        counts = (
            (why, place, n) for place, each in self._counts.items() for why, n in each.items()
        )
        return [Redaction(*each) for each in sorted(counts) if each[-1]]

    def secret(self, document: str) -> str:
        """Learn a Secret's values, and return it without them."""
        secret = msgspec.json.decode(document)
        self._learn_values(secret)
        if stored := secret_objects.stored_release(secret):
            secret_objects.annotate(secret, helm_releases.ANNOTATION, self._revision(stored))
        secret_objects.describe_certificates(secret)
        self._counts["Secret"]["Secret value"] += secret_objects.strip_values(secret, self._markers)
        return msgspec.json.encode(secret).decode()

    def capture(self, capture: Capture) -> Capture:
        """A redacted copy, which says what was removed from the capture now and earlier."""
        self._counts.pop(_MANIFEST, None)  # a capture may be closed twice
        options = {name: self._setting(value) for name, value in capture.options.items()}
        cluster = Cluster(**{k: self._setting(v) for k, v in asdict(capture.cluster).items()})
        node, why_partial = self._setting(capture.node), self.text(capture.partial)
        counts: Counter[tuple[str, str]] = Counter()
        for each in (*capture.redactions, *self.redactions):
            counts[each.reason, each.place] += each.count
        return replace(
            capture,
            node=node,
            cluster=cluster,
            partial=why_partial,
            options=options,
            redaction_key=capture.redaction_key or self.key_id,
            redactions=[Redaction(*key, count) for key, count in sorted(counts.items())],
            unredacted=not self._built_in,
        )

    def text(self, text: str | None) -> str | None:
        """Redact a sentence for the manifest."""
        return text and self._without_removals(self.texts(pl.Series([text]), _MANIFEST).item())

    def remove_by_path(self, rows: pl.DataFrame, place: str) -> pl.DataFrame:
        """Call it first: a marker may leave YAML that no longer parses."""
        return self._removals.by_path(place, rows, self._mark(place)) if self._removals else rows

    def remove_by_pattern(self, rows: pl.DataFrame, texts: pl.Series, place: str) -> pl.Series:
        """Call it last: it may remove the name by which a credential is recognised."""
        if not self._removals:
            return texts
        return self._removals.by_pattern(place, rows, texts, self._mark(place))

    def texts(self, texts: pl.Series, place: str) -> pl.Series:
        """Redact a column of plain text."""
        self._learn_parts()
        return self._without_own(self._replaced(texts, self._search.find(texts), place), place)

    def log_messages(self, lines: pl.DataFrame, place: str) -> pl.Series:
        """Redact the next rows of `logs`, in which a credential may span several."""
        self._learn_parts()
        found = self._search.find(lines["message"])
        for row, span in self._passages.find(lines.select("node", "stream", "message")):
            found.setdefault(row, []).append(span)
        return self._without_own(self._replaced(lines["message"], found, place), place)

    def names(self, names: pl.Series, place: str) -> pl.Series:
        """Redact a column that views join on, by the user's patterns alone."""
        if not self._own:
            return names
        distinct = names.drop_nulls().unique()
        return names.replace(distinct, self._without_own(distinct, place))

    def documents(self, texts: pl.Series, place: str) -> pl.Series:
        """Redact a column of JSON. Each document stays valid."""
        self._learn_parts()
        suspect = self._search.has_clue(texts) | self._known.may_be_in(texts)
        rows = (suspect | texts.str.contains(documents.CLUE)).arg_true()
        changed = self._changed_documents(texts.gather(rows).to_list(), place)
        return self._without_own(_with(texts, {rows[n]: new for n, new in changed.items()}), place)

    def helm_history(self, content: str, place: str) -> str:
        """Redact one of troubleshoot's lists of releases. It stays valid JSON."""
        stripped = helm_values.history_without_credentials(content, self._mark_helm_value)
        if stripped is None:
            return self._mark_helm_value(content)
        return self._without_own(pl.Series([self._in_document(stripped, place)]), place)[0] or ""

    def _in_document(self, text: str, place: str) -> str:
        self._learn_parts()
        return self._changed_documents([text], place).get(0, text)

    def _learn_values(self, secret: dict[str, Any]) -> list[bytes]:
        values = list(secret_objects.values_of(secret))
        for key, value in values:
            self._known.add(key, value)
            if len(value) <= _LONGEST_SETTINGS:
                self._unread_values.append(value.decode(errors="replace"))
        return [value for _, value in values]

    def _revision(self, stored: bytes) -> str:
        revision, rendered = helm_releases.read(stored)
        # An old revision's password is in no Secret of the cluster any more, but it is in these.
        values = (value for secret in rendered for value in self._learn_values(secret))
        in_secrets = {value.decode(errors="replace").strip() for value in values}
        if self._built_in:
            mark = self._mark_helm_value
            revision.values = helm_values.without_credentials(revision.values, mark, in_secrets)
        else:
            revision.values = revision.description = None
            revision.problem = revision.problem or "its values are kept only with full redaction"
        return msgspec.json.encode(revision).decode()

    def _mark_helm_value(self, value: str) -> str:
        self._counts["Helm release"]["named credential"] += 1
        return self._markers.of(value.encode())

    def _setting(self, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return [self._setting(each) for each in value]
        if not isinstance(value, str):
            return value
        return self._without_removals(self._own.remove(value, self._counts[_MANIFEST]))

    def _mark(self, place: str) -> Mark:
        return partial(self._markers.replace, counts=self._counts[place])

    def _without_removals(self, text: str) -> str:
        return self._removals.in_name(text, self._mark(_MANIFEST)) if self._removals else text

    def _changed_documents(self, texts: list[str], place: str) -> dict[int, str]:
        # In a list, so that even a document that is one string has a container.
        trees = [[msgspec.json.decode(text)] for text in texts]
        strings = [(index, *slot) for index, tree in enumerate(trees) for slot in slots_of(tree)]
        changed = set()
        # A last-applied annotation escapes the files in it, which are easier read unescaped.
        releases = [each for each in strings if _is_release(each[1], each[2])]
        if releases:  # only as documents: a pattern that took a quote would make them unreadable
            strings = [each for each in strings if not _is_release(each[1], each[2])]
        nested = releases + [each for each in strings if needs_parsing(str(each[1][each[2]]))]
        if nested:
            inner = [parent[key] for _, parent, key, _ in nested]
            for at, redacted in self._changed_documents(inner, place).items():
                index, parent, key, _ = nested[at]
                parent[key] = redacted
                changed.add(index)
        slots = defaultdict(list)
        for index, parent, key, role in strings:
            slots[str(parent[key]), role].append((index, parent, key))
        for (text, role), spans in self._find_in_strings(list(slots)).items():
            for index, parent, key in slots[text, role]:
                parent[key] = self._markers.replace(text, spans, self._counts[place])
                if parent[key] != text:
                    changed.add(index)
        return {index: msgspec.json.encode(trees[index][0]).decode() for index in changed}

    def _find_in_strings(
        self, strings: list[tuple[str, Role]]
    ) -> dict[tuple[str, Role], list[Span]]:
        found: dict[tuple[str, Role], list[Span]] = defaultdict(list)
        for search, of_names in ((self._search, False), (self._search_in_names, True)):
            some = [each for each in strings if (each[1] == "name") == of_names]
            for row, spans in search.find(pl.Series([t for t, _ in some], dtype=pl.String)).items():
                found[some[row]] += spans
        for text, role in strings:
            if role == "Secret value" or (self._built_in and role not in ("", "name")):
                found[text, role].append(Span(0, len(text), role))
        return found

    def _learn_parts(self) -> None:
        """A Secret may hold a whole file or URL, whose password also turns up alone."""
        if not self._unread_values:
            return
        values = list(dict.fromkeys(self._unread_values))
        self._unread_values.clear()
        for row, spans in Search(PATTERNS).find(pl.Series(values)).items():
            for span in outside_markers(values[row], spans):
                for part in secret_objects.readings(values[row][span.start : span.end]):
                    self._known.add("password", part.encode())

    def _replaced(self, texts: pl.Series, found: Found, place: str) -> pl.Series:
        counts, marked = self._counts[place], self._markers.replace
        return _with(texts, {row: marked(texts[row], found[row], counts) for row in found})

    def _without_own(self, texts: pl.Series, place: str) -> pl.Series:
        if not self._own:
            return texts
        counts, remove = self._counts[place], self._own.remove
        rows = zip(texts.to_list(), texts.str.contains(encoded.CLUE).to_list(), strict=True)
        redacted = [text and remove(text, counts, has_encoded) for text, has_encoded in rows]
        return pl.Series(texts.name, redacted, pl.String)


def _is_release(parent: Any, key: Any) -> bool:
    return bool(key == helm_releases.ANNOTATION) and helm_releases.is_description(parent[key])


def _with(texts: pl.Series, changes: dict[int, str]) -> pl.Series:
    if not changes:
        return texts
    rows = sorted(changes)
    return texts.clone().scatter(rows, [changes[row] for row in rows])
