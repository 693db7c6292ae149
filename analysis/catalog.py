"""The views and macros in queries/, and what each of them is built from."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from kubecoroner import queries
from kubecoroner.analysis import sql_text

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
}


@dataclass(frozen=True, eq=False)
class Definition:
    """A SQL file that creates one view, or several macros."""

    names: tuple[str, ...]
    sql: str

    @cached_property
    def prerequisites(self) -> list["Definition"]:
        return [each for each in defining(sql_text.tables_and_calls(self.sql)) if each is not self]

    @property
    def description(self) -> str:
        return sql_text.header(self.sql)[0]

    def describe_column(self, column: str) -> str:
        return (_COMMON_COLUMNS | sql_text.header(self.sql)[1])[column]


@cache
def definitions(folder: str) -> dict[str, Definition]:
    """The files of `views` or `macros`, by each name that they create."""
    by_name: dict[str, Definition] = {}
    for path in sorted((QUERIES / folder).rglob("*.sql")):
        sql = path.read_text(encoding="utf-8")
        names = tuple(re.findall(r"(?m)^CREATE (?:TABLE|VIEW|MACRO) (\w+)", sql))
        by_name |= dict.fromkeys(names, Definition(names, sql))
    return by_name


def defining(names: set[str]) -> list[Definition]:
    known = definitions("macros") | definitions("views")
    return list(dict.fromkeys(known[name] for name in sorted(names & known.keys())))


def public_views() -> dict[str, Definition]:
    return {name: view for name, view in sorted(definitions("views").items()) if name[0] != "_"}
