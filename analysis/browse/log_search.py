"""Chooses lines from every log of a bundle at once."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, tzinfo
from functools import cached_property
from itertools import groupby

import duckdb

from kubecoroner.analysis.browse.kind_names import KindNames
from kubecoroner.analysis.browse.label_selector import selects
from kubecoroner.analysis.browse.listing import Listing, describe_gap, where_else
from kubecoroner.analysis.database.connection import Database
from kubecoroner.analysis.database.result import Result
from kubecoroner.analysis.database.sql_text import literal, timestamp
from kubecoroner.errors import KubecoronerError
from kubecoroner.time_zones import in_zone, rfc3339
from kubecoroner.wording import did_you_mean, first_few

_LEVELS = ("fatal", "error", "warning", "info", "debug")
_REASONS_SHOWN = 5  # for each status, since every log may have a reason of its own
_SOURCE = """
    concat_ws(
        '/', coalesce(namespace, node), pod,
        coalesce(container, unit, if(pod IS NULL, stream, NULL))
    )
    || if(previous, ' previous', '')
"""


@dataclass(frozen=True)
class Logs:
    """Which logs to read. A field that is None filters nothing."""

    database: Database
    target: str | None = None  # POD or KIND/NAME
    namespace: str | None = None
    selector: str | None = None
    container: str | None = None
    node: str | None = None
    unit: str | None = None
    previous: bool = False

    @property
    def names_pods(self) -> bool:
        return bool(self.target or self.selector)

    @cached_property
    def condition(self) -> str:
        """Plain comparisons wherever possible, since those reach the Parquet scan."""
        exact = {"container": self.container, "node": self.node, "unit": self.unit}
        conditions = [f"{name} = {literal(value)}" for name, value in exact.items() if value]
        if self.previous or self.names_pods:
            conditions.append(f"previous = {self.previous}")
        if self.selector:
            chosen = f"SELECT ref FROM objects WHERE kind = 'Pod' AND {selects(self.selector)}"
            conditions.append(f"pod_ref(namespace, pod) IN ({chosen})")
        return " AND ".join([*conditions, *self._of_target()]) or "true"

    def sources(self, most: int) -> list[str]:
        query = f"SELECT {_SOURCE} FROM ({self._distinct} LIMIT {most}) ORDER BY 1"
        return [source for (source,) in self.database.execute(query).fetchall()]

    def gaps(self) -> list[str]:
        """A sentence for each way in which these logs are incomplete."""
        found = self.database.execute(f"""
            SELECT status, detail, list(title ORDER BY title)
            FROM _log_attempts
            WHERE status NOT IN ('complete', 'unsupported')
                AND ({self.condition} OR target = 'all logs' AND {self.unit is None})
            GROUP BY status, detail
            ORDER BY status, count(*) DESC, min(title)
        """).fetchall()
        sentences = []
        for status, reasons in groupby(found, lambda row: row[0]):
            groups = [(detail, logs) for _, detail, logs in reasons]
            if len(groups) > _REASONS_SHOWN + 1:
                others = [log for _, logs in groups[_REASONS_SHOWN:] for log in logs]
                groups[_REASONS_SHOWN:] = [("`sql --saved not-collected` says why", others)]
            sentences += [
                f"{first_few(logs)}: {describe_gap(status, why)}." for why, logs in groups
            ]
        return sentences

    def are_empty(self) -> bool:
        """Whether they were collected, and had no line."""
        return bool(self.target) and self.database.has_rows(
            f"SELECT 1 FROM _log_attempts WHERE status = 'complete' AND {self.condition}"
        )

    def not_found_message(self) -> str:
        """What to say when there is no such log."""
        text = "The bundle has no such log."
        if self.node and self.node not in (nodes := Logs(self.database)._names("node")):
            return text + _suggest("logs of the nodes", self.node, nodes)
        wider = replace(self, container=None, unit=None, previous=False)
        if (self.target or self.unit) and (
            others := wider._names("unit") if self.unit else wider.sources(9)
        ):
            return f"{text} It has: {first_few(others, 7)}."
        if self.namespace and (elsewhere := replace(self, namespace=None)._names("namespace")):
            return text + where_else(elsewhere)
        if self.target and (pods := replace(wider, target=None)._names("pod")):
            return text + _suggest("logs of the pods", self.target.rpartition("/")[2], pods)
        if self.namespace:
            return text + did_you_mean(self.namespace, Logs(self.database)._names("namespace"))
        return text

    def _names(self, column: str) -> list[str]:
        query = f"SELECT DISTINCT {column} FROM ({self._distinct}) ORDER BY 1"
        return [name for (name,) in self.database.execute(query).fetchall() if name]

    @property
    def _distinct(self) -> str:
        columns = "namespace, node, pod, container, unit, stream, previous"
        return f"SELECT DISTINCT {columns} FROM logs WHERE {self.condition}"

    def _of_target(self) -> list[str]:
        within = [f"namespace = {literal(self.namespace)}"] if self.namespace else []
        if not self.target:
            return within
        word, slash, name = self.target.rpartition("/")
        if not slash or word.lower() in ("po", "pod", "pods"):
            return [*within, f"pod = {literal(name)}"]
        kind, name = KindNames(self.database).and_name(self.target)
        if str(kind) == "node":
            return [f"node = {literal(name)}"]
        listing = Listing(self.database, kind, self.namespace, (name,))
        subjects = ", ".join(kind.ref(namespace, name) for namespace in listing.namespaces())
        if not subjects:
            raise KubecoronerError(listing.not_found_message())
        pods = f"SELECT pod FROM _pods_behind WHERE subject IN ({subjects})"
        return [*within, f"pod_ref(namespace, pod) IN ({pods})"]


def _suggest(what: str, wanted: str, names: list[str]) -> str:
    """A sentence to append, with the names that contain the wanted one if there are any."""
    likely = [name for name in names if wanted in name] or names
    return f" It has {what}: {first_few(likely, 7)}." if names else ""


@dataclass(frozen=True)
class Lines:
    """Which lines of some logs to show."""

    logs: Logs
    grep: str | None = None
    level: str | None = None
    since: datetime | None = None
    until: datetime | None = None
    tail: int | None = None

    def __post_init__(self) -> None:
        try:
            self.logs.database.execute(f"SELECT regexp_matches('', {literal(self.grep or '')})")
        except duckdb.InvalidInputException as error:
            reason = str(error).splitlines()[0].removeprefix("Invalid Input Error: ")
            raise KubecoronerError(f"--grep is not a regular expression: {reason}") from error

    def text(self, *, merged: bool, zone: tzinfo | None) -> Iterator[str]:
        """With a zone, each line has its time."""
        order = ", ".join(self._order(merged))
        query = f"SELECT {_shown(merged, zone)} FROM ({self._rows(merged)}) ORDER BY {order}"
        for source, time, message in Result.of(self.logs.database.execute(query)).rows:
            yield _line(source, time, message, zone)

    def text_in_context(
        self, before: int, after: int, *, merged: bool, zone: tzinfo | None
    ) -> Iterator[str]:
        """Each among its neighbours in its own log, as grep shows them, with `--` at each gap."""
        passage = "PARTITION BY capture, host, stream, passage"
        query = f"""
            WITH matches AS MATERIALIZED (
                SELECT capture, coalesce(node, '') AS host, stream, line AS found
                FROM ({self._rows(merged)})
            ),

            nearby AS (
                SELECT *, coalesce(node, '') AS host FROM _clocked_logs
                WHERE {self.logs.condition} AND stream IN (SELECT stream FROM matches)
            ),

            passages AS (
                SELECT nearby.*, line - row_number() OVER (
                    PARTITION BY nearby.capture, nearby.host, nearby.stream ORDER BY line
                ) AS passage
                FROM nearby
                ASOF JOIN matches
                    ON (matches.capture, matches.host, matches.stream)
                        = (nearby.capture, nearby.host, nearby.stream)
                    AND nearby.line + {before} >= matches.found
                WHERE line <= found + {after}
            )

            SELECT line = min(line) OVER ({passage}), {_shown(merged, zone)}
            FROM passages
            ORDER BY min(moment) OVER ({passage}), host, stream, capture_started, line
        """
        rows = Result.of(self.logs.database.execute(query)).rows
        for number, (is_first, source, time, message) in enumerate(rows):
            if is_first and number:
                yield "--"
            yield _line(source, time, message, zone)

    def patterns(self) -> tuple[Result, int]:
        """The `tail` most common groups of all the chosen lines, and how many groups there are."""
        query = f"""
            WITH chosen AS ({replace(self, tail=None)._rows(merged=True)})
            SELECT *, count(*) OVER () FROM _patterns_of(chosen)
            ORDER BY count DESC, first, source, example
            LIMIT {"ALL" if self.tail is None else max(self.tail, 1)}
        """
        groups = Result.of(self.logs.database.execute(query))
        rows = list(groups.rows)
        shown = Result(groups.columns[:-1], [row[:-1] for row in rows[: self.tail]])
        return shown, rows[0][-1] if rows else 0

    def are_undated(self) -> bool:
        """Whether `since` or `until` leaves out lines only because their time is unknown."""
        undated = f"SELECT 1 FROM logs WHERE time IS NULL AND {self.logs.condition}"
        return bool(self.since or self.until) and self.logs.database.has_rows(undated)

    @staticmethod
    def _order(merged: bool) -> list[str]:
        return ["moment", "node", "stream", "line"] if merged else ["capture_started", "line"]

    def _rows(self, merged: bool) -> str:
        conditions = [self.logs.condition]
        if self.grep:
            conditions.append(f"regexp_matches(message, {literal(self.grep)})")
        if self.since:
            conditions.append(f"moment >= {timestamp(self.since)}")
        if self.until:
            conditions.append(f"moment <= {timestamp(self.until)}")
        if self.level:
            levels = _LEVELS[: _LEVELS.index(self.level) + 1]
            sieve = "_may_be_error(left(message, 160))" if "warning" not in levels else "true"
            wanted = ", ".join(map(literal, levels))
            conditions.append(f"CASE WHEN {sieve} THEN _log_level(message) IN ({wanted}) END")
        rows = f"SELECT * FROM _clocked_logs WHERE {' AND '.join(conditions)}"
        if self.tail is None:
            return rows
        if merged and self.logs.names_pods:
            newest_first = "PARTITION BY stream ORDER BY capture_started DESC, line DESC"
            return f"{rows} QUALIFY row_number() OVER ({newest_first}) <= {self.tail}"
        backwards = ", ".join(f"{column} DESC" for column in self._order(merged))
        return f"{rows} ORDER BY {backwards} LIMIT {self.tail}"


def _shown(merged: bool, zone: tzinfo | None) -> str:
    """The columns from which `_line` is made."""
    prefix = f"'[' || {_SOURCE} || '] '" if merged else "''"
    return f"{prefix}, {'time' if zone else 'NULL'}, coalesce(message, '')"


def _line(source: str, time: datetime | None, message: str, zone: tzinfo | None) -> str:
    if zone is None:
        return source + message
    return f"{source}{rfc3339(in_zone(time, zone), 'microseconds') if time else '-'} {message}"
