"""A bundle that is open for analysis."""

import re
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Self

import duckdb
import msgspec

from kubecoroner.analysis import catalog, overview, silencing
from kubecoroner.analysis.database import Database
from kubecoroner.analysis.diagnosis import Diagnosis
from kubecoroner.analysis.findings import Report
from kubecoroner.analysis.rules import Rulebook
from kubecoroner.analysis.silencing import Silence
from kubecoroner.analysis.soundness import content_problems
from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.bundle.reader import DamagedError, unpack
from kubecoroner.wording import did_you_mean

# What a value that the format forbids can raise, in SQL or in the code that takes its result.
_BAD_DATA = (duckdb.Error, msgspec.DecodeError, ValueError, TypeError, OverflowError)
_NO_FAULT_OF_THE_DATA = (
    duckdb.ParserException,
    duckdb.BinderException,
    duckdb.CatalogException,
    duckdb.PermissionException,
    duckdb.InterruptException,
)


class OpenBundle:
    """A private copy of a bundle's tables, and the database over it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with ExitStack() as stack:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="kubecoroner-"))
            self._folder = Path(folder)
            self.manifest = unpack(path, self._folder)
            try:
                self.database = Database(self._folder, self.manifest)
            except _BAD_DATA as error:
                raise self._damage() or DamagedError(path, str(error)) from error
            stack.callback(self.database.close)
            self.close = stack.pop_all().close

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
        worded = _reworded(error)
        damage = None if isinstance(error, _NO_FAULT_OF_THE_DATA) else self._damage()
        return KubecoronerError(f"{damage}\n{worded}" if damage else worded)

    def report(self, rulebook: Rulebook, silences: Sequence[Silence] = ()) -> Report:
        try:
            report = self._report(rulebook, silences)
        except _BAD_DATA as error:
            raise self._explain(error) or error from None
        if len(report.broken_rules) > len(rulebook.broken) and (damage := self._damage()):
            raise damage
        return report

    def _report(self, rulebook: Rulebook, silences: Sequence[Silence]) -> Report:
        diagnosis = Diagnosis(self.database, rulebook)
        findings, silenced = silencing.apply(diagnosis.findings, silences)
        return Report(
            site=overview.describe_site(self.database, self.path, self.manifest),
            findings=findings,
            silenced=silenced,
            not_checked=diagnosis.not_checked,
            gaps=overview.find_gaps(self.database),
            rules_checked=len(diagnosis.checked),
        )

    def _explain(self, error: Exception) -> KubecoronerError | None:
        if damage := self._damage():
            return damage
        if isinstance(error, duckdb.Error):
            return KubecoronerError(f"Cannot analyze {self.path}: {str(error).splitlines()[0]}")
        return None

    def _damage(self) -> DamagedError | None:
        """This reads every value, so it waits until something has failed."""
        problems = [f"{t.member} {how}" for t, how in content_problems(self._folder).items()]
        return DamagedError(self.path, *problems) if problems else None


def _reworded(error: duckdb.Error) -> str:
    # DuckDB's own suggestion knows only the views that have been built so far.
    if unknown := re.search(r"Table with name (\S+) does not exist", str(error)):
        views = list(catalog.public_views())
        return (
            f"There is no view {unknown[1]}.{did_you_mean(unknown[1], views)} "
            f"The views are: {', '.join(views)}."
        )
    if isinstance(error, duckdb.PermissionException):
        return "SQL here reads the bundle and no other file, writes none, and loads no extension."
    return str(error).strip()
