"""Brings the signatures to SQL: a filter for log lines, and the column `known` of a table."""

import re
from functools import cache

import duckdb
import msgspec

from kubecoroner.analysis.database.signatures.matching import MATCH_COLUMNS, Matcher
from kubecoroner.analysis.database.signatures.patterns import NUMBER, Pattern
from kubecoroner.analysis.database.sql_text import identifier, literal

# These stand in a macro for a rough and an exact test of `message` for a signature's phrase.
_ROUGH_TEST = "$signature_words"
PHRASE_TEST = "$signature_phrases"
# Stands in a macro for a JSON array of the signatures' fixes.
FIXES = "$signature_fixes"
SUSPECT_LINES = "_suspect_lines"

# One expression of many more falls out of RE2's fast engine, and takes thirty times as long.
_LITERALS_IN_A_GROUP = 750
_EXPRESSIONS_IN_A_GROUP = 200
_WILDCARDS_IN_A_GROUP = 25
_WITHOUT_SPACES = "replace(replace(message, ' ', ''), chr(9), '')"
_LONGEST_PHRASE = 24
_COMMON_PHRASE = 10  # a shorter one, such as `user`, is in too many lines


def with_phrase_tests(sql: str, cursor: duckdb.DuckDBPyConnection, matcher: Matcher) -> str:
    """The exact test is for what `_has_error_word` would miss. The rough one passes that too."""
    patterns = [pattern for pattern, _ in matcher.patterns]
    [(error_words, has_word)] = cursor.execute(f"""
        SELECT _error_words(), [
            _has_error_word(text)
            FOR text IN from_json({_as_json([each.fixed_text for each in patterns])}, '["VARCHAR"]')
        ]
    """).fetchall()
    missed = [pattern for pattern, found in zip(patterns, has_word, strict=True) if not found]
    literals = {re.escape("".join(_rarest_phrase(p)[:_LONGEST_PHRASE].split())) for p in missed}
    literals.add(error_words.replace(" ", ""))
    rough = _matches_any(_WITHOUT_SPACES, literals, _LITERALS_IN_A_GROUP)
    exact = _matches_any("message", set(map(_expression, missed)), _EXPRESSIONS_IN_A_GROUP)
    return sql.replace(_ROUGH_TEST, rough).replace(PHRASE_TEST, exact)


def _rarest_phrase(pattern: Pattern) -> str:
    def rarity(phrase: str) -> tuple[bool, int]:
        return len(phrase) >= _COMMON_PHRASE or "\\" in phrase, len(phrase)

    return max(pattern.phrases, key=rarity, default="")


def _expression(pattern: Pattern) -> str:
    longest = pattern.longest_phrase
    phrases = pattern.phrases if len(longest) < _COMMON_PHRASE else [longest[:_LONGEST_PHRASE]]
    return ".*".join(r"\s+".join(map(re.escape, phrase.split())) for phrase in phrases)


def _matches_any(text: str, expressions: set[str], group_size: int) -> str:
    # Each wildcard multiplies the states of its group.
    wide = {each for each in expressions if ".*" in each}
    groups = _in_groups(expressions - wide, group_size) + _in_groups(wide, _WILDCARDS_IN_A_GROUP)
    tests = (f"regexp_matches({text}, {literal('|'.join(group))}, 'i')" for group in groups)
    return " OR ".join(tests) or "false"


def _in_groups(expressions: set[str], size: int) -> list[list[str]]:
    ordered = sorted(expressions)
    return [ordered[at : at + size] for at in range(0, len(ordered), size)]


def fixes(matcher: Matcher) -> str:
    signatures = matcher.signatures.values()
    return _as_json([{"signature": s.id, "fix": s.fix, "commands": s.commands} for s in signatures])


def classify(cursor: duckdb.DuckDBPyConnection, matcher: Matcher, table: str, text: str) -> None:
    """Add `known` to a table, from its columns `text` and `program`."""
    match = cache(matcher.match)
    column = identifier(text)
    table = identifier(table)
    rows = cursor.execute(f"""
        SELECT rowid, {column}::VARCHAR, program FROM {table}
        WHERE {_may_match(cursor, matcher, table, column, f"{column} IS NOT NULL")}
    """).fetchall()
    matches = [
        {"row": row, "known": known}
        for row, message, program in rows
        if (known := match(message, program))
    ]
    shape = [{"row": "BIGINT", "known": MATCH_COLUMNS}]
    cursor.execute(f"""
        CREATE OR REPLACE TABLE {table} AS
        SELECT {table}.*, found.known
        FROM {table}
        LEFT JOIN (
            SELECT unnest(from_json({_as_json(matches)}, {_as_json(shape)}), max_depth := 2)
        ) AS found ON found.row = {table}.rowid
    """)


def drop_unknown_lines(cursor: duckdb.DuckDBPyConnection, matcher: Matcher) -> None:
    """Of the rows with `must_be_known`, remove those that no signature can match."""
    table = SUSPECT_LINES
    may_match = _may_match(cursor, matcher, table, "message", "must_be_known")
    cursor.execute(
        f"CREATE OR REPLACE TABLE {table} AS FROM {table} WHERE NOT must_be_known OR {may_match}"
    )


def _may_match(
    cursor: duckdb.DuckDBPyConnection, matcher: Matcher, table: str, text: str, among: str
) -> str:
    """An SQL condition. Most texts match nothing, and differ from many others only in numbers."""
    alike = cursor.execute(f"""
        SELECT regexp_replace({text}::VARCHAR, {literal(NUMBER)}, '0', 'g'), list(rowid)
        FROM {table} WHERE {among} GROUP BY ALL
    """).fetchall()
    wanted = [row for with_zeros, rows in alike if matcher.may_match(with_zeros) for row in rows]
    return f"""rowid IN (SELECT unnest(from_json({_as_json(wanted)}, '["BIGINT"]')))"""


def _as_json(value: object) -> str:
    return literal(msgspec.json.encode(value).decode())
