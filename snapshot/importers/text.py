"""Text as people save it, turned into the text that the program printed."""

import codecs
import re

from kubecoroner.encoding import to_text

FOREIGN_MARK = "[redacted:other-tool]"

_TERMINAL_CODES = re.compile(r"\x1b(\[[0-9;?]*[A-Za-z]|\][^\x07\n]*\x07|\([A-Z])")
_FOREIGN_MARKS = re.compile(r"\*\*\*(HIDDEN|TOKEN_\w+)\*\*\*")
# A web page or a mail gives no-break spaces for indentation, and after a key or a line's time.
_LAYOUT = re.compile(r'(?m)^[ \xa0-]*(?:(?:"?[\w./-]+"?:|[\d-]{10}T[\d:.+Z-]+)\xa0)?')
_CONTROL_BYTES = re.compile(rb"[\x01-\x06\x0e-\x1a\x1c-\x1f]")
_SAMPLE = 4096


def decode(data: bytes, source: str) -> str:
    # A journal has runs of NUL after a power cut.
    text = to_text(data, source).replace("\0", "").replace("\ufeff", "")
    if "\r" in text:
        text = re.sub(r"\r+\n", "\n", text) if "\n" in text else text.replace("\r", "\n")
    if "\xa0" in text:
        text = _LAYOUT.sub(lambda found: found[0].replace("\xa0", " "), text)
    return _TERMINAL_CODES.sub("", text) if "\x1b" in text else text


def replace_foreign_marks(text: str, mark: str = FOREIGN_MARK) -> str:
    return _FOREIGN_MARKS.sub(mark, text) if "***" in text else text


def is_binary(data: bytes) -> bool:
    sample = data[:_SAMPLE]
    if sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return False
    return len(_CONTROL_BYTES.findall(sample)) > max(len(sample) // 20, 2)
