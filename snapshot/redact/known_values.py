"""The values of Secrets, to be found wherever else they stand."""

import json
from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import quote, quote_plus

import msgspec
import polars as pl

from kubecoroner.snapshot.redact.markers import Span
from kubecoroner.snapshot.redact.secret_objects import spellings

_NEEDLE = 10  # polars builds its automaton anew for each batch, at a cost for each character


class KnownValues:
    """Searches for a short needle from each value, so that long values cost no more."""

    def __init__(self) -> None:
        self._by_needle: dict[str, dict[str, bytes]] = defaultdict(dict)  # -> spelling -> value
        self._needles_in_json: set[str] = set()

    def add(self, key: str, value: bytes) -> None:
        for plain in spellings(key, value):
            # Escaped too: log lines and last-applied annotations are often JSON themselves.
            forms = {plain, *_in_json(plain)}
            if "\n" not in plain:
                forms |= {quote(plain), quote(plain, safe=""), quote_plus(plain)}
            for spelling in forms:
                start = max(0, len(spelling) - _NEEDLE) // 2  # documents start and end alike
                needle = spelling[start : start + _NEEDLE]
                self._by_needle[needle].setdefault(spelling, value)
                self._needles_in_json |= _in_json(needle)

    def may_be_in(self, documents: pl.Series) -> pl.Series:
        needles = pl.lit(list(self._needles_in_json), pl.List(pl.String))
        return documents.str.contains_any(needles)

    def find(self, texts: pl.Series) -> Iterator[tuple[int, Span]]:
        if not self._by_needle or texts.is_empty():
            return
        found = texts.str.extract_many(list(self._by_needle), overlapping=True)
        rows = (found.list.len() > 0).arg_true()
        for row, text, needles in zip(
            rows, texts.gather(rows), found.gather(rows).to_list(), strict=True
        ):
            for needle in set(needles):
                for spelling, value in self._by_needle[needle].items():
                    end = 0
                    while (start := text.find(spelling, end)) >= 0:
                        end = start + len(spelling)
                        yield row, Span(start, end, "copy of a Secret value", value)


def _in_json(text: str) -> set[str]:
    """The text inside a JSON string, as most encoders write it, as Go's does and as Python's."""
    plain = msgspec.json.encode(text).decode()[1:-1]
    html_safe = plain.replace("&", r"\u0026").replace("<", r"\u003c").replace(">", r"\u003e")
    return {plain, html_safe, json.dumps(text)[1:-1]}
