"""Keeps text from a cluster from acting on the reader's terminal."""

import re

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Drop colours and spell out other control characters, but for tabs and newlines."""
    plain = _COLOUR.sub("", text)
    return _CONTROL.sub(lambda control: control[0].encode("unicode_escape").decode(), plain)
