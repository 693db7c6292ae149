"""Ranks log lines, so that the least useful are cut first.

Logs share the space by weight: one of weight 16 keeps 16 times as much text as one of weight 1,
counted back from its end. So a short log stays whole, and a noisy log cuts no other. Errors have
a separate share in each log, in which every different error comes before any repeat.
"""

from collections.abc import Iterator
from contextlib import suppress

import msgspec
import polars as pl

from kubecoroner.snapshot.bundle.manifest import Capture
from kubecoroner.snapshot.bundle.schema import ApiObject
from kubecoroner.snapshot.bundle.spool import Spool
from kubecoroner.snapshot.logs.log_plan import Urgency, is_system_namespace, logs_of

STREAM = ("capture", "node", "stream")

_WEIGHTS = {
    Urgency.FAILING: 64,
    Urgency.RESTARTED: 16,
    Urgency.SYSTEM: 16,
    Urgency.HEALTHY: 1,
    Urgency.FINISHED: 0.25,
}
_SUPERSEDED = 1 / 64  # views show the newer capture's copy
_ERROR_ALLOWANCE = 2
_ERROR = (
    r"^[EFW][0-9]{4} |(?i-u)error|fail|fatal|panic|exception|warn|denied|forbidden|refused"
    r"|unable|cannot|invalid|timeout|timed out|not found|no such|killed|out of memory"
)
_VARYING = r"[0-9a-f]*[0-9][0-9a-f]*"
_LINE_OVERHEAD = 16  # its time and number; without this, empty lines would be free
_LONG_LINE = 16_000  # bytes past this count only for that line, so that it pushes no other out


def frames(spool: Spool, columns: list[str] | None = None) -> Iterator[pl.DataFrame]:
    return map(pl.DataFrame, spool.row_groups(columns))


class Ranking:
    """A cost for each row of the logs table, in its order. The cheapest lines stay longest."""

    def __init__(self, logs: Spool, objects: Spool, captures: list[Capture]) -> None:
        self._streams = _weighted_streams(logs, _urgencies(objects), captures)
        texts = frames(logs, [*STREAM, "line", "message"])
        lines = pl.concat(_measured(rows, self._streams) for rows in texts)
        self._lines = lines.select("id", "bytes", cost=_cost(lines, self._streams["weight"]))
        self.total_bytes = int(lines["bytes"].cast(pl.Int64).sum())
        cheapest_first = self._lines.select("cost", "bytes").sort("cost")
        self._costs = cheapest_first["cost"]
        self._running_bytes = cheapest_first["bytes"].cast(pl.Int64).cum_sum()

    def best(self, text_bytes: int) -> pl.Series:
        """For each row, whether it is among the lines to keep if that many bytes fit."""
        fitting = self._running_bytes.search_sorted(text_bytes, side="right")
        cutoff: float = self._costs[min(fitting, len(self._costs) - 1)]
        return self._lines["cost"] < cutoff

    def cut_streams(self, keep: pl.Series) -> pl.DataFrame:
        """The streams that lose lines, with the number `kept`."""
        counts = self._lines.with_columns(kept=keep).group_by("id").agg(pl.sum("kept"), pl.len())
        cut = counts.filter(pl.col("kept") < pl.col("len"))
        return self._streams.join(cut, on="id").select(*STREAM, pl.col("kept").cast(pl.Int64))


def _measured(rows: pl.DataFrame, streams: pl.DataFrame) -> pl.DataFrame:
    """A few bytes for each line, so that all of them fit in memory."""
    message = pl.col("message")
    error = pl.when(message.str.contains(_ERROR)).then(message.str.head(200))
    return rows.join(streams, on=STREAM, nulls_equal=True, maintain_order="left").select(
        "id",
        pl.col("line").cast(pl.UInt32),
        bytes=message.str.len_bytes().fill_null(0) + _LINE_OVERHEAD,
        error=pl.when(error.is_not_null()).then(error.str.replace_all(_VARYING, "").hash()),
    )


def _cost(lines: pl.DataFrame, weights: pl.Series) -> pl.Series:
    """The text that its log must keep in order to keep it, over the log's weight."""
    newest_first = lines.with_row_index("row").sort("line", descending=True)
    running = pl.col("bytes").clip(upper_bound=_LONG_LINE).cast(pl.Float64).cum_sum().over("id")
    cost = newest_first.select("row", cost=running).sort("row")["cost"]
    errors = (
        newest_first.drop_nulls("error")
        .sort(pl.int_range(pl.len()).over("id", "error"), maintain_order=True)
        .select("row", cost=running / _ERROR_ALLOWANCE)
        .filter(pl.col("cost") < pl.lit(cost).gather(pl.col("row")))
    )
    cost = cost.scatter(errors["row"], errors["cost"]) / weights.gather(lines["id"])
    return cost + (lines["bytes"].clip(lower_bound=_LONG_LINE) - _LONG_LINE)


def _urgencies(objects: Spool) -> dict[str, Urgency]:
    """By stream. Where captures disagree about a pod, its worst state counts."""
    urgencies: dict[str, Urgency] = {}
    for rows in frames(objects):
        for row in rows.filter(api_group="", kind="Pod").drop("capture").iter_rows():
            with suppress(msgspec.DecodeError):  # an imported pod may have any shape
                for log in logs_of(ApiObject(*row)):
                    name = log.stream.stream
                    urgencies[name] = min(log.urgency, urgencies.get(name, log.urgency))
    return urgencies


def _weighted_streams(
    logs: Spool, urgencies: dict[str, Urgency], captures: list[Capture]
) -> pl.DataFrame:
    columns = [*STREAM, "namespace"]
    streams = pl.concat(rows.unique(STREAM) for rows in frames(logs, columns)).unique(STREAM)
    names = set(streams["stream"])
    order = {each.id: n for n, each in enumerate(sorted(captures, key=lambda c: c.started))}

    recordings = {each.id for each in captures if each.source == "record"}

    def weight(capture: str, name: str, namespace: str | None) -> float:
        urgency = urgencies.get(name)
        if urgency is None:  # a node's own log, or a pod that the bundle does not hold
            restarted = (
                capture in recordings or f"{name.removesuffix('/previous')}/previous" in names
            )
            urgency = Urgency.RESTARTED if restarted else Urgency.HEALTHY
        if urgency == Urgency.HEALTHY and (not namespace or is_system_namespace(namespace)):
            urgency = Urgency.SYSTEM
        return _WEIGHTS[urgency]

    weights = [weight(*row) for row in streams.select("capture", "stream", "namespace").iter_rows()]
    recency = pl.col("capture").replace_strict(order, default=0)
    is_newest = recency == recency.max().over("node", "stream")
    return streams.with_row_index("id").select(
        "id",
        *STREAM,
        weight=pl.Series(weights, dtype=pl.Float64)
        * pl.when(is_newest).then(1).otherwise(_SUPERSEDED),
    )
