"""The one way into a bundle: every source's records pass through here, and so the redactor."""

import threading
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import UTC, datetime
from itertools import count
from typing import Any, Protocol

import polars as pl
import pyarrow as pa
from msgspec import structs

from kubecoroner.snapshot.bundle import schema
from kubecoroner.snapshot.bundle.manifest import Capture
from kubecoroner.snapshot.bundle.schema import ApiObject, CacheFile, Coverage, File, Table
from kubecoroner.snapshot.bundle.spool import arrow_schema
from kubecoroner.snapshot.logs import log_lines
from kubecoroner.snapshot.logs.log_lines import LogChunk
from kubecoroner.snapshot.redact import helm_releases, helm_values, results
from kubecoroner.snapshot.redact.documents import is_json
from kubecoroner.snapshot.redact.redactor import Redactor

Record = ApiObject | LogChunk | File | CacheFile | Coverage

_TABLE_OF: dict[type, Table] = {table.row: table for table in schema.TABLES}
_TABLE_OF[LogChunk] = schema.LOGS
_BATCH_BYTES = 16 << 20
_ROW_OVERHEAD = 300
_COVERAGE_WEIGHT = 2000  # a row of small Python objects, and their copies on the way to Parquet
# Columns that hold nothing from the site, and without which a bundle cannot be read.
_UNREDACTED_COLUMNS = ("capture", "source", "status", "probe", "change")
# Allocators keep a thread's freed memory for it, so each that wrote would hold a batch's worth.
_ONE_THREAD = ThreadPoolExecutor(1)


class Writer(Protocol):
    """A bundle, or the spool of a recording."""

    def write(self, table: Table, rows: pa.Table) -> None: ...


class Recorder:
    """Batches, redacts and writes the records of one capture. Threads may share it.

    A value is removed from other records only if its Secret was added before they are written,
    so sources add Secrets first.
    """

    def __init__(self, writer: Writer, capture: Capture, redactor: Redactor | None = None) -> None:
        """Recorders whose redactors are siblings take turns, and so may share a writer."""
        self.capture = capture
        # Of the logs, which are very many, only the first that each node gave.
        self.coverage: list[Coverage] = []
        self._nodes_with_logs: set[tuple[str | None, str | None]] = set()
        self._writer = writer
        self._redactor = redactor or Redactor()
        self._batches: dict[Table, list[Any]] = {table: [] for table in schema.TABLES}
        self._batch_bytes = dict.fromkeys(schema.TABLES, 0)
        self._lock = self._redactor.turn
        self._text_numbers = count()
        # Written last, since any Secret may hold one of their values.
        self._releases: list[ApiObject] = []

    def add(self, *records: Record) -> None:
        self.add_all(records)

    def add_all(self, records: Iterable[Record]) -> None:
        with self._lock:
            for record in records:
                if isinstance(record, Coverage):
                    self._remember(record)
                elif isinstance(record, ApiObject) and not record.api_group:
                    record = self._learn_from(record)
                    if record.kind == "Secret" and helm_releases.ANNOTATION in record.json:
                        self._releases.append(record)
                        continue
                self._batch(record)

    def add_rows(self, table: Table, rows: pl.DataFrame) -> None:
        """Write rows of a bundle that exists."""
        with self._lock:
            self._write(table, rows)

    def without_secret_values(self, item: ApiObject) -> ApiObject:
        """For an object that is kept as a file. Its values are then removed elsewhere too."""
        with self._lock:
            return item if item.api_group else self._learn_from(item)

    def close(self) -> Capture:
        """Write what is left, and return the capture for the manifest."""
        with self._lock:
            while self._releases:
                self._batch(self._releases.pop())
            for table in schema.TABLES:
                self._flush(table)
            self.capture.ended = self.capture.ended or datetime.now(UTC)
            return self._redactor.capture(self.capture)

    def _batch(self, record: Record) -> None:
        table = _TABLE_OF[type(record)]
        self._batches[table].append(record)
        self._batch_bytes[table] += _weight(record)
        if self._batch_bytes[table] >= _BATCH_BYTES:
            self._flush(table)

    def _remember(self, row: Coverage) -> None:
        if row.source != "logs":
            self.coverage.append(row)
        elif row.items and (row.node, row.kind) not in self._nodes_with_logs:
            self._nodes_with_logs.add((row.node, row.kind))
            self.coverage.append(row)

    def _learn_from(self, item: ApiObject) -> ApiObject:
        """Note what identifies the cluster, and take a Secret's values out of it."""
        match item.kind, item.namespace, item.name:
            case "Secret", _, _:
                return structs.replace(item, json=self._redactor.secret(item.json))
            case "Namespace", "", "kube-system" if item.uid:
                self.capture.cluster.uid = item.uid
            case "Service", "default", "kubernetes" if item.uid:
                self.capture.cluster.service_uid = item.uid
        return item

    def _flush(self, table: Table) -> None:
        records, self._batches[table], self._batch_bytes[table] = self._batches[table], [], 0
        if not records:
            return
        writing = _ONE_THREAD.submit(lambda: self._write(table, _to_rows(table, records)))
        try:
            writing.result()
        finally:
            wait([writing])  # or an interrupt would close the spool under it

    def _write(self, table: Table, rows: pl.DataFrame) -> None:
        texts = [
            c.name for c in table.columns if c.type is str and c.name not in _UNREDACTED_COLUMNS
        ]
        place = (schema.OBJECTS if table is schema.CHANGES else table).name
        rows = self._redactor.remove_by_path(rows, place)
        redacted = (self._redacted(place, rows, name).alias(name) for name in texts)
        rows = rows.with_columns(
            *(self._redactor.remove_by_pattern(rows, each, place) for each in redacted),
            capture=pl.lit(self.capture.id),
        )
        self._writer.write(table, rows.to_arrow())

    def _redacted(self, place: str, rows: pl.DataFrame, column: str) -> pl.Series:
        match column:
            case "json":
                return self._redactor.documents(rows[column], place)
            case "message":
                return self._redactor.log_messages(rows, place)
            case "content":
                return self._redacted_files(rows, place)
            case "detail" | "problem":
                return self._redactor.texts(rows[column], place)
            case _:
                return self._redactor.names(rows[column], place)

    def _redacted_files(self, files: pl.DataFrame, place: str) -> pl.Series:
        """Pasted text is redacted as a log is, which keeps its line numbers and is far quicker."""
        is_pasted = pl.col("probe") == "text"
        is_helm = pl.col("probe") == helm_values.HISTORY_PROBE
        others = files.select(pl.when(~is_pasted & ~is_helm).then("content")).to_series()
        alike = files["probe"].is_in(results.WITH_JSON) & others.str.contains(results.JSON_RESULT)
        in_json = [row for row in alike.arg_true() if is_json(others[row])]
        contents = self._redactor.texts(others.clone().scatter(in_json, None), place)
        if in_json:
            contents.scatter(in_json, self._redactor.documents(others.gather(in_json), place))
        for row in files.select(is_helm).to_series().arg_true():
            contents[row] = self._redactor.helm_history(files["content"][row] or "", place)
        for row in files.select(is_pasted).to_series().arg_true():
            lines = pl.DataFrame({"message": (files["content"][row] or "").split("\n")})
            stream = pl.lit(f"text {next(self._text_numbers)}")
            lines = lines.with_columns(node=pl.lit(None, pl.String), stream=stream)
            contents[row] = self._redactor.log_messages(lines, place).str.join("\n").item()
        return contents


