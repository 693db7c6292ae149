"""The Python API's view of a bundle."""

import warnings
from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Self, cast

import duckdb
import polars

from kubecoroner.analysis.findings import Finding, Report
from kubecoroner.analysis.rules import find_rules
from kubecoroner.opening import open_or_import
from kubecoroner.terminal import printable

Folder = str | PathLike[str]


class Case:
    """A bundle, open for questions. Get one from `kubecoroner.open`, in a `with`."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self._bundle = open_or_import(Path(path))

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
            return _data_frame(self._bundle.database.cursor_for(query).sql(query))
        except duckdb.Error as error:
            raise self._bundle.query_error(error) from error

    def findings(self, rules: Folder | Iterable[Folder] = ()) -> list[Finding]:
        """Run the built-in rules and those in the folders `rules`. Root causes come first."""
        return self.report(rules).findings

    def report(self, rules: Folder | Iterable[Folder] = ()) -> Report:
        """The findings, with what could not be checked and what was not collected."""
        folders = [rules] if isinstance(rules, str | PathLike) else rules
        report = self._bundle.report(find_rules(map(Path, folders)))
        for broken in report.broken_rules:
            warnings.warn(printable(f"{broken.rule}: {broken.missing}"), stacklevel=2)
        return report


def _data_frame(result: duckdb.DuckDBPyRelation) -> polars.DataFrame:
    # polars has no type for DuckDB's intervals, so they travel as microseconds.
    spans = [n for n, type in zip(result.columns, result.types, strict=True) if type == "INTERVAL"]
    if spans:
        quoted = ['"' + name.replace('"', '""') + '"' for name in spans]
        result = result.project(f"* REPLACE ({', '.join(f'epoch_us({q}) AS {q}' for q in quoted)})")
    return cast(polars.DataFrame, result.pl()).cast(dict.fromkeys(spans, polars.Duration("us")))
