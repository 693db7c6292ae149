"""The time zone in which times are shown. Analysis itself is always in UTC."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

_OFFSET = re.compile(r"(?i)(?:UTC|GMT)?([+-])([01]?[0-9]|2[0-3])(?::?([0-5][0-9]))?")
# What the macro `time_text` writes.
_TIME_TEXT = re.compile(r"\b(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d) UTC\b(?![+-]\d)")


def parse_zone(text: str) -> tzinfo:
    """Read `Asia/Shanghai`, `+08:00` or `UTC-5`."""
    if text.upper() in ("UTC", "Z"):
        return UTC
    if parts := _OFFSET.fullmatch(text):
        offset = timedelta(hours=int(parts[2]), minutes=int(parts[3] or 0))
        return timezone(-offset if parts[1] == "-" else offset)
    try:
        return ZoneInfo(text)
    except (ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise ValueError(
            f"{text!r} is not a time zone; write it like Asia/Shanghai, +08:00 or site"
        ) from error


def in_zone(time: datetime, zone: tzinfo) -> datetime:
    try:
        return time.astimezone(zone)
    except (OverflowError, ValueError):  # such as a certificate that is valid until the end of 9999
        return time


def offset_name(time: datetime) -> str:
    """`UTC` or `UTC+08:00`. A short name such as CST stands for several zones."""
    return str(timezone(time.utcoffset() or timedelta()))


def rfc3339(time: datetime, precision: str) -> str:
    return time.isoformat(timespec=precision).replace("+00:00", "Z")


def time_text(time: datetime) -> str:
    """As the macro of this name writes it, and `text_in_zone` finds it."""
    return f"{time.astimezone(UTC):%Y-%m-%d %H:%M:%S} UTC"


def text_in_zone(text: str, zone: tzinfo) -> str:
    """The text, with each time that a rule wrote into it moved to the zone."""

    def moved(found: re.Match[str]) -> str:
        try:
            time = in_zone(datetime.fromisoformat(f"{found[1]}Z"), zone)
        except ValueError:
            return found[0]
        return f"{time.replace(tzinfo=None)} {offset_name(time)}"

    return _TIME_TEXT.sub(moved, text)
