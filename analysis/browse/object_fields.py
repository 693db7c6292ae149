"""Reads an object's fields by JSONPath, and formats ages as kubectl does."""

import re
from collections.abc import Callable, Iterable
from datetime import datetime
from functools import cache
from itertools import takewhile
from typing import Any

_Step = Callable[[Any], Iterable[Any]]
_STEP = re.compile(
    r"""\[\?\(@(?P<field>[\w.]+) *(?P<test>[=!]=) *["']?(?P<value>.*?)["']?\)\]"""
    r"""|\[(?P<index>-?\d+|\*)\]|\[["'](?P<quoted>.*?)["']\]|(?P<key>(?:\\.|[^.\[])+)"""
)
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "y": 365 * 86400}
# Below so many of a unit, an age is given in these units.
_AGES = (
    (2, "m", "s"),
    (10, "m", "ms"),
    (3, "h", "m"),
    (8, "h", "hm"),
    (2, "d", "h"),
    (8, "d", "dh"),
    (2, "y", "d"),
    (8, "y", "yd"),
)


class Fields:
    """An object, any part of which may be missing."""

    def __init__(self, document: object, now: datetime) -> None:
        self._document = document
        self.now = now

    def all(self, path: str) -> list[Any]:
        keys, steps = _parsed(path)
        start = _below(self._document, keys)
        if start is None:
            return []
        found = [start]
        for step in steps:
            found = [child for value in found for child in step(value) if child is not None]
        return found

    def get(self, path: str, default: Any = None) -> Any:
        keys, steps = _parsed(path)
        value = next(iter(self.all(path)), None) if steps else _below(self._document, keys)
        return default if value is None else value

    def each(self, path: str) -> list["Fields"]:
        return [Fields(part, self.now) for part in _items(self.get(path)) if part is not None]

    def number(self, path: str) -> int:
        value = self.get(path)
        return value if isinstance(value, int) else 0

    def pairs(self, path: str) -> dict[str, Any]:
        value = self.get(path)
        return dict(sorted(value.items())) if isinstance(value, dict) else {}

    def time(self, *paths: str) -> datetime | None:
        """The first of these fields that holds a time."""
        for path in paths:
            try:
                moment = datetime.fromisoformat(self.get(path))
            except (TypeError, ValueError):
                continue
            if moment.tzinfo:
                return moment
        return None

    def age(self, *paths: str) -> str:
        moment = self.time(*paths)
        return short_duration((self.now - moment).total_seconds()) if moment else "<unknown>"


def short_duration(seconds: float) -> str:
    left = max(int(seconds), 0)  # an object may be created while the capture runs
    units = next((units for n, unit, units in _AGES if left < n * _SECONDS[unit]), "y")
    text = ""
    for unit in units:
        amount, left = divmod(left, _SECONDS[unit])
        text += f"{amount}{unit}" if amount or not text else ""
    return text


@cache
def _parsed(path: str) -> tuple[list[str], list[_Step]]:
    """The plain keys that it starts with, which are quick to follow, and the steps after them."""
    parts = list(_STEP.finditer(path))
    keys = list(takewhile(bool, map(_key, parts)))
    return keys, [*map(_step, parts[len(keys) :])]


def _key(found: re.Match[str]) -> str:
    return (found["key"] or found["quoted"] or "").replace("\\", "")


def _below(value: Any, keys: list[str]) -> Any:
    for key in keys:
        if not isinstance(value, dict):
            return None
        value = value.get(key)
    return value


def _step(found: re.Match[str]) -> _Step:
    if key := _key(found):
        return lambda value: [value.get(key)] if isinstance(value, dict) else []
    if found["index"] == "*":
        return _items
    if found["index"]:
        return lambda value: _items(value)[int(found["index"]) :][:1]

    keys = [*filter(None, (found["field"] or "").split("."))]
    wanted, is_equal = found["value"], found["test"] == "=="

    def passes(item: Any) -> bool:
        value = _below(item, keys)
        text = str(value).lower() if isinstance(value, bool) else str(value)
        return bool((text == wanted) == is_equal)

    return lambda value: filter(passes, _items(value))


def _items(value: object) -> list[Any]:
    return value if isinstance(value, list) else []
