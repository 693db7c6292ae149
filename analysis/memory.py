"""How much memory DuckDB may use before it spills to the private folder."""

import os

import duckdb

from kubecoroner.errors import KubecoronerError
from kubecoroner.wording import parse_size

VARIABLE = "KUBECORONER_MEMORY_LIMIT"

_DEFAULT_SHARE = 0.8  # what DuckDB takes of the machine's memory, or of the container's
_UNCOUNTED = 450 * 10**6  # Python, the findings, and buffers that DuckDB leaves out of its count


def confine(connection: duckdb.DuckDBPyConnection) -> None:
    if wanted := os.environ.get(VARIABLE):
        try:
            total = parse_size(wanted)
        except ValueError as error:
            raise KubecoronerError(f"{VARIABLE}: {error}.") from error
    else:
        [(default,)] = connection.execute("SELECT current_setting('memory_limit')").fetchall()
        total = int(parse_size(default) / _DEFAULT_SHARE)
    share = min(_DEFAULT_SHARE * total, max(total - _UNCOUNTED, total / 2))
    connection.execute(f"SET memory_limit = '{share:.0f}B'")
