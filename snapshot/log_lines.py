"""Turns the raw text of logs into rows, a batch at a time."""

from collections.abc import Sequence

import polars as pl
from msgspec import Struct, structs

from kubecoroner.snapshot.bundle.schema import LogStream

_STAMP = r"^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9:.]{8,18}(?:Z|[+-][0-9]{2}:?[0-9]{2})"


class LogChunk(Struct, frozen=True):
    """Whole lines of one stream, each of which may start with an RFC 3339 time and a space."""

    stream: LogStream
    first_line: int
    text: bytes


def to_rows(chunks: Sequence[LogChunk]) -> pl.DataFrame:
    """The `logs` table's columns, but for `capture`, with each stream's lines together."""
    chunks = sorted(chunks, key=lambda chunk: (chunk.stream.stream, chunk.first_line))
    streams = pl.DataFrame(
        [structs.astuple(chunk.stream) for chunk in chunks],
        schema=dict.fromkeys(LogStream.__struct_fields__, pl.String) | {"previous": pl.Boolean},
        orient="row",
    )
    texts = [chunk.text.decode(errors="replace").removesuffix("\n") for chunk in chunks]
    first, raw = pl.col("first"), pl.col("raw")
    return (
        streams.with_columns(
            first=pl.Series([chunk.first_line for chunk in chunks]),
            raw=pl.Series(texts).str.split("\n"),
        )
        .with_columns(line=pl.int_ranges(first, first + raw.list.len()))
        .explode("raw", "line")
        .with_columns(stamp=raw.str.extract(_STAMP, 0))
        .with_columns(time=_time(pl.col("stamp")))
        .with_columns(
            message=pl.when(pl.col("time").is_null())
            .then(raw)
            .otherwise(raw.str.strip_prefix(pl.col("stamp")).str.strip_prefix(" "))
            .str.strip_suffix("\r")
        )
        .drop("first", "raw", "stamp")
    )


def _time(stamp: pl.Expr) -> pl.Expr:
    return stamp.str.to_datetime(
        "%Y-%m-%dT%H:%M:%S%.f%#z", time_unit="us", time_zone="UTC", strict=False, cache=False
    )
