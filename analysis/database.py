"""A DuckDB database over one unpacked bundle, which builds each view when it is first used."""

import re
import threading
from pathlib import Path
from typing import Any, TypeVar

import duckdb
import msgspec

from kubecoroner.analysis import catalog, sql_text
from kubecoroner.snapshot.bundle.manifest import Manifest
from kubecoroner.snapshot.bundle.schema import TABLES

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


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _short_type(sql_type: str) -> str:
    return re.sub(r"\(.*\)", "", sql_type).replace("TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ")


class Database:
    """SQL here can read the bundle and nothing else. Threads may share it."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self._connection = duckdb.connect(
            config={
                "autoinstall_known_extensions": False,
                "autoload_known_extensions": False,
                "python_enable_replacements": False,
                "temp_directory": str(folder / "spill"),
            }
        )
        self._built: set[catalog.Definition] = set()
        self._locks: dict[catalog.Definition, threading.Lock] = {}
        paths = {table.name: literal((folder / table.member).as_posix()) for table in TABLES}
        self._connection.execute(f"""
            SET GLOBAL TimeZone = 'UTC';
            SET GLOBAL parquet_metadata_cache = true;
            SET allowed_paths = [{", ".join(paths.values())}];
            SET enable_external_access = false;
            SET lock_configuration = true;
            CREATE SCHEMA _bundle;
        """)
        for name, path in paths.items():
            source = f"read_parquet({path}, hive_partitioning = false)"
            self._connection.execute(f"CREATE VIEW _bundle.{name} AS FROM {source}")
        self.load("_bundle.captures", manifest.captures, _CAPTURES)

    def close(self) -> None:
        self._connection.close()

    def execute(self, sql: str) -> duckdb.DuckDBPyConnection:
        return self.cursor_for(sql).execute(sql)

    def cursor_for(self, sql: str) -> duckdb.DuckDBPyConnection:
        """A cursor of its own, once the views that the SQL names are built."""
        words = sql_text.words(sql)
        if words & _CATALOG_WORDS:
            words |= catalog.public_views().keys()
        for definition in catalog.defining(words):
            self._build(definition)
        return self._connection.cursor()

    def rows(self, select: str, row: type[Row]) -> list[Row]:
        """A query's rows as structs, whose fields are its columns."""
        result = self.execute(f"SELECT to_json(_row) FROM (\n{select}\n) AS _row").fetchall()
        decode = msgspec.json.Decoder(row).decode
        return [decode(text) for (text,) in result]

    def has_rows(self, select: str) -> bool:
        return bool(self.execute(f"SELECT 1 FROM ({select}) LIMIT 1").fetchall())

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

    def _build(self, definition: catalog.Definition) -> None:
        if definition in self._built:
            return
        for prerequisite in definition.prerequisites:
            self._build(prerequisite)
        with self._locks.setdefault(definition, threading.Lock()):
            if definition not in self._built:
                self._connection.cursor().execute(definition.sql)
                self._built.add(definition)
