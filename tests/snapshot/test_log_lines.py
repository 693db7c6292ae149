"""Raw log text becomes rows, and no line is lost for being odd."""

from datetime import UTC, datetime

import pytest

from kubecoroner.snapshot.bundle.schema import LogStream
from kubecoroner.snapshot.log_lines import LogChunk, to_rows

NOON = datetime(2025, 3, 1, 12, tzinfo=UTC)


@pytest.mark.parametrize(
    ("line", "time", "message"),
    [
        (b"2025-03-01T12:00:00.123456789Z ready", NOON.replace(microsecond=123456), "ready"),
        (b"2025-03-01T12:00:00Z ready", NOON, "ready"),
        (b"2025-03-01T20:00:00.0+08:00 ready", NOON, "ready"),
        (b"2025-03-01T07:00:00-0500 ready", NOON, "ready"),
        (b"2025-03-01T12:00:00Z   at main()\r", NOON, "  at main()"),
        (b"2025-03-01T12:00:00Z ", NOON, ""),
        (b"2025-03-01T12:00:00Z 2020-01-01T00:00:00Z own", NOON, "2020-01-01T00:00:00Z own"),
        (b"2025-03-01T12:00:00Z \xff\x00", NOON, "\ufffd\x00"),
        (b"2025-13-41T12:00:00Z no such day", None, "2025-13-41T12:00:00Z no such day"),
        (b"no time", None, "no time"),
        (b"", None, ""),
    ],
)
def test_a_line_is_split_into_time_and_message(
    line: bytes, time: datetime | None, message: str
) -> None:
    rows = to_rows([LogChunk(LogStream("app"), 1, line + b"\n")])
    assert rows.select("time", "message").rows() == [(time, message)]


def test_interleaved_chunks_are_numbered_and_grouped_by_stream() -> None:
    web, db = LogStream("web"), LogStream("db")
    chunks = [LogChunk(web, 1, b"a\n\n"), LogChunk(db, 1, b"x\n"), LogChunk(web, 3, b"unfinished")]
    assert to_rows(chunks).select("stream", "line", "message").rows() == [
        ("db", 1, "x"),
        ("web", 1, "a"),
        ("web", 2, ""),
        ("web", 3, "unfinished"),
    ]
