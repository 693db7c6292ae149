"""The views and macros in queries/, and what each of them is built from."""

import re
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from functools import cache, cached_property
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import duckdb

from kubecoroner import queries
from kubecoroner.analysis.database import sql_text

QUERIES = Path(queries.__file__).parent

# Columns that mean the same in every view. A view's header describes the rest.
_COMMON_COLUMNS = {
    "namespace": "Its namespace; empty if it is cluster-scoped.",
    "name": "Its name.",
    "uid": "Its UID.",
    "labels": "Its labels. Read one with `labels['app']`.",
    "created": "When it was created.",
    "capture": "The id of the capture that it is from.",
    "ref": "A reference to it, for joins and findings.",
    "bundle": "The file name of the bundle that it is from.",
}
# A query with one of these words asks what exists, so everything has to.
_CATALOG_WORDS = {"show", "information_schema", "duckdb_tables", "duckdb_views", "duckdb_columns"}
# These exist only while rules run.
_FOR_RULES = {"causes", "symptoms", "log_matches"}
# Ours are laid out alike, and the tokenizer would take a tenth of a small analysis for them.
_MACRO = re.compile(r"(?ms)^(?:--[^\n]*\n|\n)*CREATE MACRO (\w+).*?(?=;$)")


@dataclass(frozen=True)
class Definition:
    """The statement that creates a view or a macro."""

    name: str
    sql: str = field(compare=False)

    @cached_property
    def uses(self) -> set[str]:
        return sql_text.tables_and_calls(self.sql) - {self.name}

    @cached_property
    def prerequisites(self) -> list["Definition"]:
        return defining(self.uses)

    @property
    def kind(self) -> str:
        """`table`, `view` or `macro`."""
        return sql_text.tokens(self.sql)[1].text

    @property
    def is_public_view(self) -> bool:
        return self.name in public_views()

    @cached_property
    def reads_the_bundle(self) -> bool:
        """False for macros that depend on their arguments alone."""
        is_view = self.name in definitions("views")
        return is_view or any(each.reads_the_bundle for each in self.prerequisites)

    @property
    def description(self) -> str:
        return sql_text.header(self.sql)[0]

    @cached_property
    def classified_column(self) -> str | None:
        """The column whose text is matched against the signatures, if the header names one."""
        return sql_text.header(self.sql)[1].get("classify")

    def describe_column(self, column: str) -> str:
        return (_COMMON_COLUMNS | sql_text.header(self.sql)[1])[column]


def parse_definitions(sql: str) -> Iterator[Definition]:
    for statement in sql_text.statements(sql):
        match [token.text for token in sql_text.tokens(statement)[:4]]:
            case ["create", "table" | "view", name, "as"] | ["create", "macro", name, "("]:
                yield Definition(name, statement)
            case _:
                raise ValueError(
                    "each statement must be CREATE TABLE name AS, CREATE VIEW name AS "
                    "or CREATE MACRO name(...) AS"
                )


@cache
def definitions(folder: str) -> dict[str, Definition]:
    """What the files of `views` or `macros` create, by name. A view's file has its name."""
    found: list[Definition] = []
    for path in sorted((QUERIES / folder).rglob("*.sql")):
        sql = path.read_text(encoding="utf-8")
        if folder == "views":
            found.append(Definition(path.stem, sql))
        else:
            found += (Definition(each[1], each[0].strip()) for each in _MACRO.finditer(sql))
    return by_name(found)


def by_name(found: Iterable[Definition]) -> dict[str, Definition]:
    named: dict[str, Definition] = {}
    for each in found:
        if named.setdefault(each.name, each) is not each:
            raise ValueError(f"{each.name} is defined twice")
    return named


def check_addition(added: Definition) -> None:
    """Raises ValueError for a user's definition that would change built-in SQL, or cannot work."""
    name = added.name
    if name in built_in() or name in _FOR_RULES or (added.kind == "macro" and name in _functions()):
        raise ValueError(f"{name} is built in; choose another name")
    if name.startswith("_"):
        raise ValueError(f"{name}: names that start with _ are reserved; choose another name")
    if used := added.uses & _FOR_RULES:
        raise ValueError(f"{name} reads {min(used)}, which only a rule's own SELECT can")
    if added.classified_column and added.kind != "table":
        raise ValueError(f"{name} has `classify`, so it must be CREATE TABLE")


@cache
def _functions() -> set[str]:
    with duckdb.connect() as connection:
        rows = connection.execute("SELECT DISTINCT function_name FROM duckdb_functions()")
        return {name for (name,) in rows.fetchall()}


def check_no_circle(named: Mapping[str, Definition]) -> None:
    try:
        TopologicalSorter({name: each.uses for name, each in named.items()}).prepare()
    except CycleError as error:
        raise ValueError(f"{' needs '.join(error.args[1])}") from error


@cache
def built_in() -> Mapping[str, Definition]:
    return by_name([*definitions("macros").values(), *definitions("views").values()])


def defining(names: Set[str], among: Mapping[str, Definition] | None = None) -> list[Definition]:
    known = built_in() if among is None else among
    return [known[name] for name in sorted(names & known.keys())]


def named_in(sql: str) -> list[Definition]:
    """What must exist before this SQL can run."""
    words = sql_text.words(sql)
    return defining(words | public_views().keys() if words & _CATALOG_WORDS else words)


@cache
def public_views() -> dict[str, Definition]:
    return {name: view for name, view in sorted(definitions("views").items()) if name[0] != "_"}
