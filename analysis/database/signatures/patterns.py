"""The patterns of signatures: the message's own words, with gaps where it varies.

`{name}` takes one word, `{name...}` any text, `*` skips any text, and `{this|that}` is either.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import product

# Both Python and DuckDB read this one.
NUMBER = r"\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b|\b[0-9a-f]{12,}\b|[0-9]+"

_CHOICE = re.compile(r"\{((?:[^{}|]|\{[\w.]+\})*(?:\|(?:[^{}|]|\{[\w.]+\})*)+)\}")
_GAP = re.compile(r"(\*|\{[a-z_]+(?:\.\.\.)?\})")
_LETTERS = re.compile("[a-z]+")

# In ASCII, because Chinese puts no space between a host and the words around it.
_HOST = r"(?a:(?<![\w.-])\[?(?P<host>(?<=\[)[0-9a-f:.]+(?=\])|[\w.-]*\w)\]?\.?)"
_PORT = r"(?P<port>\d{1,5})(?!\d)"
_SHAPES = {
    "host": _HOST,
    "port": _PORT,
    "address": rf"(?:[a-z][\w+]{{0,20}}:///?)?{_HOST}(?::{_PORT})?",
}
_WIDE_PUNCTUATION = "\u2018\u2019\u201c\u201d\u3001\u3002\u3010\u3011\uff08\uff09\uff0c\uff1a\uff1b"
_IN_WORD = rf"""[^\s"'`,;()\[\]\\{_WIDE_PUNCTUATION}]"""
_WORD = rf"{_IN_WORD}{{0,300}}{_IN_WORD}(?<![.:])"
# Programs quote in many ways, and each layer of logging adds backslashes.
_QUOTE = r"""\\*["'`\u2018\u2019\u201c\u201d]"""


def words_of(text: str) -> set[str]:
    return set(_LETTERS.findall(text.lower()))


@dataclass(frozen=True)
class Pattern:
    """One wording. It matches whole words, in any case of letters, anywhere in a line."""

    text: str

    @cached_property
    def _pieces(self) -> list[str]:
        """Fixed text and gaps in turn."""
        return _GAP.split(self.text)

    @cached_property
    def fixed_text(self) -> str:
        return " ".join(self._pieces[::2]).lower()

    @cached_property
    def words(self) -> set[str]:
        return words_of(self.fixed_text)

    @property
    def phrases(self) -> list[str]:
        """Texts that every line which it matches has, as they stand and in this order."""
        parts = (part.strip() for piece in self._pieces[::2] for part in piece.split('"'))
        return [part.lower() for part in parts if part]

    @property
    def longest_phrase(self) -> str:
        return max(self.phrases, key=len, default="")

    @property
    def fields(self) -> set[str]:
        names = {gap.strip("{.}") for gap in self._pieces[1::2]} - {"*"}
        return names - {"address"} | {"host"} if "address" in names else names

    @cached_property
    def regex(self) -> re.Pattern[str]:
        # A wide gap takes the first fit and keeps it, so no text can make a search slow.
        parts = ["(?>.*?"]
        for number, piece in enumerate(self._pieces):
            name = piece.strip("{.}")
            if number % 2 == 0:
                parts.append(_fixed(piece))
            elif piece == "*":
                parts.append(")(?>.*?")
            elif piece.endswith("...}"):
                parts.append(f")(?>(?P<{name}>.+{'' if self.text.endswith(piece) else '?'})")
            else:
                parts.append(_SHAPES.get(name) or f"(?P<{name}>{_WORD})")
        return re.compile("".join([*parts, ")"]), re.IGNORECASE)

    def match(self, line: str) -> dict[str, str] | None:
        """What the gaps took."""
        found = self.regex.match(line)
        return found and {name: text.strip() for name, text in found.groupdict().items() if text}

    def match_with_zeros(self, line: str) -> dict[str, str] | None:
        """For a line in which 0 stands for every `NUMBER`."""
        return self._with_zeros.match(line)

    @cached_property
    def _with_zeros(self) -> "Pattern":
        text = re.sub(NUMBER, "0", self.text)
        return self if text == self.text else Pattern(text)


def expand(pattern: str) -> list[Pattern]:
    """A pattern for each combination of its choices."""
    pieces = _CHOICE.split(pattern)
    choices = [piece.split("|") if at % 2 else [piece] for at, piece in enumerate(pieces)]
    return [Pattern("".join(chosen)) for chosen in product(*choices)]


def _fixed(text: str) -> str:
    regex = re.sub(r"(\\ )+", r"\\s+", re.escape(text)).replace('"', _QUOTE)
    starts, ends = (_LETTERS.fullmatch(end.lower()) for end in (text[:1], text[-1:]))
    return f"{'(?<![a-z])' if starts else ''}{regex}{'(?![a-z])' if ends else ''}"
