"""Groups of log lines, for reading."""

from datetime import datetime
from typing import TextIO

from kubecoroner.analysis.render.results import write_table
from kubecoroner.analysis.result import Result


def write_patterns(groups: Result, out: TextIO) -> None:
    headings = [name.upper() for name in groups.columns]
    rows = ([*map(_cell, row)] for row in groups.rows)
    write_table(Result(headings, rows), out, like_kubectl=True)


def _cell(value: object) -> str:
    return f"{value:%Y-%m-%dT%H:%M:%SZ}" if isinstance(value, datetime) else str(value or "-")
