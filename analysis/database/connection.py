"""A DuckDB database over one unpacked bundle, which builds each view when it is first used."""

import re
import threading
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from secrets import token_hex
from typing import Any, TypeVar

import duckdb
import msgspec

from kubecoroner.analysis.database import catalog, memory, sql_text
from kubecoroner.analysis.database.additions import NO_ADDITIONS, Additions
from kubecoroner.analysis.database.signatures import in_sql
from kubecoroner.analysis.database.signatures.matching import Matcher
from kubecoroner.analysis.database.sql_text import literal
from kubecoroner.analysis.database.viewpoint import Viewpoint
from kubecoroner.snapshot.bundle.manifest import WHILE_RECORDING, Manifest
from kubecoroner.snapshot.bundle.schema import CHANGES, FORMAT_1_TABLES, TABLES, Table

Row = TypeVar("Row")

_CAPTURES: dict[str, Any] = {
    "id": "VARCHAR",
    "source": "VARCHAR",
    "node": "VARCHAR",
    "started": "TIMESTAMPTZ",
    "ended": "TIMESTAMPTZ",
    "time_inferred": "BOOLEAN",
    "utc_offset": "INTEGER",
    "clock_offset": "DOUBLE",
    "partial": "VARCHAR",
    "redactions": [{"reason": "VARCHAR", "place": "VARCHAR"}],
}
_SPANS: dict[str, Any] = {
    "capture": "VARCHAR",
    **dict.fromkeys(("since", "until", "after"), "TIMESTAMPTZ"),
    "is_new_run": "BOOLEAN",
}
_VIEWPOINT: dict[str, Any] = {
    "time": "TIMESTAMPTZ",
    **dict.fromkeys(("recording", "keeps_events"), "VARCHAR"),
    **dict.fromkeys(("whole", "without_pod_logs"), ("VARCHAR",)),
}
_NEEDED_OPTIMIZERS = {
    *("expression_rewriter", "filter_pushdown", "unused_columns", "empty_result_pullup"),
    *("cte_inlining", "join_order", "deliminator", "build_side_probe_side"),
}
_SQL_TYPES: dict[type, str] = {str: "VARCHAR", datetime: "TIMESTAMPTZ"}
# These run text as a statement of its own, which may then be one that writes. U&"" may spell them.
_EVAL = re.compile(r"\b(query|json_execute_serialized_sql)\(|\bu&")

# The macro `command` starts its line with this, which no bundle can know.
PROMPT = f"{token_hex(16)} "

# These say nothing about the query that they end, nor about its data.
CUT_SHORT = (duckdb.InterruptException, duckdb.OutOfMemoryException)


def _short_type(sql_type: str) -> str:
    return re.sub(r"\(.*\)", "", sql_type).replace("TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ")


def connect(
    folders: Sequence[Path], *, concurrency: int = 1, tiny: bool = False
) -> duckdb.DuckDBPyConnection:
    """A connection that can reach the tables in these folders, and nothing else.

    As one of several that work side by side, it keeps to one core and its part of the memory.
    """
    connection = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "python_enable_replacements": False,
            "temp_directory": str(folders[0] / "spill"),
            **({"threads": 1} if concurrency > 1 else {}),
        }
    )
    memory.confine(connection, concurrency)
    if tiny:
        plan_quickly(connection)
    paths = (_path_of(table, folder) for folder in folders for table in TABLES)
    connection.execute(f"""
        SET GLOBAL TimeZone = 'UTC';
        SET GLOBAL parquet_metadata_cache = true;
        SET allowed_paths = [{", ".join(paths)}];
        SET enable_external_access = false;
        SET lock_configuration = true;
    """)
    return connection


def plan_quickly(connection: duckdb.DuckDBPyConnection) -> None:
    """On a few thousand rows, most of DuckDB's optimizers take longer than they save."""
    names = {name for (name,) in connection.execute("FROM duckdb_optimizers()").fetchall()}
    connection.execute(f"SET disabled_optimizers = '{','.join(names - _NEEDED_OPTIMIZERS)}'")


def stored_rows(table: Table, folder: Path) -> str:
    """A query for a table as the bundle stores it."""
    columns = ", ".join(f'"{column.name}"' for column in table.columns)
    if table is CHANGES and not (folder / table.member).exists():  # in format 1
        types = (f'NULL::{_SQL_TYPES[c.type]} AS "{c.name}"' for c in table.columns)
        return f"SELECT {', '.join(types)} WHERE false"
    source = f"read_parquet({_path_of(table, folder)}, hive_partitioning = false)"
    return f"SELECT {columns} FROM {source}"


