"""Checks what a Parquet file claims of itself, before any library acts on the claim.

The footer is a struct in Thrift's compact protocol. It is read here because analysis starts
without pyarrow, and because the libraries allocate whatever a footer asks for.
"""

import os
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from kubecoroner.snapshot.bundle import limits
from kubecoroner.snapshot.bundle.schema import Table

Fields = dict[int, Any]  # a struct, by the field numbers of parquet.thrift

_MAGIC = b"PAR1"
_SCHEMA, _FILE_ROWS, _ROW_GROUPS = 2, 3, 4  # of FileMetaData
_TYPE, _REPETITION, _NAME, _CHILDREN, _CONVERTED_TYPE = 1, 3, 4, 5, 6  # of SchemaElement
_GROUP_BYTES, _GROUP_ROWS = 2, 3  # of RowGroup
_WANTED: Fields = {
    _SCHEMA: dict.fromkeys((_TYPE, _REPETITION, _NAME, _CHILDREN, _CONVERTED_TYPE)),
    _FILE_ROWS: None,
    _ROW_GROUPS: dict.fromkeys((_GROUP_BYTES, _GROUP_ROWS)),
}
_REPEATED = 2
# Each declared type in words, and the physical and converted types that may store it.
_STORAGE: dict[type, tuple[str, list[tuple[int, int | None]]]] = {
    str: ("text", [(6, 0)]),
    int: ("a 64-bit integer", [(2, None), (2, 18)]),
    bool: ("a boolean", [(0, None)]),
    datetime: ("a timestamp in microseconds", [(2, 10)]),
}
_LONGEST_LIST = 100_000


def footer_problem(path: Path, table: Table, rows: int) -> str | None:
    """How the file differs from `table` with that many rows. Raises LimitError past a limit."""
    try:
        footer = _Thrift(_read_footer(path)).struct(_WANTED)
        columns = dict(_top_level(iter(footer[_SCHEMA][1:])))
        groups = [(group[_GROUP_ROWS], group[_GROUP_BYTES]) for group in footer[_ROW_GROUPS]]
        found = _checked_rows(table, groups)
        if found != footer[_FILE_ROWS]:
            return "has a footer that contradicts itself"
    except (ValueError, LookupError, TypeError, RecursionError):
        return "is not Parquet"
    if missing := [each.name for each in table.columns if each.name.encode() not in columns]:
        return f"lacks the column {', '.join(missing)}"
    for column in table.columns:
        element = columns[column.name.encode()]
        words, storages = _STORAGE[column.type]
        storage = element.get(_TYPE), element.get(_CONVERTED_TYPE)
        if storage not in storages or element.get(_REPETITION) == _REPEATED:
            return f"has a column {column.name} that is not {words}"
    return None if found == rows else f"has {found:,} rows, where the manifest says {rows:,}"


def _read_footer(path: Path) -> bytes:
    size = path.stat().st_size
    with path.open("rb") as file:
        head = file.read(4)
        file.seek(max(size - 8, 0))
        length, tail = int.from_bytes(file.read(4), "little"), file.read(4)
        if (head, tail) != (_MAGIC, _MAGIC) or length > size - 12:
            raise ValueError("no footer")
        limits.enforce(length, limits.FOOTER_BYTES, f"bytes in the footer of {path.name}")
        file.seek(-8 - length, os.SEEK_END)
        return file.read(length)


def _top_level(elements: Iterator[Fields]) -> Iterator[tuple[bytes, Fields]]:
    """The schema is a tree, flattened depth first."""
    descendants = 0
    for element in elements:
        if descendants:
            descendants -= 1
        else:
            yield element[_NAME], element
        descendants += element.get(_CHILDREN, 0)


def _checked_rows(table: Table, groups: list[tuple[int, int]]) -> int:
    name = table.member
    for rows, size in groups:
        if min(rows, size) < 0:
            raise ValueError("a negative count")
        limits.enforce(rows, limits.GROUP_ROWS, f"rows in one row group of {name}")
        limits.enforce(size, limits.GROUP_BYTES, f"decoded bytes in one row group of {name}")
    total = sum(rows for rows, _ in groups)
    limits.enforce(total, limits.ROWS[table], f"rows in {name}")
    decoded = sum(size for _, size in groups)
    limits.enforce(decoded, limits.DECODED_BYTES, f"decoded bytes in {name}")
    return total


class _Thrift:
    """Keeps only the fields that are wanted, so that memory stays bounded."""

    _TRUE, _FALSE, _BYTE, _I16, _I32, _I64, _DOUBLE, _BINARY, _LIST = range(1, 10)
    _STRUCT = 12

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._at = 0

    def struct(self, wanted: Fields | None) -> Fields:
        fields, number = {}, 0
        while header := self._byte():
            step, kind = divmod(header, 16)
            number = number + step if step else self._integer()
            if kind in (self._TRUE, self._FALSE):  # the header is the value
                continue
            if wanted and number in wanted:
                fields[number] = self._value(kind, wanted[number])
            else:
                self._value(kind, None)
        return fields

    def _value(self, kind: int, wanted: Fields | None) -> object:
        if self._I16 <= kind <= self._I64:
            return self._integer()
        if kind == self._STRUCT:
            return self.struct(wanted)
        if kind == self._LIST:
            return self._list(wanted)
        if kind in (self._BINARY, self._DOUBLE):
            length = self._varint() if kind == self._BINARY else 8
            self._at += length
            return self._data[self._at - length : self._at]
        if self._TRUE <= kind <= self._BYTE:
            return self._byte()
        raise ValueError("a type that Parquet does not use")

    def _list(self, wanted: Fields | None) -> list[object]:
        length, kind = divmod(self._byte(), 16)
        length = self._varint() if length == 15 else length
        if length > _LONGEST_LIST or (wanted and length and kind != self._STRUCT):
            raise ValueError("a list that Parquet does not use")
        values = (self._value(kind, wanted) for _ in range(length))
        return [value for value in values if wanted]

    def _integer(self) -> int:
        zigzag = self._varint()
        return (zigzag >> 1) ^ -(zigzag & 1)

    def _varint(self) -> int:
        value = 0
        for shift in range(0, 70, 7):
            byte = self._byte()
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                return value
        raise ValueError("an endless number")

    def _byte(self) -> int:
        self._at += 1
        return self._data[self._at - 1]
