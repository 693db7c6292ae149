"""The text that stands in for a removed value."""

import hmac
import re
import secrets
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

MARKER = r"\[redacted:[a-z0-9:B-]+\]"
_MARKER = re.compile(MARKER)


class Span(NamedTuple):
    """A part of a text that must go."""

    start: int
    end: int
    reason: str
    value: bytes | None = None  # what the marker stands for, if the text is only a spelling of it


class Markers:
    """Gives equal values equal markers, by a key that lives only as long as this object.

    Without the key nobody can test a guess against a marker. The key's id is part of each
    marker, so that markers from two captures are never mistaken for different values.
    """

    def __init__(self) -> None:
        self._key = secrets.token_bytes(32)
        self.key_id = secrets.token_hex(3)

    def of(self, value: bytes) -> str:
        digest = hmac.digest(self._key, value, "sha256").hex()[:10]
        return f"[redacted:{self.key_id}:{digest}:{len(value)}B]"

    def replace(self, text: str, spans: Iterable[Span], counts: Counter[str]) -> str:
        """Put a marker in the place of each span, and count those by reason."""
        parts: list[str] = []
        done = 0
        for span in outside_markers(text, spans):
            parts += text[done : span.start], self.of(span.value or _bytes_of(text, span))
            counts[span.reason] += 1
            done = span.end
        return "".join(parts) + text[done:]


def outside_markers(text: str, spans: Iterable[Span]) -> Iterator[Span]:
    """The spans in order, joined where they overlap, and without the markers that the text has."""
    earlier = _MARKER.finditer(text)
    marker = next(earlier, None)
    for span in _joined(spans):
        while marker and marker.start() < span.end:
            if marker.start() > span.start:
                yield Span(span.start, marker.start(), span.reason)
            if marker.end() > span.start:
                span = Span(marker.end(), span.end, span.reason)
            if marker.end() > span.end:
                break  # it may reach into the next span too
            marker = next(earlier, None)
        if span.start < span.end:
            yield span


def _joined(spans: Iterable[Span]) -> list[Span]:
    """Of equal spans, the first counts."""
    joined: list[Span] = []
    for span in sorted(spans, key=lambda each: (each.start, -each.end)):
        if not joined or span.start >= joined[-1].end:
            joined.append(span)
        elif span.end > joined[-1].end:
            joined[-1] = Span(joined[-1].start, span.end, joined[-1].reason)
    return joined


def _bytes_of(text: str, span: Span) -> bytes:
    return text[span.start : span.end].encode(errors="replace")
