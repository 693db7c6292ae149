"""JSON and YAML, read with JSON's idea of a scalar."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from secrets import token_hex
from typing import Any

import msgspec
import ryaml
import yaml

from kubecoroner.snapshot import raw_json
from kubecoroner.snapshot.importers.go_fields import as_in_the_api
from kubecoroner.snapshot.importers.text import FOREIGN_MARK, replace_foreign_marks

# A bare ***HIDDEN*** would be a YAML alias, so it is passed through the parser as a plain word.
_MARK_IN_TRANSIT = "REDACTED_BY_ANOTHER_TOOL"
_ANCHOR = re.compile(r"&([\w-]+)", re.ASCII)
_ALIAS = re.compile(r"\*([\w-]+)", re.ASCII)
_MAX_EXPANSION = 10
TERMINAL_WIDTHS = range(60, 400)


class CutList(list[Any]):
    """The whole items of a YAML list that ends early. Its last item may lack any field."""

    def __init__(self, items: list[Any], line: int) -> None:
        super().__init__(items)
        self.line = line


class _LenientLoader(yaml.SafeLoader):
    """For what ryaml refuses or must not be given: repeated keys and aliases."""


_LenientLoader.yaml_implicit_resolvers = {}
for _tag, _pattern in {
    "null": r"null|~|",
    "bool": r"true|false",
    "int": r"-?(0|[1-9]\d*)",
    "float": r"-?\d+\.\d+",
    "merge": r"<<",
}.items():
    _LenientLoader.add_implicit_resolver(
        f"tag:yaml.org,2002:{_tag}", re.compile(f"({_pattern})$"), None
    )


def parse(text: str, first_line: int = 1) -> list[Any]:
    """Every document in the text. Raises ValueError, whose message quotes none of it."""
    prepared = replace_foreign_marks(text, _MARK_IN_TRANSIT)
    try:
        is_json = prepared.lstrip().startswith(("{", "["))
        documents = list(map(as_in_the_api, _json(prepared))) if is_json else _yaml(prepared)
        if prepared is not text:
            documents = [_unmarked(each) for each in documents]
    except RecursionError as error:
        raise ValueError("it is nested too deeply") from error
    if is_json or not any(map(_is_cut, documents)):
        return documents
    end = first_line + text.rstrip().count("\n")
    return [CutList(each["items"][:-1], end) if _is_cut(each) else each for each in documents]


def json_at(text: str, start: int) -> tuple[Any, int]:
    """The JSON value that starts there, and where it ends."""
    return json.JSONDecoder(strict=False).raw_decode(text, start)


def _json(text: str) -> list[Any]:
    text = raw_json.clean(text.encode(errors="replace"))
    try:
        return [msgspec.json.decode(text)]
    except msgspec.DecodeError:
        with suppress(json.JSONDecodeError):
            return list(_concatenated(_unwrapped(text)))
        try:  # for the line's number as it was
            return list(_concatenated(text))
        except json.JSONDecodeError as error:
            raise ValueError(f"not valid JSON: {error.msg} on line {error.lineno}") from error


def _unwrapped(text: str) -> str:
    """A terminal breaks each long line at the same column, even inside a name."""
    width = max(map(len, text.split("\n")))
    return re.sub(rf"(?m)^(.{{{width}}})\n", r"\1", text) if width in TERMINAL_WIDTHS else text


def _concatenated(text: str) -> Iterator[Any]:
    position = 0
    while start := re.compile(r"\S").search(text, position):
        document, position = json_at(text, start.start())
        yield document


def _yaml(text: str) -> list[Any]:
    # Outputs that were appended to one file have no separator, and each starts with this key.
    if any(f"\n{part}".count("\napiVersion: ") > 1 for part in text.split("\n---")):
        text = re.sub(r"(?m)^apiVersion: ", "---\napiVersion: ", text)
    with suppress(Exception):  # ryaml's errors have no common base
        _refuse_aliases(text)  # it is far quicker, but expands them without limit
        return [each for each in ryaml.loads_all(text) if each is not None]
    try:
        documents = [each for each in yaml.load_all(text, _LenientLoader) if each is not None]
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise ValueError(f"not valid YAML{f' on line {mark.line + 1}' if mark else ''}") from error
    _refuse_alias_bombs(documents, budget=_MAX_EXPANSION * len(text))
    return documents


def _refuse_aliases(text: str) -> None:
    """What looks like one may be in a string, such as a ConfigMap's own YAML."""
    if set(_ANCHOR.findall(text)) & set(_ALIAS.findall(text)):
        ryaml.loads_all(text.replace("*", f"*{token_hex(8)}"))  # no anchor has such a name


def _is_cut(document: Any) -> bool:
    """kubectl prints a list's kind after its items, so a list that was cut has none."""
    if not isinstance(document, dict) or document.get("kind"):
        return False
    return "apiVersion" in document and isinstance(document.get("items"), list)


def _refuse_alias_bombs(documents: list[Any], budget: int) -> None:
    pending = list(documents)
    while pending:
        node = pending.pop()
        if (budget := budget - 1) < 0:
            raise ValueError("not valid YAML: its aliases expand to more than the limit")
        if isinstance(node, dict | list):
            pending.extend(node.values() if isinstance(node, dict) else node)


def _unmarked(node: Any) -> Any:
    """A value that another tool hid is unknown. Inside longer text its place is marked."""
    if isinstance(node, dict):
        return {key: _unmarked(value) for key, value in node.items()}
    if isinstance(node, list):
        return [_unmarked(value) for value in node]
    if isinstance(node, str):
        return None if node == _MARK_IN_TRANSIT else node.replace(_MARK_IN_TRANSIT, FOREIGN_MARK)
    return node