class Recorders:
    """The recorders of one command's captures, with one key and the same known Secrets.

    Threads may share it.
    """

    def __init__(self, writer: Writer, redactor: Redactor | None = None) -> None:
        self._writer = writer
        self._redactor = redactor or Redactor()
        self._by_capture: dict[str, Recorder] = {}
        self._lock = threading.Lock()

    def coverage(self, source: str) -> list[Coverage]:
        """The rows that are remembered of the captures of one kind of source."""
        recorders = (each for each in self._by_capture.values() if each.capture.source == source)
        return [row for recorder in recorders for row in recorder.coverage]

    def of(self, capture: Capture) -> Recorder:
        with self._lock:
            if capture.id not in self._by_capture:
                self._by_capture[capture.id] = Recorder(
                    self._writer, capture, self._redactor.sibling()
                )
            return self._by_capture[capture.id]

    def first(self) -> Recorder:
        """For what belongs to the whole command."""
        return next(iter(self._by_capture.values()))

    def close(self) -> list[Capture]:
        return [recorder.close() for recorder in self._by_capture.values()]


def _to_rows(table: Table, records: list[Any]) -> pl.DataFrame:
    if table is schema.LOGS:
        return log_lines.to_rows(records)
    if table is schema.OBJECTS:
        # Each typed view reads one kind, and so skips the row groups that lack it.
        records.sort(key=lambda item: (item.kind, item.api_group))
    without_capture = arrow_schema(table).remove(0)
    columns = list(zip(*map(structs.astuple, records), strict=True))
    return pl.DataFrame(pa.table(columns, schema=without_capture))


def _weight(record: Record) -> int:
    match record:
        case ApiObject(json=text) | CacheFile(json=text) | File(content=text):
            return _ROW_OVERHEAD + len(text or "")
        case LogChunk(text=lines):
            # Every line becomes a row that repeats its stream's columns.
            return _ROW_OVERHEAD + len(lines) + 50 * lines.count(b"\n")
        case _:
            return _COVERAGE_WEIGHT
