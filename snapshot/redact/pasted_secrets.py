"""Secrets that stand in plain text, too cut or mangled to be parsed."""

import re
from collections.abc import Iterator

from kubecoroner.snapshot.redact.markers import Span

CLUE = r"kind[^a-zA-Z0-9]{1,6}Secret(?:List)?(?:[^a-zA-Z]|$)"
OPENING = rf'{CLUE}|^[ >]*"?(?:data|stringData)"?: *\{{? *$'

_MENTION = re.compile(CLUE)
_YAML_BLOCK = re.compile(
    r"(?m)^([ >]*)(?:data|stringData): *\n(?P<entries>(?:\1 .*(?:\n|\Z)|[ >]*\n)+)"
)
_YAML_VALUE = re.compile(r"(?m)^[ >]*+(?:[\w.-]+:(?: +|$))?+(?P<value>\S.*)")
_JSON_BLOCK = re.compile(r'"(?:data|stringData)\\*": *\{(?P<entries>(?:[^}"]|"[^"\n]*"?)*)')
_JSON_VALUE = re.compile(r'": *\\*"(?P<value>(?:[^"\\\n]|\\+[^"\\\n])+)')
_MARK = "[redacted:pasted]"


def find_pasted_values(text: str) -> Iterator[Span]:
    """Where the text shows a Secret, the values of every `data` block in it, whoever's that is."""
    if _MENTION.search(text):
        for blocks, values in ((_JSON_BLOCK, _JSON_VALUE), (_YAML_BLOCK, _YAML_VALUE)):
            for block in blocks.finditer(text):
                for found in values.finditer(text, *block.span("entries")):
                    yield Span(*found.span("value"), "Secret value")


def mask_pasted_secrets(text: str) -> str:
    """For a whole file. The redactor sees a log in pieces, and `kind` may be far from `data`."""
    kept, done = [], 0
    for span in sorted(find_pasted_values(text)):
        if span.start >= done:
            kept.append(text[done : span.start])
        done = max(done, span.end)
    return _MARK.join([*kept, text[done:]])
