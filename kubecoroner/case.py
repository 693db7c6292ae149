"""The Python API's view of a bundle."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Self, cast

import duckdb
import polars

from kubecoroner.analysis.findings import Finding
from kubecoroner.analysis.open_bundle import OpenBundle, query_error
from kubecoroner.analysis.rules import find_rules


class Case:
    """A bundle, open for questions. Get one from `kubecoroner.open`, in a `with`."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self._bundle = OpenBundle(Path(path))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Remove the private copy of the bundle's tables."""
        self._bundle.close()

    def sql(self, query: str) -> polars.DataFrame:
        """Run a query over the views."""
        try:
            return cast(polars.DataFrame, self._bundle.database.cursor_for(query).sql(query).pl())
        except duckdb.Error as error:
            raise query_error(error) from error

    def findings(self, rules: Iterable[str | PathLike[str]] = ()) -> list[Finding]:
        """Run the built-in rules and those in the folders `rules`. Root causes come first."""
        return self._bundle.report(find_rules(map(Path, rules))).findings
