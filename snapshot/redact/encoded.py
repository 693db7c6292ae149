"""Text that stands inside other text in base64, or percent-encoded."""

import base64
import re
from collections.abc import Iterator
from urllib.parse import unquote

# Only these characters encode ASCII, so hex ids and ciphertext seldom have four such groups.
_GROUP = r"[CDI-Za-f][AC-HQS-Xgi-nwyz0-3][ABEFIJMNQRUVYZcdghklopstwx014589][A-Za-z0-9+/]"
_BASE64_CLUE = re.compile(rf"(?:{_GROUP}){{4}}")
_BASE64 = re.compile(r"[A-Za-z0-9+/]{16,}=*")
_ESCAPE = r"%(?:0A|2[02]|3[AD]|40|[C-E][0-9A-F]%)"
_PERCENT_ENCODED = re.compile(rf"(?<![\w.~%+-])[\w.~%+-]*?{_ESCAPE}[\w.~%+-]*")

CLUE = f"{_BASE64_CLUE.pattern}|{_ESCAPE}"


def find_encoded(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, the end and the decoded text of each encoded run."""
    for run in _BASE64.finditer(text):
        if first := _BASE64_CLUE.search(run[0]):
            digits = run[0][first.start() % 4 :].rstrip("=")
            whole = digits[:-1] if len(digits) % 4 == 1 else digits + "=="
            yield _start(run), run.end(), base64.b64decode(whole).decode(errors="replace")
    for run in _PERCENT_ENCODED.finditer(text) if "%" in text else ():
        yield _start(run), run.end(), unquote(run[0])


def _start(run: re.Match[str]) -> int:
    """After a backslash, the first letters belong to an escape."""
    if not run.string.endswith("\\", 0, run.start()):
        return run.start()
    return run.start() + (len("u0026") if run[0].startswith("u00") else 1)
