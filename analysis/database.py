"""A DuckDB database over one unpacked bundle, which builds each view when it is first used."""

import re
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

import duckdb
import msgspec

from kubecoroner.analysis import catalog, fixes, sql_text
from kubecoroner.snapshot.bundle.manifest import Manifest
from kubecoroner.snapshot.bundle.schema import TABLES, Table

Row = TypeVar("Row")

_CAPTURES = {
    "id": "VARCHAR",
    "source": "VARCHAR",
    "node": "VARCHAR",
    "started": "TIMESTAMPTZ",
    "ended": "TIMESTAMPTZ",
    "time_inferred": "BOOLEAN",
    "utc_offset": "INTEGER",
    "clock_offset": "DOUBLE",
    "partial": "VARCHAR",
}
# A query with one of these words asks what exists, so everything has to.
_CATALOG_WORDS = {"show", "information_schema", "duckdb_tables", "duckdb_views", "duckdb_columns"}
# These run text as a statement of its own, which may then be one that writes.
_EVAL = "query|json_execute_serialized_sql"


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _short_type(sql_type: str) -> str:
    return re.sub(r"\(.*\)", "", sql_type).replace("TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ")


def connect(folder: Path, tables: Iterable[Table]) -> duckdb.DuckDBPyConnection:
    """A connection that has those tables in the schema `_bundle`, and can reach nothing else."""
    connection = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "python_enable_replacements": False,
            "temp_directory": str(folder / "spill"),
        }
    )
    paths = {table: literal((folder / table.member).as_posix()) for table in tables}
    connection.execute(f"""
        SET GLOBAL TimeZone = 'UTC';
        SET GLOBAL parquet_metadata_cache = true;
        SET allowed_paths = [{", ".join(paths.values())}];
        SET enable_external_access = false;
        SET lock_configuration = true;
        CREATE SCHEMA _bundle;
    """)
    for table, path in paths.items():
        columns = ", ".join(f'"{column.name}"' for column in table.columns)
        source = f"read_parquet({path}, hive_partitioning = false)"
        connection.execute(f"CREATE VIEW _bundle.{table.name} AS SELECT {columns} FROM {source}")
    return connection


class Database:
    """SQL here can read the bundle and nothing else. Threads may share it."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self._connection = connect(folder, TABLES)
        self._built: set[catalog.Definition] = set()
        self._locks: dict[catalog.Definition, threading.Lock] = {}
        self._newest_cursors: dict[int, duckdb.DuckDBPyConnection] = {}  # by thread
        self.load("_bundle.captures", manifest.captures, _CAPTURES)

    def close(self) -> None:
        self._connection.close()

    def interrupt(self) -> None:
        """Stop what every thread is running."""
        for cursor in list(self._newest_cursors.values()):
            cursor.interrupt()

    def execute(self, sql: str) -> duckdb.DuckDBPyConnection:
        return self.cursor_for(sql).execute(sql)

    def cursor_for(self, sql: str) -> duckdb.DuckDBPyConnection:
        """A cursor of its own, once the views that the SQL names are built."""
        words = sql_text.words(sql)
        if words & _CATALOG_WORDS:
            words |= catalog.public_views().keys()
        for definition in catalog.defining(words):
            self._build(definition)
        return self._cursor()

    def check_only_reads(self, sql: str, what: str) -> None:
        """What passes can change no table or file when it runs as a subquery, as in `rows`."""
        cursor = self._cursor()
        kinds = [statement.type for statement in cursor.extract_statements(sql)]
        if kinds != [duckdb.StatementType.SELECT]:
            raise ValueError(f"{what} is exactly one SELECT")
        if re.search(f"(?i){_EVAL}|U&", sql):  # U& spells a name in escapes
            [(tree,)] = cursor.execute(f"SELECT json_serialize_sql({literal(sql)})").fetchall()
            if re.search(f'(?i)"function_name":"({_EVAL})"|^{{"error":true', tree):
                raise ValueError(f"{what} may not run text as SQL")

    def rows(self, select: str, row: type[Row]) -> list[Row]:
        """A query's rows as structs, whose fields are its columns."""
        cursor = self.cursor_for(select)
        cursor.execute(f"SET VARIABLE _prompt = {literal(fixes.PROMPT)}")
        result = cursor.execute(f"SELECT to_json(_row) FROM (\n{select}\n) AS _row").fetchall()
        decode = msgspec.json.Decoder(row).decode
        return [decode(text) for (text,) in result]

    def has_rows(self, select: str) -> bool:
        return bool(self.execute(f"SELECT 1 FROM (\n{select}\n) LIMIT 1").fetchall())

    def columns(self, view: str) -> list[tuple[str, str, str]]:
        """The name, type and description of each column of a public view."""
        definition = catalog.public_views()[view]
        return [
            (name, _short_type(sql_type), definition.describe_column(name))
            for name, sql_type, *_ in self.execute(f"DESCRIBE {view}").fetchall()
        ]

    def load(self, table: str, rows: object, columns: dict[str, Any]) -> None:
        """Create or replace a table from anything that encodes as a JSON array of objects."""
        document, shape = (literal(msgspec.json.encode(x).decode()) for x in (rows, [columns]))
        self._connection.cursor().execute(
            f"CREATE OR REPLACE TABLE {table} AS "
            f"SELECT unnest(from_json({document}, {shape}), max_depth := 2)"
        )

    def _cursor(self) -> duckdb.DuckDBPyConnection:
        cursor = self._newest_cursors[threading.get_ident()] = self._connection.cursor()
        return cursor

    def _build(self, definition: catalog.Definition) -> None:
        if definition in self._built:
            return
        for prerequisite in definition.prerequisites:
            self._build(prerequisite)
        with self._locks.setdefault(definition, threading.Lock()):
            if definition not in self._built:
                self._cursor().execute(definition.sql)
                self._built.add(definition)
