"""The objects of each kind in the API server's order, for reading a page at a time."""

import threading
from collections.abc import Iterator
from functools import cache

from kubecoroner.analysis.browse.kind_names import ResourceKind
from kubecoroner.analysis.browse.listing import Document, Listing
from kubecoroner.analysis.database.connection import Database
from kubecoroner.analysis.database.sql_text import literal

PARTIAL = "kubecoroner/partial"  # the annotation of an object that was read from text
_PAGE = 500

Row = tuple[int, str]  # an object's position among those of its kind, and its JSON


class Store:
    """Threads may share it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._tables: dict[ResourceKind, str] = {}
        self._lock = threading.Lock()
        # A client asks for these with every page.
        self.gap = cache(self._gap)
        self.has_partial = cache(self._has_partial)
        self.definition = cache(self._definition)

    def pages(
        self, kind: ResourceKind, condition: str, start: int = 0, limit: int | None = None
    ) -> Iterator[list[Row]]:
        """No page is empty. `start` is the first position to look at."""
        table = self._table(kind)
        while size := _PAGE if limit is None else min(limit, _PAGE + 1):
            rows = self._database.fetch(f"""
                SELECT rowid, json FROM {table}
                WHERE rowid >= {start} AND {condition}
                ORDER BY rowid
                LIMIT {size}
            """)
            if rows:
                yield rows
            if len(rows) < size:
                return
            start, limit = rows[-1][0] + 1, limit and limit - size

    def _table(self, kind: ResourceKind) -> str:
        """Parquet would be decompressed again for each page."""
        with self._lock:
            if kind not in self._tables:
                name = f"_served_{len(self._tables)}"
                self._database.fetch(f"""
                    CREATE TABLE {name} AS
                    SELECT namespace, name, json FROM objects
                    WHERE {kind.condition}
                    ORDER BY namespace || '/' || name
                """)
                self._tables[kind] = name
            return self._tables[kind]

    def _gap(self, kind: ResourceKind, namespace: str | None) -> str | None:
        return Listing(self._database, kind, namespace).gap()

    def _has_partial(self, kind: ResourceKind, namespace: str | None) -> bool:
        return self._database.has_rows(f"""
            SELECT 1 FROM {self._table(kind)}
            WHERE CASE WHEN EXISTS (FROM captures WHERE source = 'import')
                THEN contains(json, '"{PARTIAL}"') END
                AND {f"namespace = {literal(namespace)}" if namespace else "true"}
        """)

    def _definition(self, kind: ResourceKind, version: str) -> Document:
        return Listing(self._database, kind, None).definition(version)