def _path_of(table: Table, folder: Path) -> str:
    return literal((folder / table.member).as_posix())


class Cursors:
    """Cursors that look for names in certain schemas, and can be stopped together."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, search_path: str) -> None:
        self._connection = connection
        self._search_path = literal(search_path)
        self._newest: dict[int, duckdb.DuckDBPyConnection] = {}  # by thread
        self._reused: dict[int, duckdb.DuckDBPyConnection] = {}

    def new(self) -> duckdb.DuckDBPyConnection:
        cursor = self._newest[threading.get_ident()] = self._connection.cursor()
        return cursor.execute(f"SET search_path = {self._search_path}")

    def reused(self) -> duckdb.DuckDBPyConnection:
        """This thread's own, for a result that is read at once. A new one costs a small query."""
        thread = threading.get_ident()
        if thread not in self._reused:
            cursor = self._reused[thread] = self._connection.cursor()
            cursor.execute(f"SET search_path = {self._search_path}")
            cursor.execute(f"SET VARIABLE _prompt = {literal(PROMPT)}")
        return self._reused[thread]

    def interrupt(self) -> None:
        for cursor in [*self._newest.values(), *self._reused.values()]:
            cursor.interrupt()


class Database:
    """One bundle's views, in a catalog of their own. Threads may share it."""

    def __init__(
        self,
        connection: duckdb.DuckDBPyConnection,
        name: str,
        folder: Path,
        manifest: Manifest,
        additions: Additions = NO_ADDITIONS,
        viewpoint: Viewpoint | None = None,
    ) -> None:
        """The schema `_stored` has the bundle's tables, and `_bundle` the part that views see."""
        self._additions = additions
        self.catalog = name
        self.at = viewpoint.time if viewpoint and not viewpoint.is_newest else None
        self.spans = viewpoint.spans if viewpoint else []
        connection.execute(f"""
            ATTACH ':memory:' AS {name}; CREATE SCHEMA {name}._stored; CREATE SCHEMA {name}._bundle
        """)
        self._cursors = Cursors(connection, f"{name}.main")
        self._built: set[catalog.Definition] = set()
        self._locks: dict[catalog.Definition | None, threading.Lock] = {}
        for table in TABLES:
            rows = stored_rows(table, folder)
            connection.execute(f"CREATE VIEW {name}._stored.{table.name} AS {rows}")
            if table in FORMAT_1_TABLES and not viewpoint:
                connection.execute(f"CREATE VIEW {name}._bundle.{table.name} AS {rows}")
        self.load("_bundle.spans", self.spans, _SPANS)
        if viewpoint:
            self.load("_stored.captures", manifest.captures, _CAPTURES)
            self._look_from(viewpoint)
        else:
            self.load("_bundle.captures", manifest.captures, _CAPTURES)

    def _look_from(self, viewpoint: Viewpoint) -> None:
        recording = viewpoint.recording
        whole = [each for each in viewpoint.whole if each.source != "record"]
        listed = {each.id: each for each in (*viewpoint.whole, *filter(None, [recording]))}
        of_api = [each for each in listed.values() if each.source in ("api", "import")]
        newest = max(of_api, key=lambda each: each.started, default=None)
        row = {
            "time": viewpoint.time,
            "whole": [each.id for each in whole],
            "recording": recording and recording.id,
            "without_pod_logs": [e.id for e in whole if recording and WHILE_RECORDING in e.options],
            "keeps_events": newest.id if newest and viewpoint.is_newest else None,
        }
        self.load("_bundle.captures", list(listed.values()), _CAPTURES)
        self.load("_bundle.viewpoint", [row], _VIEWPOINT)
        script = (catalog.QUERIES / "viewpoint.sql").read_text(encoding="utf-8")
        self._cursors.reused().execute(script)

    def interrupt(self) -> None:
        """Stop what every thread is running."""
        self._cursors.interrupt()

    def execute(self, sql: str) -> duckdb.DuckDBPyConnection:
        return self.cursor_for(sql).execute(sql)

    def fetch(self, sql: str) -> list[tuple[Any, ...]]:
        """All the rows at once, which is cheaper than `execute`."""
        self._build_for(sql)
        return self._cursors.reused().execute(sql).fetchall()

    def cursor_for(self, sql: str) -> duckdb.DuckDBPyConnection:
        """A cursor of its own, once the views that the SQL names are built."""
        self._build_for(sql)
        return self._cursors.new()

    def check_only_reads(self, sql: str, what: str) -> None:
        """What passes can change no table or file when it runs as a subquery, as in `rows`."""
        if not sql.startswith(("FROM ", "SELECT ")) or ";" in sql:  # the parser is slow
            kinds = [each.type for each in self._cursors.reused().extract_statements(sql)]
            if kinds != [duckdb.StatementType.SELECT]:
                raise ValueError(f"{what} is exactly one SELECT")
        _check_runs_no_text(sql, what)

    def rows(self, select: str, row: type[Row]) -> list[Row]:
        """A query's rows as structs, whose fields are its columns."""
        result = self._fetch_from(select, "SELECT to_json(_row) FROM (\n{}\n) AS _row")
        decode = msgspec.json.Decoder(row).decode
        return [decode(text) for (text,) in result]

    def has_rows(self, select: str) -> bool:
        return bool(self._fetch_from(select, "SELECT 1 FROM (\n{}\n) LIMIT 1"))

    def _fetch_from(self, select: str, outer: str) -> list[tuple[Any, ...]]:
        self._build_for(select)  # whose tokens are often known already
        return self._cursors.reused().execute(outer.format(select)).fetchall()

    def columns(self, view: str) -> list[tuple[str, str, str]]:
        """The name, type and description of each column of a public view."""
        definition = catalog.public_views()[view]
        return [
            (name, _short_type(sql_type), definition.describe_column(name))
            for name, sql_type, *_ in self.fetch(f"DESCRIBE {view}")
        ]

    def load(self, table: str, rows: object, columns: dict[str, Any]) -> None:
        """Create or replace a table from anything that encodes as a JSON array of objects."""
        document, shape = (literal(msgspec.json.encode(x).decode()) for x in (rows, [columns]))
        self._cursors.reused().execute(
            f"CREATE OR REPLACE TABLE {table} AS "
            f"SELECT unnest(from_json({document}, {shape}), max_depth := 2)"
        )

    def _build_for(self, sql: str) -> None:
        # A user's view may have the name of some column, and must not break what only has that.
        added = self._added(sql_text.tables_and_calls(sql)) if self._additions else []
        for definition in [*catalog.named_in(sql), *added]:
            self.build(definition)

    def _added(self, names: set[str]) -> list[catalog.Definition]:
        return catalog.defining(names, self._additions.definitions)

    def build(self, definition: catalog.Definition) -> None:
        if definition in self._built:
            return
        for prerequisite in [*definition.prerequisites, *self._added(definition.uses)]:
            self.build(prerequisite)
        with self._locks.setdefault(definition, threading.Lock()):
            if definition not in self._built:
                self._create(definition)
                self._built.add(definition)

    def _create(self, definition: catalog.Definition) -> None:
        cursor, sql = self._cursors.reused(), definition.sql
        if definition.name in self._additions.definitions:
            sql = _read_only(definition)
        elif in_sql.PHRASE_TEST in sql:
            sql = in_sql.with_phrase_tests(sql, cursor, self._matcher())
        elif in_sql.FIXES in sql:
            sql = sql.replace(in_sql.FIXES, in_sql.fixes(self._matcher()))
        cursor.execute(sql)
        if definition.name == in_sql.SUSPECT_LINES:
            in_sql.drop_unknown_lines(cursor, self._matcher())
        if definition.classified_column:
            in_sql.classify(cursor, self._matcher(), definition.name, definition.classified_column)

    def _matcher(self) -> Matcher:
        with self._locks.setdefault(None, threading.Lock()):  # or each thread would load its own
            return self._additions.matcher


def _read_only(added: catalog.Definition) -> str:
    """A table's query becomes a subquery, where DuckDB refuses a WITH that writes."""
    _check_runs_no_text(added.sql, added.name)
    if added.kind != "table":
        return added.sql
    query = sql_text.after_tokens(added.sql, 4)
    return f"CREATE OR REPLACE TABLE {sql_text.identifier(added.name)} AS FROM (\n{query}\n)"


def _check_runs_no_text(sql: str, what: str) -> None:
    if _EVAL.search(sql_text.code_only(sql)):
        raise ValueError(f"{what} may not run text as SQL")
