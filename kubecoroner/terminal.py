"""Keeps text from a cluster from acting on the reader's terminal."""

import re

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Drop colours and spell out other control characters, but for tabs and newlines."""
    plain = _COLOUR.sub("", text)
    return _CONTROL.sub(lambda control: control[0].encode("unicode_escape").decode(), plain)


def one_line(text: str) -> str:
    return printable(text).replace("\n", r"\n").replace("\t", " ")


def printable_json(document: bytes) -> str:
    """The same JSON value, with escapes for the control characters that JSON lets through."""
    text = document.decode().replace("\r", " ")  # unescaped, it can only stand between values
    return _CONTROL.sub(lambda control: f"\\u{ord(control[0]):04x}", text)
