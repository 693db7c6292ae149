"""Objects in kubectl's output formats."""

import re
import textwrap
from collections.abc import Iterable
from datetime import datetime
from itertools import chain
from typing import TextIO

import msgspec
import ryaml
import yaml

from kubecoroner.analysis.browse.columns import columns_of, events
from kubecoroner.analysis.browse.listing import Document, Listing
from kubecoroner.analysis.browse.object_fields import Fields
from kubecoroner.analysis.database.result import Result
from kubecoroner.terminal import one_line, printable, printable_json

# Strings that Kubernetes reads as numbers or booleans, and that ryaml leaves unquoted.
_AMBIGUOUS = r"[yYnN]|[-+]?(?:0[oOxXbB][\da-fA-F_]+|\.?\d[\d_]*(?:\.[\d_]*)?(?:[eE][-+]?\d+)?)"
# A plain whole number, such as every resourceVersion, is quoted by both.
_HAS_AMBIGUOUS = re.compile(rf'"(?!(?:0|[1-9]\d*)")(?:{_AMBIGUOUS})"'.encode())


class _QuotingDumper(yaml.SafeDumper):
    """Quotes those too. It is slow, so it gets only the objects that have one."""


_QuotingDumper.add_implicit_resolver("!ambiguous", re.compile(f"(?:{_AMBIGUOUS})$"), None)


def table(listing: Listing, now: datetime, *, wide: bool, with_kind: bool) -> Result:
    """The headings and the rows of a listing that is not empty."""
    documents = listing.documents()
    first = next(documents)
    definition = listing.definition(str(first.get("apiVersion")).rpartition("/")[2])
    kind = str(listing.kind)
    columns = {
        heading.lstrip("+"): cell
        for heading, cell in columns_of(kind, definition).items()
        if wide or heading[0] != "+"
    }
    if with_kind and "NAME" in columns:
        columns["NAME"] = lambda item: f"{kind}/{item.get('metadata.name')}"
    if listing.namespace is None and listing.kind.namespaced:
        columns = {"NAMESPACE": lambda item: item.get("metadata.namespace", ""), **columns}
    items: Iterable[Fields] = (Fields(each, now) for each in chain([first], documents))
    if kind == "event":
        items = sorted(items, key=lambda event: event.time(*events.TIMES) or now)
    return Result([*columns], ([str(cell(item)) for cell in columns.values()] for item in items))


def write_names(listing: Listing, out: TextIO) -> None:
    for document in listing.documents():
        out.write(one_line(f"{listing.kind}/{document['metadata']['name']}") + "\n")


def write_json(documents: Iterable[Document], out: TextIO, *, as_list: bool) -> None:
    texts = (
        printable_json(msgspec.json.format(msgspec.json.encode(_shown(each)), indent=4))
        for each in documents
    )
    if not as_list:
        out.writelines(f"{text}\n" for text in texts)
        return
    out.write('{\n    "apiVersion": "v1",\n    "items": [')
    for number, text in enumerate(texts):
        out.write(f"{',' if number else ''}\n{textwrap.indent(text, ' ' * 8)}")
    out.write('\n    ],\n    "kind": "List"\n}\n')


def write_yaml(documents: Iterable[Document], out: TextIO, *, as_list: bool) -> None:
    if not as_list:
        out.writelines(_yaml(_shown(each)) for each in documents)
        return
    items = (_yaml([_shown(each)]) for each in documents)
    first = next(items, None)
    out.write("apiVersion: v1\nitems:" + (f"\n{first}" if first else " []\n"))
    out.writelines(items)
    out.write("kind: List\n")


def _yaml(value: object) -> str:
    if _HAS_AMBIGUOUS.search(msgspec.json.encode(value)):
        return printable(yaml.dump(value, Dumper=_QuotingDumper, allow_unicode=True))
    return printable(ryaml.dumps(value))


def _shown(document: Document) -> object:
    document["metadata"].pop("managedFields", None)
    return msgspec.to_builtins(document, order="sorted")
