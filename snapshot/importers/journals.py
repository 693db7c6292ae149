"""The journal in each form of `journalctl -o`, and syslog's files."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta
from typing import Any

import polars as pl

from kubecoroner.snapshot.importers.zone_names import IN_DIGITS
from kubecoroner.snapshot.logs.line_times import (
    CLOCK,
    STAMP,
    SYSLOG_TIME,
    from_epoch,
    from_stamp,
    stated_times,
    without_year,
)
from kubecoroner.snapshot.logs.log_lines import LogClock

_TIMES = (
    rf"(?P<stamp>{STAMP})",  # short-iso
    rf"[^ ]{{1,8}} (?P<date>[0-9-]{{10}}) (?P<full>{CLOCK}) (?P<zone>[A-Z0-9+-]{{2,5}})",
    r"(?P<epoch>1[0-9]{9}\.[0-9]{6})",  # short-unix
    r"\[ *[0-9]+\.[0-9]+(?: <[ 0-9.*]+>)? *\]",  # short-monotonic and short-delta
    SYSLOG_TIME,
)
# Both Python and polars read this one.
_PREFIX = (
    rf"^(?:{'|'.join(_TIMES)})(?: (?P<host>[A-Za-z0-9_.-]+))?"
    r" (?P<sender>[^ :\[]+)(?P<pid>\[[0-9]+\])?:(?: |$)"
)
_ENTRY = re.compile(_PREFIX)
_LEVEL = re.compile(r"(?i)trace|debug|info|notice|warn(ing)?|err(or)?|fatal|crit(ical)?")
_SAMPLE_BYTES = 20_000

_BANNER = r"(?:-- .* --\n)*"
_JSON = re.compile(rf'{_BANNER}[\s\x1e]*(?:data: )?\{{\s*"')
_EXPORT = re.compile(rf"{_BANNER}\s*__(?:CURSOR|REALTIME_TIMESTAMP)=")
_VERBOSE = re.compile(r"(?m)^(\S+ [\d-]{10} [\d:.]+ \S+) \[s=\w+;.*\]\n")
_NEXT_OBJECT = re.compile(r"(?m)^(?:\x1e|data: )?(?=\{)")


def is_journal(text: str) -> bool:
    lines = re.findall(r"(?m)^(?:[^\s-]| \d[月월]).*", text[:_SAMPLE_BYTES])
    return sum(map(_is_entry, lines)) * 2 > len(lines)


def first_host(text: str) -> str | None:
    entries = map(_ENTRY.match, filter(_is_entry, text[:_SAMPLE_BYTES].split("\n")))
    return next((entry["host"] for entry in entries if entry), None)


def has_fields(text: str) -> bool:
    """Whether it is in a form that gives each entry's fields: JSON, `export` or `verbose`."""
    start = text[:_SAMPLE_BYTES]
    is_json = '"__REALTIME_TIMESTAMP"' in start and _JSON.match(start)
    return bool(is_json or _EXPORT.match(start) or (";i=" in start and _VERBOSE.search(start)))


def in_short_form(text: str) -> str:
    """A journal that `has_fields`, as the lines that journalctl prints without `-o`."""
    reader = _json if _JSON.match(text) else _export if _EXPORT.match(text) else _verbose
    return "".join(map(_line, reader(text)))


def journal_lines(text: str, clock: LogClock) -> pl.DataFrame:
    """`time`, `host`, `sender` and `message`."""
    text = re.sub(r"(?m)^-- (Logs|Journal) begins? at .*\n", "", text).rstrip()
    lines = _parsed(text, clock)
    offset = timedelta(seconds=clock.utc_offset)
    lines = lines.with_columns(time=pl.coalesce("time", pl.col("local") - offset))
    if lines["time"].is_null().all():  # it counts from the boot, but a message may say more
        own = stated_times(lines["message"], clock.written_by)
        lines = lines.with_columns(own.select(pl.coalesce("time", pl.col("local") - offset)))
    return lines.drop("local")


def runs_backwards(lines: pl.DataFrame) -> bool:
    times = lines["time"].drop_nulls()
    return (times < times.shift()).sum() > (times > times.shift()).sum()


