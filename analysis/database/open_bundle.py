"""A bundle that is open for analysis."""

import tempfile
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from datetime import datetime
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Self

import duckdb
import msgspec

from kubecoroner.analysis.database import memory
from kubecoroner.analysis.database.additions import NO_ADDITIONS, Additions
from kubecoroner.analysis.database.connection import CUT_SHORT, Database, connect
from kubecoroner.analysis.database.sql_errors import reworded
from kubecoroner.analysis.database.validation import content_problems
from kubecoroner.analysis.database.viewpoint import Timespan, Viewpoint
from kubecoroner.errors import KubecoronerError
from kubecoroner.moments import Moment
from kubecoroner.snapshot.bundle.reader import DamagedError, unpack

SMALL_BYTES = 10**7
_TINY_BYTES = 10**6

# What a value that the format forbids can raise, in SQL or in the code that takes its result.
_BAD_DATA = (duckdb.Error, msgspec.DecodeError, ValueError, TypeError, OverflowError)
_NOT_CAUSED_BY_DATA = (
    duckdb.ParserException,
    duckdb.BinderException,
    duckdb.CatalogException,
    duckdb.PermissionException,
    *CUT_SHORT,
)


class OpenBundle:
    """A private copy of a bundle's tables, and the database over it."""

    def __init__(self, path: Path, *, concurrency: int = 1, at: Moment | None = None) -> None:
        self.path = path
        self._concurrency = concurrency
        self._attached: list[Database] = []
        self._numbers = count()
        with ExitStack() as stack:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="kubecoroner-"))
            self.folder = Path(folder)
            self.manifest = unpack(path, self.folder)
            self.viewpoint: Viewpoint | None = None
            if at:
                self.viewpoint = self._timespan.at(at)
            elif any(capture.source == "record" for capture in self.manifest.captures):
                self.viewpoint = self._timespan.newest()
            self._cleanup = stack.pop_all()
        if self.viewpoint and self.viewpoint.note:
            warnings.warn(f"{path.name}: {self.viewpoint.note}", stacklevel=2)

    @cached_property
    def _timespan(self) -> Timespan:
        try:
            return Timespan(self.path.name, self.folder, self.manifest.captures)
        except (OSError, *_BAD_DATA) as error:
            raise self.damage() or DamagedError(self.path, str(error)) from error

    @cached_property
    def database(self) -> Database:
        return self.attach(self._connection, "_site")

    @cached_property
    def _connection(self) -> duckdb.DuckDBPyConnection:
        is_tiny = sum(each.size for each in self.manifest.members.values()) < _TINY_BYTES
        connection = connect([self.folder], concurrency=self._concurrency, tiny=is_tiny)
        return self._cleanup.enter_context(connection)

    def database_with(self, additions: Additions) -> Database:
        """A user's signatures change what the views hold, so they get views of their own."""
        if not additions:
            return self.database
        return self.attach(self._connection, f"_own_{next(self._numbers)}", additions)

    @contextmanager
    def database_at(self, time: datetime, additions: Additions) -> Iterator[Database]:
        """The views at another time, whose memory is freed afterwards."""
        name, viewpoint = f"_then_{next(self._numbers)}", self._timespan.at(Moment(time))
        database = self.attach(self._connection, name, additions, viewpoint)
        yield database
        self._attached.remove(database)
        self._connection.execute(f"DETACH {name}")

    def attach(
        self,
        connection: duckdb.DuckDBPyConnection,
        name: str,
        additions: Additions = NO_ADDITIONS,
        viewpoint: Viewpoint | None = None,
    ) -> Database:
        """Its views, as a new catalog of a connection that may read its folder."""
        try:
            stored = self.folder, self.manifest
            database = Database(connection, name, *stored, additions, viewpoint or self.viewpoint)
            self._attached.append(database)
            return database
        except duckdb.OutOfMemoryException as error:
            raise self.query_error(error) from error
        except _BAD_DATA as error:
            raise self.damage() or DamagedError(self.path, str(error)) from error

    def interrupt(self) -> None:
        """Stop the queries that are running, from any thread."""
        for database in self._attached:
            database.interrupt()

    def close(self) -> None:
        self._cleanup.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        try:
            if isinstance(error, _BAD_DATA) and (failure := self._explain(error)):
                raise failure from error
        finally:
            self.close()

    def query(self, sql: str) -> duckdb.DuckDBPyConnection:
        """Run the analyst's own SQL."""
        try:
            return self.database.execute(sql)
        except duckdb.Error as error:
            raise self.query_error(error) from error

    def query_error(self, error: duckdb.Error) -> KubecoronerError:
        return query_error(error, [self], {})

    @contextmanager
    def explaining_errors(self) -> Iterator[None]:
        """Turns an error that the bundle's data caused into one that says so."""
        try:
            yield
        except _BAD_DATA as error:
            raise self._explain(error) or error from None

    @property
    def queries_at_once(self) -> int:
        if self._concurrency > 1:
            return 1
        # On a small bundle the time goes into planning, which DuckDB does on the caller's thread,
        # and many threads wait for a view. On a large one each query has all the cores.
        size = sum(member.size for member in self.manifest.members.values())
        return 8 if size < SMALL_BYTES else 2

    def _explain(self, error: Exception) -> KubecoronerError | None:
        if isinstance(error, duckdb.OutOfMemoryException):
            return KubecoronerError(f"Cannot analyze {self.path}. {memory.out_of_memory_message()}")
        if not isinstance(error, CUT_SHORT) and (damage := self.damage()):
            return damage
        if isinstance(error, duckdb.Error):
            return KubecoronerError(f"Cannot analyze {self.path}: {str(error).splitlines()[0]}")
        return None

    def damage(self) -> DamagedError | None:
        """This reads every value, so it waits until something has failed."""
        found = content_problems(self.folder, self.manifest.tables)
        problems = [f"{table.member} {how}" for table, how in found.items()]
        return DamagedError(self.path, *problems) if problems else None


def query_error(
    error: duckdb.Error, bundles: Iterable[OpenBundle], columns: Mapping[str, list[str]]
) -> KubecoronerError:
    """Why a query failed, starting with any damage that could be the cause."""
    suspects = [] if isinstance(error, _NOT_CAUSED_BY_DATA) else bundles
    damage = filter(None, (bundle.damage() for bundle in suspects))
    return KubecoronerError("\n".join([*map(str, damage), reworded(error, columns)]))
