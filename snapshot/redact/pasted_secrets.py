"""Secrets that stand in plain text, too cut or mangled to be parsed."""

import re

_MENTION = re.compile(r"kind\W{1,6}Secret")
_YAML_BLOCK = re.compile(r"(?m)^([ >]*)(?:data|stringData): *\n(?:\1 .*(?:\n|\Z)|[ >]*\n)+")
_YAML_LINE = re.compile(r"(?m)^([ >]*(?:[\w.-]+:(?: +|$))?)[^\s>].*")
_JSON_BLOCK = re.compile(r'"(?:data|stringData)\\*": *\{(?:[^}"]|"[^"\n]*"?)*')
_JSON_VALUE = re.compile(r'(": *\\*")(?:[^"\\\n]|\\[^"\n])*')
_MARK = "[redacted:pasted]"


def mask_pasted_secrets(text: str) -> str:
    """Where the text shows a Secret, mask every `data` block in it, whoever's that is."""
    if not _MENTION.search(text):
        return text
    text = _JSON_BLOCK.sub(lambda block: _JSON_VALUE.sub(rf"\1{_MARK}", block[0]), text)
    return _YAML_BLOCK.sub(lambda block: _masked_yaml(block[0]), text)


def _masked_yaml(block: str) -> str:
    heading, _, entries = block.partition("\n")
    return heading + "\n" + _YAML_LINE.sub(rf"\1{_MARK}", entries)
