"""Finds the credentials in a column of text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import polars as pl

from kubecoroner.snapshot.redact import encoded
from kubecoroner.snapshot.redact.known_values import KnownValues
from kubecoroner.snapshot.redact.markers import Span, outside_markers
from kubecoroner.snapshot.redact.patterns import Pattern

Found = dict[int, list[Span]]  # by row

_DEEPEST_ENCODING = 3


class Search:
    """One pass over the column finds the rows with any clue. Only those meet the patterns."""

    def __init__(self, patterns: Sequence[Pattern], known: KnownValues | None = None) -> None:
        self.patterns = patterns
        self._known = known
        self._any_clue = "|".join(pattern.clue for pattern in patterns)

    def has_clue(self, texts: pl.Series) -> pl.Series:
        # Joined to the rest, base64's clue would outgrow the cache of the regex engine's states.
        return texts.str.contains(self._any_clue) | texts.str.contains(encoded.CLUE)

    def find(self, texts: pl.Series, depth: int = 0) -> Found:
        found: Found = defaultdict(list)
        for row, span in self._known.find(texts) if self._known else ():
            found[row].append(span)
        rows = self.has_clue(texts).arg_true()
        if rows.is_empty():
            return found
        suspects = texts.gather(rows)
        for pattern in self.patterns:
            for row, text in _having(pattern.clue, rows, suspects):
                if spans := list(pattern.find(text)):
                    found[row] += spans
        if depth < _DEEPEST_ENCODING:
            for row, span in self._find_encoded(rows, suspects, depth):
                found[row].append(span)
        return found

    def _find_encoded(
        self, rows: pl.Series, texts: pl.Series, depth: int
    ) -> Iterator[tuple[int, Span]]:
        """An encoded run goes whole if there is a credential in it."""
        places = defaultdict(list)
        for row, text in _having(encoded.CLUE, rows, texts):
            for start, end, decoded in encoded.find_encoded(text):
                places[decoded].append((row, Span(start, end, "encoded credential")))
        documents = list(places)
        for index, spans in self.find(pl.Series(documents, dtype=pl.String), depth + 1).items():
            if any(outside_markers(documents[index], spans)):
                yield from places[documents[index]]


def _having(clue: str, rows: pl.Series, texts: pl.Series) -> Iterator[tuple[int, str]]:
    has_clue = texts.str.contains(clue)
    return zip(rows.filter(has_clue).to_list(), texts.filter(has_clue).to_list(), strict=True)
