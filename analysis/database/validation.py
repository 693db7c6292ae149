"""Decodes every value of a table, to find what checksums cannot: a table written wrong."""

from datetime import datetime
from pathlib import Path
from types import NoneType
from typing import Literal, get_args, get_origin, get_type_hints

import duckdb

from kubecoroner.analysis.database import memory
from kubecoroner.analysis.database.connection import connect, stored_rows
from kubecoroner.analysis.database.sql_text import literal
from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.bundle.schema import Table
from kubecoroner.wording import counted


def content_problems(folder: Path, tables: tuple[Table, ...]) -> dict[Table, str]:
    """For each invalid table, the rest of a sentence that starts with its member's name."""
    problems = {table: _problem(folder, table) for table in tables}
    return {table: problem for table, problem in problems.items() if problem}


def _problem(folder: Path, table: Table) -> str | None:
    checks = _checks(table)
    counts = ", ".join(f"count(*) FILTER ({condition})" for condition in checks.values())
    query = f"SELECT {counts}, max(hash(*COLUMNS(*))) FROM ({stored_rows(table, folder)})"
    try:
        with connect([folder]) as connection:
            [(*found, _digest)] = connection.execute(query).fetchall()
    except duckdb.OutOfMemoryException as error:
        raise KubecoronerError(
            f"Cannot check {table.member}. {memory.out_of_memory_message()}"
        ) from error
    except (duckdb.Error, UnicodeDecodeError) as error:
        return f"cannot be decoded ({str(error).splitlines()[0][:200]})"
    rows = zip(checks, found, strict=True)
    return " and ".join(f"has {counted(n, 'row')} whose {check}" for check, n in rows if n) or None


def _checks(table: Table) -> dict[str, str]:
    """What no row may have, in words and in SQL."""
    hints = get_type_hints(table.row) | {"capture": str}
    checks = {}
    for column in table.columns:
        name, hint = column.name, hints[column.name]
        if NoneType not in get_args(hint):
            checks[f"{name} is NULL"] = f'"{name}" IS NULL'
        if get_origin(hint) is Literal:
            known = ", ".join(map(literal, get_args(hint)))
            checks[f"{name} is unknown"] = f'"{name}" NOT IN ({known})'
        if column.type is datetime:
            in_range = f"isfinite({name}) AND year({name}) BETWEEN 0 AND 9999"
            checks[f"{name} is out of range"] = f"NOT ({in_range})"
        if name == "json":
            checks["json is not JSON"] = "NOT json_valid(json)"
    return checks