def utc_offset(text: str, clock: LogClock) -> int | None:
    """In seconds. A message that has its own time, with a zone, shows the journal's zone."""
    lines = _parsed(text[-_SAMPLE_BYTES:], clock)
    ahead = (lines["local"] - stated_times(lines["message"], clock.written_by)["time"]).median()
    if not isinstance(ahead, timedelta) or abs(ahead) > timedelta(hours=15):
        return None
    offset = round(ahead.total_seconds() / 900) * 900
    return offset if abs(ahead.total_seconds() - offset) < 60 else None


def _parsed(text: str, clock: LogClock) -> pl.DataFrame:
    raw, parts = pl.col("raw"), pl.col("parts").struct
    zone = parts["zone"].replace(IN_DIGITS)
    return (
        pl.DataFrame({"raw": text.split("\n")})
        .with_columns(parts=raw.str.extract_groups(_PREFIX))
        .select(
            parts.field("host", "sender")
            .fill_null(strategy="forward")
            .fill_null(strategy="backward"),
            time=pl.coalesce(
                from_stamp(parts["stamp"]),
                from_stamp(pl.format("{}T{}{}", parts["date"], parts["full"], zone)),
                from_epoch(parts["epoch"].cast(pl.Float64)),
            ),
            local=pl.coalesce(
                without_year(pl.col("parts"), clock.written_by),
                from_stamp(pl.format("{}T{}Z", parts["date"], parts["full"])),
            ),
            message=raw.str.replace(_PREFIX, ""),
        )
    )


def _is_entry(line: str) -> bool:
    """A program's own line may also start with a time, a word and a name with a colon."""
    if not (found := _ENTRY.match(line)):
        return False
    is_syslog = found["month"] and found["host"] and not _LEVEL.fullmatch(found["host"])
    return bool(found["pid"] or found["sender"] == "kernel" or is_syslog)


def _line(entry: dict[str, Any] | str) -> str:
    if isinstance(entry, str):
        return entry
    micros, message = str(entry.get("__REALTIME_TIMESTAMP")), entry.get("MESSAGE") or ""
    with suppress(TypeError, ValueError):  # JSON has it as bytes if it is not plain text
        message = bytes(message).decode(errors="replace") if isinstance(message, list) else message
    names = (entry.get(key) for key in ("SYSLOG_IDENTIFIER", "_COMM", "_SYSTEMD_UNIT"))
    sender = re.sub(r"\.service$|[\s:\[]", "", str(next(filter(None, names), "unknown")))
    time = entry.get("time") or f"{micros[:-6]}.{micros[-6:]}"
    prefix = " ".join(map(str, filter(None, (time, entry.get("_HOSTNAME"), sender))))
    return f"{prefix}[0]: {message}".rstrip().replace("\n", "\n    ") + "\n"


def _json(text: str) -> Iterator[dict[str, Any] | str]:
    """What cannot be parsed, such as an entry that was cut, stays text."""
    for part in filter(str.strip, _NEXT_OBJECT.split(text)):
        try:
            entry, end = json.JSONDecoder(strict=False).raw_decode(part)
        except (ValueError, RecursionError):
            entry = None
        if isinstance(entry, dict) and "__REALTIME_TIMESTAMP" in entry:
            yield entry
            part = part[end:]
        if part.strip():
            yield f"{part.strip()}\n"


def _export(text: str) -> Iterator[dict[str, Any]]:
    for entry in re.split(r"\n\n(?=__)", text):
        # A message of several lines follows its length, which has lost its NUL bytes by now.
        yield _fields(re.sub(r"(?ms)^MESSAGE\n.[\x01-\x08]?", "MESSAGE=", entry))


def _verbose(text: str) -> Iterator[dict[str, Any] | str]:
    before, *rest = _VERBOSE.split(text)
    yield before
    for time, entry in zip(rest[::2], rest[1::2], strict=True):
        yield _fields(re.sub(r"(?m)^    ", "", entry)) | {"time": time}


def _fields(entry: str) -> dict[str, Any]:
    _, *rest = re.split(r"(?:^|\n)([A-Z_][A-Z0-9_]*)=", entry)
    return dict(zip(rest[::2], rest[1::2], strict=True))
