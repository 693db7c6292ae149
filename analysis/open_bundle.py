"""A bundle that is open for analysis."""

import re
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Self

import duckdb

from kubecoroner.analysis import catalog, overview, silencing
from kubecoroner.analysis.database import Database
from kubecoroner.analysis.diagnosis import Diagnosis
from kubecoroner.analysis.findings import Report
from kubecoroner.analysis.rules import Rulebook
from kubecoroner.analysis.silencing import Silence
from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.bundle.reader import unpack
from kubecoroner.wording import did_you_mean


class OpenBundle:
    """A private copy of a bundle's tables, and the database over it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="kubecoroner-")))
            self.manifest = unpack(path, folder)
            try:
                self.database = Database(folder, self.manifest)
            except duckdb.Error as error:
                raise KubecoronerError(f"{path} is damaged: {error}") from error
            stack.callback(self.database.close)
            self.close = stack.pop_all().close

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def query(self, sql: str) -> duckdb.DuckDBPyConnection:
        """Run the analyst's own SQL."""
        try:
            return self.database.execute(sql)
        except duckdb.Error as error:
            raise query_error(error) from error

    def report(self, rulebook: Rulebook, silences: Sequence[Silence] = ()) -> Report:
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


def query_error(error: duckdb.Error) -> KubecoronerError:
    # DuckDB's own suggestion knows only the views that have been built so far.
    if unknown := re.search(r"Table with name (\S+) does not exist", str(error)):
        views = list(catalog.public_views())
        return KubecoronerError(
            f"There is no view {unknown[1]}.{did_you_mean(unknown[1], views)} "
            f"The views are: {', '.join(views)}."
        )
    if isinstance(error, duckdb.PermissionException):
        return KubecoronerError("SQL here reads the bundle and no other file.")
    return KubecoronerError(str(error).strip())
