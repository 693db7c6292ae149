"""The last pass over a bundle's tables, which puts in the stand-ins."""

from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import polars as pl

from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.anonymize.addresses import Addresses
from kubecoroner.snapshot.anonymize.certificates import CLUE, rewrite_certificates
from kubecoroner.snapshot.anonymize.encoded import in_base64, without_printed_certificates
from kubecoroner.snapshot.anonymize.learning import TEXT_COLUMNS, Learner
from kubecoroner.snapshot.anonymize.map_file import SiteMap, updating_map
from kubecoroner.snapshot.anonymize.names import Names
from kubecoroner.snapshot.anonymize.tokens import Step, in_column, in_text
from kubecoroner.snapshot.anonymize.words import checked_word, word_steps
from kubecoroner.snapshot.bundle.manifest import Capture
from kubecoroner.snapshot.bundle.schema import LOGS, Table
from kubecoroner.snapshot.bundle.spool import Spool

# These hold the product's own words, or numbers.
_UNCHANGED = {"capture", "source", "status", "probe", "version", "resource_version", "change"}


class Anonymizer:
    def __init__(self, path: Path, words: Iterable[str], warn: Callable[[str], None]) -> None:
        """Refuses a bad word or map now, and not after the collecting."""
        self._path = path
        self._words = {checked_word(word) for word in words}
        self._warn = warn
        with updating_map(path):
            pass

    def rewrite(
        self, spools: dict[Table, Spool], captures: list[Capture], note: str | None
    ) -> tuple[list[Capture], str | None]:
        with updating_map(self._path) as site:
            if any(capture.anonymized not in (None, site.id) for capture in captures):
                raise KubecoronerError(
                    f"The bundle was anonymized with another map than {self._path}; "
                    "use that map, or the original bundle."
                )
            site.words |= self._words
            done = [capture.id for capture in captures if capture.anonymized]
            addresses = Addresses(site).steps
            learner = _learned(spools, captures, note, done)
            plain = learner.teach(
                site,
                lambda names: in_column(addresses, pl.Series([*names], dtype=pl.String)).to_list(),
            )
            for name in sorted(plain - site.words - {"localhost", "unnamed-node"}):
                self._warn(f"The node name {name} stays: labels and messages use that word too.")
            rewriter = _Rewriter(site, addresses, Names(site, learner.in_cluster), done)
            for table, old in spools.items():
                spools[table] = Spool(table, old.folder)
                try:
                    for rows in old.row_groups():
                        spools[table].write(rewriter.rows(table, pl.DataFrame(rows)).to_arrow())
                finally:
                    old.discard()
            return [rewriter.capture(each) for each in captures], note and rewriter.note(note)


def _learned(
    spools: dict[Table, Spool], captures: list[Capture], note: str | None, done: list[str]
) -> Learner:
    learner = Learner()
    for table, spool in spools.items():
        columns = ["capture", "node", "namespace", "message"] if table is LOGS else None
        for rows in spool.row_groups(columns):
            learner.read(table, pl.DataFrame(rows).filter(~pl.col("capture").is_in(done)))
    fresh = [capture for capture in captures if not capture.anonymized]
    learner.nodes.update(capture.node for capture in fresh if capture.node)
    learner.read_text(pl.Series([note or "", msgspec.json.encode(fresh).decode()]))
    return learner


class _Rewriter:
    """A stand-in for a name is known as one. An address is not, so it is replaced only once."""

    def __init__(self, site: SiteMap, addresses: list[Step], names: Names, done: list[str]) -> None:
        self._site = site
        self._done = done
        self._addresses = addresses
        self._names = {
            in_json: [names.step(in_json), *word_steps(site, in_json)] for in_json in (False, True)
        }
        self._text = cache(lambda text, fresh: in_text(self._steps(fresh), text))

    def _steps(self, fresh: bool, in_json: bool = False) -> list[Step]:
        return [*(self._addresses if fresh else []), *self._names[in_json]]

    def rows(self, table: Table, rows: pl.DataFrame) -> pl.DataFrame:
        fresh = ~rows["capture"].is_in(self._done)
        if fresh.all() or not fresh.any():
            return self._rows(table, rows, fresh.all())
        return pl.concat(self._rows(table, rows.filter(fresh == v), v) for v in (False, True))

    def _rows(self, table: Table, rows: pl.DataFrame, fresh: bool) -> pl.DataFrame:
        if table is LOGS:
            rows = without_printed_certificates(rows)
        for name in rows.select(pl.col(pl.String)).columns:
            column = rows[name]
            if name == TEXT_COLUMNS.get(table):
                column = in_column(self._steps(fresh, name == "json"), column)
                column = in_base64(self._steps(fresh), column)
                rows = rows.with_columns(self._certificates(column, fresh))
            elif name not in _UNCHANGED:
                old = column.drop_nulls().unique().sort()
                if not (new := in_column(self._steps(fresh), old)).equals(old):
                    rows = rows.with_columns(column.replace(old, new))
        return rows

    def _certificates(self, column: pl.Series, fresh: bool) -> pl.Series:
        old = column.filter(column.str.contains(CLUE)).unique().sort()
        new = [rewrite_certificates(cell, lambda text: self._text(text, fresh)) for cell in old]
        return column.replace(old, new) if new else column

    def capture(self, capture: Capture) -> Capture:
        def replaced(value: Any) -> Any:
            if isinstance(value, dict):
                return {key: replaced(each) for key, each in value.items()}
            if isinstance(value, list | tuple):
                return [replaced(each) for each in value]
            return self._text(value, not capture.anonymized) if isinstance(value, str) else value

        return msgspec.structs.replace(
            capture,
            node=replaced(capture.node),
            partial=replaced(capture.partial),
            options=replaced(msgspec.to_builtins(capture.options)),
            redactions=[
                msgspec.structs.replace(each, place=replaced(each.place))
                for each in capture.redactions
            ],
            anonymized=self._site.id,
        )

    def note(self, note: str) -> str:
        """A merged note may have lines from both kinds of bundle."""
        written = self._site.note_lines if self._done else set()
        lines = [self._text(line, line not in written) for line in note.split("\n")]
        self._site.note_lines.update(lines)
        return "\n".join(lines)
