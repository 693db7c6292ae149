"""Turns the raw text of logs into rows, a batch at a time."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

import polars as pl
from msgspec import Struct, structs

from kubecoroner.snapshot.bundle.schema import Coverage, LogStream
from kubecoroner.snapshot.logs.line_times import (
    KLOG_TIME,
    STAMP,
    SYSLOG_TIME,
    from_stamp,
    stated_times,
    without_year,
)

# The kubelet sends these in place of a log, with status 200.
KUBELET_ERRORS = (b"unable to retrieve container logs", b"failed to try resolving symlinks")

_STAMP = f"^{STAMP}"
_CRI = rf"(?P<stamp>{_STAMP}) (?P<pipe>stdout|stderr) (?P<tag>[PF])(?::\S*)?(?: |$)(?P<text>.*)"
_DOCKER = r'^\{"log":'
# What the journal and syslog put before a message: a time, the host and the sender.
_SENDER = r" \S+ [^\s:]+: ?"
_JOURNAL = rf"(?P<stamp>{_STAMP}){_SENDER}"
_SYSLOG = f"^{SYSLOG_TIME}"
_LOGFMT = rf'^time="?({STAMP})'
_RUNTIME_PREFIX = re.compile(f"{_CRI}|{_DOCKER}")
_UPTIME = r"^\[ *([0-9]{1,10}\.[0-9]+)\] "
_LINES_A_CHUNK = 20_000


@dataclass(frozen=True)
class LogClock:
    """What completes a time that has no year, no zone, or counts from the boot."""

    written_by: datetime  # about when the last line was written
    utc_offset: int = 0
    boot: datetime | None = None


class LogChunk(Struct, frozen=True):
    """Whole lines of one stream, each of which may start with an RFC 3339 time and a space."""

    stream: LogStream
    first_line: int
    text: bytes

    @property
    def lines(self) -> int:
        return self.text.count(b"\n") + (not self.text.endswith(b"\n"))


def scope_of(stream: LogStream) -> Coverage:
    """The same row whoever gave the log, so that the newer copy can replace the older."""
    return Coverage(
        source="logs",
        target=stream.stream,
        api_group="" if stream.pod else None,
        kind="Pod" if stream.pod else None,
        namespace=stream.namespace,
        node=stream.node,
        name=stream.pod,
        status="complete",
    )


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
        .with_columns(time=from_stamp(pl.col("stamp")))
        .with_columns(
            message=pl.when(pl.col("time").is_null())
            .then(raw)
            .otherwise(raw.str.strip_prefix(pl.col("stamp")).str.strip_prefix(" "))
            .str.strip_suffix("\r")
        )
        .drop("first", "raw", "stamp")
    )


def to_chunk(stream: LogStream, lines: pl.DataFrame, first_line: int = 1) -> LogChunk:
    """Make a record of the result of `host_lines` or `container_lines`."""
    return LogChunk(stream, first_line, lines.select(_stamped_text()).item().encode() + b"\n")


def texts_by_log(lines: pl.DataFrame) -> Iterator[tuple[int, bytes]]:
    """The texts for the chunks of many streams at once, each with its value of `log`."""
    number = pl.int_range(pl.len()).over("log")
    parts = lines.group_by("log", part=number // _LINES_A_CHUNK, maintain_order=True)
    for log, _, text in parts.agg(_stamped_text()).iter_rows(buffer_size=16):
        yield log, text.encode() + b"\n"


def host_lines(text: bytes, clock: LogClock) -> pl.DataFrame:
    """`time` and `message` of journal, syslog, klog, logfmt and dmesg lines, in any mixture."""
    raw, message = pl.col("raw"), pl.col("message")
    uptime = message.str.extract(_UPTIME).cast(pl.Float64) * 1e6
    offset = timedelta(seconds=clock.utc_offset)
    return (
        _split(text)
        .with_columns(
            message=raw.str.replace(f"{_JOURNAL}|{_SYSLOG}{_SENDER}", ""),
            syslog=raw.str.extract_groups(_SYSLOG),
        )
        .with_columns(klog=message.str.extract_groups(KLOG_TIME))
        .select(
            time=pl.coalesce(
                from_stamp(raw.str.extract(_STAMP, 0)),
                without_year(pl.col("syslog"), clock.written_by) - offset,
                without_year(pl.col("klog"), clock.written_by) - offset,
                from_stamp(message.str.extract(_LOGFMT)),
                pl.lit(clock.boot, pl.Datetime("us", "UTC"))
                + uptime.round().cast(pl.Int64).cast(pl.Duration("us")),
            ),
            message=message.str.replace(f"{_STAMP} ", ""),
        )
    )


def container_lines(text: bytes) -> pl.DataFrame:
    """`time` and `message` of a CRI or Docker JSON log, with the parts of long lines joined."""
    return _joined(_split(text).with_columns(log=0)).drop("log")


def lines_of_logs(texts: Sequence[str], written_by: datetime) -> pl.DataFrame:
    """The lines of logs that are no journals. Only the runtime's or kubectl's prefix is cut.

    `log` is the text's index. A line has a `time`, or a `local` time if it states no zone.
    They are parsed together, since a query costs as much as some thousand lines.
    """
    raw, stamp = pl.col("raw"), pl.col("stamp")
    lines = pl.DataFrame(
        {
            "raw": [text.removesuffix("\n").split("\n") if text else [] for text in texts],
            "is_runtimes": [bool(_RUNTIME_PREFIX.match(text)) for text in texts],
            "is_stamped": [bool(re.match(_STAMP, text)) for text in texts],
        },
        schema_overrides={"raw": pl.List(pl.String)},
    )
    lines = lines.with_row_index("log").explode("raw").drop_nulls()
    plain = lines.filter(~pl.col("is_runtimes")).with_columns(stamp=raw.str.extract(_STAMP, 0))
    unstamped = plain.select(pl.when(~pl.col("is_stamped")).then(raw)).to_series()
    plain = plain.hstack(stated_times(unstamped, written_by)).select(
        "log",
        "local",
        time=pl.coalesce(from_stamp(stamp), "time"),
        message=raw.str.replace(f"{_STAMP} ", ""),
    )
    return pl.concat([plain, _joined(lines.filter("is_runtimes"))], how="diagonal")


def _joined(lines: pl.DataFrame) -> pl.DataFrame:
    raw, cri, logged = pl.col("raw"), pl.col("cri").struct, pl.col("logged")
    docker = pl.when(raw.str.contains(_DOCKER)).then(raw).str.json_path_match
    ends_line = ~pl.col("partial")
    return (
        lines.with_columns(cri=raw.str.extract_groups(_CRI), logged=docker("$.log"))
        .select(
            "log",
            time=from_stamp(pl.coalesce(cri.field("stamp"), docker("$.time"))),
            pipe=pl.coalesce(cri.field("pipe"), docker("$.stream")),
            partial=pl.coalesce(cri.field("tag") == "P", ~logged.str.ends_with("\n"), False),
            message=pl.coalesce(cri.field("text"), logged.str.strip_suffix("\n"), raw),
        )
        # A line of stderr may come between the parts of one of stdout.
        .with_columns(whole=(ends_line.cum_sum() - ends_line).over("log", "pipe"))
        .group_by("log", "pipe", "whole", maintain_order=True)
        .agg(pl.col("time").first(), pl.col("message").str.join(""))
        .select("log", "time", pl.col("message").str.replace_all("\n", " ", literal=True))
    )


def _stamped_text() -> pl.Expr:
    stamp = pl.col("time").dt.strftime("%Y-%m-%dT%H:%M:%S%.6fZ")
    return pl.concat_str(stamp, "message", separator=" ", ignore_nulls=True).str.join("\n")


def _split(text: bytes) -> pl.DataFrame:
    lines = text.decode(errors="replace").removesuffix("\n").split("\n") if text else []
    return pl.DataFrame({"raw": lines}, {"raw": pl.String}).with_columns(
        pl.col("raw").str.strip_suffix("\r")
    )
