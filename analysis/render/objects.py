"""Objects in kubectl's output formats."""

import textwrap
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import chain
from typing import TextIO

import msgspec
import ryaml
from rich.cells import cell_len

from kubecoroner.analysis.listing import Document, Listing
from kubecoroner.analysis.render.object_columns import EVENT_TIMES, columns_of
from kubecoroner.analysis.render.object_fields import Fields
from kubecoroner.terminal import one_line, printable, printable_json


def write_aligned(rows: Sequence[Sequence[str]], out: TextIO) -> None:
    """Columns three spaces apart, the last of which is not padded."""
    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (cell + " " * (n - cell_len(cell)) for cell, n in zip(row, widths, strict=True))
        out.write("   ".join(padded).rstrip(" ") + "\n")


def table(listing: Listing, now: datetime, *, wide: bool, with_kind: bool) -> list[list[str]]:
    """The headings and the rows of a listing that is not empty."""
    documents = listing.documents()
    first = next(documents)
    declared = listing.printer_columns(str(first.get("apiVersion")).rpartition("/")[2])
    kind = str(listing.kind)
    columns = columns_of(kind, declared, wide=wide)
    if with_kind and "NAME" in columns:
        columns["NAME"] = lambda item: f"{kind}/{item.get('metadata.name')}"
    if listing.namespace is None and listing.kind.namespaced:
        columns = {"NAMESPACE": lambda item: item.get("metadata.namespace", ""), **columns}
    items: Iterable[Fields] = (Fields(each, now) for each in chain([first], documents))
    if kind == "event":
        items = sorted(items, key=lambda event: event.time(*EVENT_TIMES) or now)
    return [[*columns], *([str(cell(item)) for cell in columns.values()] for item in items)]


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
    return printable(ryaml.dumps(value))


def _shown(document: Document) -> object:
    document["metadata"].pop("managedFields", None)
    return msgspec.to_builtins(document, order="sorted")
