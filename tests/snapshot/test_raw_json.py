"""JSON that strict parsers would refuse is mended, and the rest is left alone."""

import msgspec
import pytest

from kubecoroner.snapshot.raw_json import clean


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        (rb'"\ud83d"', "\ufffd"),
        (rb'"\uDE00 and \ud83d\ud83d\ude00"', "\ufffd and \ufffd😀"),
        (rb'"\\\ud83d"', "\\\ufffd"),
        (b'"caf\xe9"', "caf\ufffd"),
    ],
)
def test_what_is_no_unicode_is_replaced(raw: bytes, text: str) -> None:
    assert msgspec.json.decode(clean(raw)) == text


@pytest.mark.parametrize("text", [r'"\ud83d\ude00"', r'"C:\\ud83d"', r'"\ud55c"', '"Grüße"'])
def test_valid_json_is_unchanged(text: str) -> None:
    assert clean(text.encode()) == text
