"""The Python API's view of a bundle."""

import threading
import warnings
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from datetime import datetime
from functools import cached_property
from os import PathLike, fspath
from pathlib import Path
from typing import Self, cast

import duckdb
import polars

from kubecoroner.analysis.diagnosis.diagnosis import diagnose
from kubecoroner.analysis.diagnosis.rulebook import find_rules
from kubecoroner.analysis.findings import Finding, Report
from kubecoroner.analysis.workbench.workbench import Workbench
from kubecoroner.errors import KubecoronerError
from kubecoroner.moments import Moment
from kubecoroner.opening import by_name, open_or_import
from kubecoroner.snapshot.bundle.decryption import using_identities
from kubecoroner.terminal import printable

Folder = str | PathLike[str]
_File = str | PathLike[str]


class Case:
    """A bundle, open for questions. Get one from `kubecoroner.open`, in a `with`."""

    def __init__(
        self,
        path: _File,
        *,
        identity: _File | Iterable[_File] | None = None,
        at: datetime | None = None,
    ) -> None:
        [self._name] = by_name([Path(path)])
        files = [identity] if isinstance(identity, str | PathLike) else identity or ()
        with using_identities([fspath(each) for each in files], "identity"):
            self._bundle = open_or_import(Path(path), at=Moment(at) if at else None)
        self._one_at_a_time = threading.Lock()
        self._closed = False
        self._cleanup = ExitStack()
        self._cleanup.callback(self._bundle.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Remove the private copy of the bundle's tables."""
        self._closed = True
        self._cleanup.close()

    def sql(
        self, query: str, parameters: Mapping[str, object] | Sequence[object] | None = None
    ) -> polars.DataFrame:
        """Run a query over the views, with `parameters` for its `$name`s or its `?`s."""
        values = dict(parameters) if isinstance(parameters, Mapping) else parameters
        with self._one_at_a_time:
            self._check_open()
            try:
                cursor = self._workbench.cursor_for(query)
                return _data_frame(cursor.sql(query, params=values))
            except duckdb.Error as error:
                raise self._workbench.query_error(error) from error

    def findings(self, rules: Folder | Iterable[Folder] = ()) -> list[Finding]:
        """Run the built-in rules and those in the folders `rules`. Root causes come first."""
        return self.report(rules).findings

    def report(self, rules: Folder | Iterable[Folder] = ()) -> Report:
        """The findings, with what could not be checked and what was not collected."""
        self._check_open()
        folders = [rules] if isinstance(rules, str | PathLike) else rules
        rulebook = find_rules(map(Path, folders))
        report = diagnose(self._bundle, rulebook)
        broken = (f"{each.rule}: {each.missing}" for each in report.broken_rules)
        for problem in (*rulebook.warnings, *broken):
            warnings.warn(printable(problem), stacklevel=2)
        return report

    def _check_open(self) -> None:
        if self._closed:
            raise KubecoronerError(f"The case {self._name} is closed. Open it again.")

    @cached_property
    def _workbench(self) -> Workbench:
        return self._cleanup.enter_context(closing(Workbench({self._name: self._bundle})))


def _data_frame(result: duckdb.DuckDBPyRelation | None) -> polars.DataFrame:
    if result is None:  # a statement such as CREATE
        return polars.DataFrame()
    # polars has no type for DuckDB's intervals, so they are passed as microseconds.
    spans = [n for n, type in zip(result.columns, result.types, strict=True) if type == "INTERVAL"]
    if spans:
        quoted = ['"' + name.replace('"', '""') + '"' for name in spans]
        result = result.project(f"* REPLACE ({', '.join(f'epoch_us({q}) AS {q}' for q in quoted)})")
    return cast(polars.DataFrame, result.pl()).cast(dict.fromkeys(spans, polars.Duration("us")))
