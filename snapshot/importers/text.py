"""Text as people save it, turned into the text that the program printed."""

import codecs
import re

FOREIGN_MARK = "[redacted:other-tool]"

_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_TERMINAL_CODES = re.compile(r"\x1b(\[[0-9;?]*[A-Za-z]|\][^\x07\n]*\x07|\([A-Z])")
_FOREIGN_MARKS = re.compile(r"\*\*\*(HIDDEN|TOKEN_\w+)\*\*\*")
# A web page or a mail gives no-break spaces for indentation, and for the space after a key.
_LAYOUT = re.compile(r'(?m)^[ \xa0-]*(?:"?[\w./-]+"?:\xa0)?')
_SAMPLE = 4096


def decode(data: bytes) -> str | None:
    """None for a binary file."""
    text = data.decode(_encoding(data), errors="replace")
    sample = text[:_SAMPLE].replace("\0\0", "")  # a journal has runs of them after a power cut
    if len(re.findall(r"[\0-\x06\x0e-\x1a\ufffd]", sample)) > max(len(sample) // 10, 2):
        return None
    text = text.replace("\0", "").replace("\ufeff", "")
    if "\r" in text:
        text = re.sub(r"\r+\n", "\n", text) if "\n" in text else text.replace("\r", "\n")
    if "\xa0" in text:
        text = _LAYOUT.sub(lambda found: found[0].replace("\xa0", " "), text)
    return _TERMINAL_CODES.sub("", text) if "\x1b" in text else text


def replace_foreign_marks(text: str, mark: str = FOREIGN_MARK) -> str:
    return _FOREIGN_MARKS.sub(mark, text) if "***" in text else text


def _encoding(data: bytes) -> str:
    if marked := next((name for bom, name in _BOMS.items() if data.startswith(bom)), None):
        return marked
    even, odd = data[:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if max(even, odd) > len(data[:_SAMPLE]) // 4 and min(even, odd) < max(even, odd) // 10:
        return "utf-16-le" if odd > even else "utf-16-be"
    if data.isascii():
        return "utf-8"
    as_utf8 = data.decode(errors="replace")
    broken = as_utf8.count("\ufffd")
    beyond_ascii = len(as_utf8) - len(as_utf8.encode("ascii", errors="ignore"))
    # A few broken characters are a cut line. Where most are, it is another encoding.
    if broken * 3 <= beyond_ascii:
        return "utf-8"
    chinese = data.decode("gb18030", errors="replace")
    # Western text has lone accents, which GB18030 would join to the letter after them.
    is_chinese = "\ufffd" not in chinese[:-1] and re.search(rb"[\x81-\xfe][\x80-\xfe0-9]", data)
    return "gb18030" if is_chinese else "cp1252"
