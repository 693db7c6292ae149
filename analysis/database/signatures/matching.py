"""Finds the most specific signature for a message."""

import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from msgspec import Struct

from kubecoroner.analysis.database.signatures.files import (
    FIELD,
    OPTIONAL,
    Signature,
    built_in_signatures,
)
from kubecoroner.analysis.database.signatures.patterns import Pattern, words_of

_LONGEST_LINE = 3000
_MOST_LINES = 12
_LONGEST_FIELD = 200
_INDENTS = (" ", "\\t")
# Each outweighs any length of fixed text.
_NOT_GENERAL, _IN_CONTEXT = 10_000, 1_000
_MARKER = re.compile(r"\[redacted:[\w:-]+\]")
_WORD_FOR_MARKER = re.compile("_marker_x*_")

_Test = Callable[[Pattern, str], dict[str, str] | None]


class Match(Struct):
    """What SQL sees in the column `known`."""

    signature: str
    kind: str
    rule: str | None
    meaning: str
    fix: str | None
    commands: list[str]
    severity: str | None
    explains: list[str]
    general: bool
    temporary: bool
    fields: dict[str, str]
    specificity: int


MATCH_COLUMNS = {
    **dict.fromkeys(("signature", "kind", "rule", "meaning", "fix", "severity"), "VARCHAR"),
    **dict.fromkeys(("commands", "explains"), ("VARCHAR",)),
    **dict.fromkeys(("general", "temporary"), "BOOLEAN"),
    "fields": "MAP(VARCHAR, VARCHAR)",
    "specificity": "INTEGER",
}


class _Hit(NamedTuple):
    signature: Signature
    line: int
    specificity: int
    fields: dict[str, str]


class Matcher:
    def __init__(self, signatures: Iterable[Signature]) -> None:
        self.signatures = {each.id: each for each in signatures}  # a later one replaces its id
        self.patterns = [(p, each) for each in self.signatures.values() for p in each.patterns]
        uses = Counter(word for pattern, _ in self.patterns for word in pattern.words)
        # A line is tried only against the patterns whose rarest word it has.
        self._by_word: dict[str, list[tuple[Pattern, Signature]]] = defaultdict(list)
        for pattern, signature in self.patterns:
            rarest = min(pattern.words, key=lambda word: (uses[word], -len(word)), default="")
            self._by_word[rarest].append((pattern, signature))
        self._contexts = cache(lambda id: self.signatures[id].context_patterns)

    def match(self, text: str, program: str | None = None) -> Match | None:
        """Of several lines, the first that has a specific match wins, so put causes first."""
        lines, markers = _with_words_for_markers(_lines(text))
        hits = sorted(
            self._hits(lines, program, Pattern.match),
            key=lambda hit: (hit.signature.general, hit.line, -hit.specificity, hit.signature.id),
        )
        if not hits:
            return None
        whole = {name: _with_markers(text, markers) for name, text in _merged_fields(hits).items()}
        fields = {name: value[:_LONGEST_FIELD] for name, value in whole.items()}
        best = hits[0].signature
        return Match(
            signature=best.id,
            kind=best.kind,
            rule=best.rule,
            meaning=_filled(best.meaning, fields),
            fix=best.fix and _filled(best.fix, fields),
            commands=[line for each in best.commands if (line := _command(each, whole))],
            severity=best.severity,
            explains=best.explains,
            general=best.general,
            temporary=best.temporary,
            fields=fields,
            specificity=hits[0].specificity,
        )

    def may_match(self, text: str) -> bool:
        """Whether a text that has 0 for each of its numbers can match, with any in their place."""
        lines, _ = _with_words_for_markers(_lines(text))
        return any(self._hits(lines, None, Pattern.match_with_zeros))

    def _hits(self, lines: list[str], program: str | None, match: _Test) -> Iterator[_Hit]:
        for number, line in enumerate(lines):
            words = words_of(line)
            for word in sorted((words | {""}) & self._by_word.keys()):
                for pattern, signature in self._by_word[word]:
                    if not pattern.words <= words or (fields := match(pattern, line)) is None:
                        continue
                    if (weight := self._weight(signature, lines, program, match)) is not None:
                        yield _Hit(signature, number, weight + len(pattern.fixed_text), fields)

    def _weight(
        self, signature: Signature, lines: list[str], program: str | None, match: _Test
    ) -> int | None:
        """None if the signature is for another program or context."""
        by_program = bool(signature.program and program)
        if by_program and not re.search(signature.program or "", program or "", re.IGNORECASE):
            return None
        contexts = self._contexts(signature.id)
        if contexts and all(match(each, line) is None for each in contexts for line in lines):
            return None
        return _NOT_GENERAL * (not signature.general) + _IN_CONTEXT * bool(contexts)


@cache
def built_in_matcher() -> Matcher:
    return Matcher(built_in_signatures())


def quote(word: str) -> str:
    """As one word for a shell, which cannot pass for an option."""
    return shlex.quote(f"./{word}" if word.startswith("-") else word)


def _lines(text: str) -> list[str]:
    lines = chain.from_iterable(map(_with_embedded_lines, text.split("\n", _MOST_LINES)))
    return [line[:_LONGEST_LINE] for line in islice(lines, _MOST_LINES)]


def _with_words_for_markers(lines: list[str]) -> tuple[list[str], dict[str, str]]:
    """As a plain word, a redaction marker can be a host or part of a name, and holds no port."""
    markers: dict[str, str] = {}

    def word_for(marker: re.Match[str]) -> str:
        markers[word := f"_marker_{'x' * len(markers)}_"] = marker[0]
        return word

    return [_MARKER.sub(word_for, line) for line in lines], markers


def _with_markers(text: str, markers: dict[str, str]) -> str:
    return _WORD_FOR_MARKER.sub(lambda word: markers.get(word[0], word[0]), text)


def _with_embedded_lines(line: str) -> list[str]:
    """A JSON log holds a whole stack trace in one line. Its deepest cause comes first."""
    if not line.startswith("{"):
        return [line]
    embedded = [each for each in line.split("\\n")[1:] if each and not each.startswith(_INDENTS)]
    causes = [each for each in embedded if each.startswith("Caused by: ")]
    return list(dict.fromkeys([*reversed(causes), line, *embedded]))


def _merged_fields(hits: list[_Hit]) -> dict[str, str]:
    """A wrapper often names the host that its cause does not. A port stays with its host."""
    fields: dict[str, str] = {}
    for hit in hits:
        host = hit.fields.get("host")
        other_host = host and host != fields.get("host", host)
        fields = {k: v for k, v in hit.fields.items() if not (other_host and k == "port")} | fields
    return fields


def _command(template: str, fields: dict[str, str]) -> str | None:
    """None if a field is missing, is too long to show, or could not stay one word."""
    values = [fields.get(name, "") for name in FIELD.findall(template)]
    if not all(0 < len(value) <= _LONGEST_FIELD for value in values):
        return None
    # Inside the template's own quotes, ours would end those or count as text.
    if set(template) & set("'\"`") and any(shlex.quote(value) != value for value in values):
        return None
    return FIELD.sub(lambda name: quote(fields[name[1]]), template)


def _has_all(template: str, fields: dict[str, str]) -> bool:
    return fields.keys() >= set(FIELD.findall(template))


def _filled(template: str, fields: dict[str, str]) -> str:
    """`[a part in brackets]` is left out if the message did not name its {field}."""
    chosen = OPTIONAL.sub(lambda part: part[1] if _has_all(part[1], fields) else "", template)
    return FIELD.sub(lambda name: fields[name[1]], chosen)
