"""Names, statements and comments of SQL text, read with DuckDB's tokenizer."""

import re
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import duckdb

# DuckDB says where a token starts. In 1.5 a comment may follow before the next one does.
_START_OF_TOKEN = re.compile(rb'"((?:[^"]|"")*)"|[\w\x80-\xff]+|.', re.DOTALL)
# DuckDB's parser reads these as spaces, and its tokenizer as letters. Pasted SQL often has them.
_WIDE_SPACE = re.compile("[\u00a0\u2000-\u200f\u202f\u205f\u2060\u3000\ufeff]")
_BEFORE_A_TABLE = {"pivot", "unpivot", "describe", "summarize"}
_KINDS = {"identifier": "name", "keyword": "name", "string_const": "string"}
_AFTER_FROM = {"select", "where", "group", "having", "qualify", "order", "window", "limit", "union"}


class Token(NamedTuple):
    kind: str  # `name`, `string` or `other`
    text: str  # a name in lower case, the first character of an operator, or nothing for a string
    start: int  # in bytes


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def timestamp(time: datetime) -> str:
    return f"TIMESTAMPTZ '{time.isoformat()}'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


@lru_cache(maxsize=1024)
def tokens(sql: str) -> list[Token]:
    """Without the comments."""
    spaced = _WIDE_SPACE.sub(lambda space: " " * len(space[0].encode()), sql)
    encoded = spaced.encode(errors="replace")
    found = []
    for start, token_type in duckdb.tokenize(encoded.decode()):
        kind = _KINDS.get(token_type.name, "other")
        if token_type.name != "comment" and (text := _START_OF_TOKEN.match(encoded, start)):
            word = "" if kind == "string" else (text[1] or text[0]).decode().lower()
            found.append(Token(kind, word, start))
    return found


@lru_cache(maxsize=1024)
def words(sql: str) -> frozenset[str]:
    """Every name that the SQL could refer to."""
    return frozenset(token.text for token in tokens(sql) if token.kind == "name")


def has_word(sql: str, word: str) -> bool:
    return word in sql.lower() and word in words(sql)


def code_only(sql: str) -> str:
    """Its names and operators, in lower case, with a space between two names."""
    pieces = (f" {token.text}" if token.kind == "name" else token.text for token in tokens(sql))
    return "".join(pieces).strip()


def tables_and_calls(sql: str) -> set[str]:
    """The names that are read as tables, called, or passed to a macro that is read as a table."""
    texts = ["", "", *(token.text for token in tokens(sql)), "", "", ""]
    found: set[str] = set()
    own_tables: set[str] = set()
    in_from = [False]  # for each open bracket
    defining = [""]  # the WITH name that each open bracket defines
    for at in range(2, len(texts) - 3):
        before, text, after = texts[at - 1 : at + 2]
        at_table = in_from[-1] and before in ("from", "join", ",", "(")
        if text in ("(", "[", "{"):
            in_from.append(at_table and text == "(" and after not in ("with", "values"))
            defining.append(_name_defined_by(texts, at))
        elif text in (")", "]", "}") and len(in_from) > 1:
            in_from.pop()
            own_tables.add(defining.pop())
        elif text == "from" and before == "distinct":
            texts[at] = "="
        elif text == "from" or text in _AFTER_FROM:
            in_from[-1] = text == "from"
        elif (at_table or before in _BEFORE_A_TABLE) and after != ".":
            argument = texts[at + 2] if after == "(" and texts[at + 3] in ",)" else text
            found |= {text, argument} - own_tables
        elif after == "(":
            found.add(text)
    return found


def _name_defined_by(texts: list[str], bracket: int) -> str:
    before = [text for text in texts[max(bracket - 4, 0) : bracket] if text != "not"]
    if before[-1] == "materialized":
        before.pop()
    return before[-2] if before[-1] == "as" else ""


def between_semicolons(sql: str) -> list[str]:
    encoded = sql.encode(errors="replace")
    ends = [token.start for token in tokens(sql) if token[:2] == ("other", ";")]
    return [encoded[start + 1 : end].decode() for start, end in pairwise([-1, *ends, len(encoded)])]


def statements(sql: str) -> list[str]:
    """Each with the comments above it, and without its semicolon."""
    return [piece.strip() for piece in between_semicolons(sql) if tokens(piece)]


def after_tokens(sql: str, count: int) -> str:
    """The text from the token that follows the first `count`."""
    starts = [token.start for token in tokens(sql)[count : count + 1]]
    return sql.encode(errors="replace")[starts[0] :].decode() if starts else ""


def literal_arguments(sql: str, macro: str) -> Iterator[str | None]:
    """For each call of the macro, its argument as SQL, or None if that is not one literal."""
    found = tokens(sql) if macro in sql.lower() else []
    for at, (name, bracket) in enumerate(pairwise(found)):
        if (name.text, bracket.text) == (macro, "("):
            # SQL joins literals that stand on successive lines.
            end = next((token for token in found[at + 2 :] if token.kind != "string"), bracket)
            is_literal = end.text == ")" and end is not found[at + 2]
            yield sql.encode()[bracket.start : end.start + 1].decode() if is_literal else None


def header(sql: str) -> tuple[str, dict[str, str]]:
    """The opening comment: its prose, and its `key: value` lines, which go on where indented."""
    prose: list[str] = []
    fields: dict[str, str] = {}
    for line in sql.lstrip().splitlines():
        if not line.startswith("--"):
            break
        text = line[2:].removeprefix(" ").rstrip()
        if field := re.fullmatch(r"([a-z][\w-]*):(?!//) *(.*)", text):
            fields[field[1]] = field[2]
        elif fields and text:
            key = next(reversed(fields))
            fields[key] = f"{fields[key]} {text.strip()}".strip()
        elif text:
            prose.append(text)
    return " ".join(prose), fields
