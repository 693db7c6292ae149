"""A `LargeCluster` and its logs, written through the product's own recorder."""

import random
from collections import Counter
from datetime import timedelta
from itertools import count

import msgspec
import polars as pl

from kubecoroner.snapshot.bundle.manifest import Capture
from kubecoroner.snapshot.bundle.schema import ApiObject, Coverage
from kubecoroner.snapshot.bundle.writer import BundleWriter
from kubecoroner.snapshot.logs.log_lines import LogChunk, scope_of
from kubecoroner.snapshot.logs.log_plan import logs_of
from kubecoroner.snapshot.recorder import Recorder
from tests.support.log_text import STYLES, log_lines
from tests.support.objects import API_VERSIONS, NOW

LAST_WORDS = "FATAL could not open the ledger: permission denied"

_BYTES_A_LINE = 172
_LINES_AT_ONCE = 200_000


def write_bundle(path, cluster, log_bytes):
    with BundleWriter(path, force=True) as writer:
        recorder = Recorder(writer, Capture(source="api", started=NOW, ended=NOW))
        counts, logs = Counter(), []
        # The collector writes a kind at a time.
        for item in sorted(
            map(_record, cluster), key=lambda item: (item.kind != "Secret", item.kind)
        ):
            recorder.add(item)
            counts[item.kind] += 1
            logs += logs_of(item) if item.kind == "Pod" else ()
        recorder.add_all(_coverage(counts))
        logs.sort(key=lambda log: log.urgency)
        for records in _logs(logs, log_bytes, cluster.refused):
            recorder.add_all(records)
        return writer.finish([recorder.close()])


def _record(item):
    group, _, version = item["apiVersion"].rpartition("/")
    meta = item["metadata"]
    identity = meta.get("namespace", ""), meta["name"], meta["uid"], meta["resourceVersion"]
    return ApiObject(group, version, item["kind"], *identity, msgspec.json.encode(item).decode())


def _coverage(counts):
    yield Coverage(source="discovery", target="/apis", status="complete")
    for kind, version in API_VERSIONS.items():
        scope = {
            "target": f"{kind.lower()}s",
            "api_group": version.rpartition("/")[0],
            "kind": kind,
        }
        yield Coverage(source="objects", **scope, status="complete", items=counts[kind])


def _logs(wanted, total_bytes, refused):
    """Most logs are short, and a few hold most of the text."""
    choose = random.Random(0)
    weights = [min(choose.paretovariate(1.1), 3000) for _ in wanted]
    lines_a_weight = total_bytes / _BYTES_A_LINE / sum(weights) if wanted else 0
    supplies = [_Supply(style) for style in STYLES]
    for log, weight in zip(wanted, weights, strict=True):
        lines = choose.choice(supplies).take(max(round(weight * lines_a_weight), 1))
        if log.stream.previous:
            lines[-1] = f"{lines[-1].partition(' ')[0]} {LAST_WORDS}"
        elif error := refused.get(f"{log.stream.namespace}/{log.stream.pod.rsplit('-', 2)[0]}"):
            lines += [f"{NOW - timedelta(seconds=ago):%FT%TZ} {error}" for ago in (45, 30, 15, 1)]
        chunk = LogChunk(log.stream, 1, "\n".join(lines).encode())
        yield chunk, msgspec.structs.replace(scope_of(log.stream), items=len(lines))


class _Supply:
    """Fresh lines of one style, dated within the hour before the capture."""

    def __init__(self, style):
        self._batches = (self._dated(log_lines(style, _LINES_AT_ONCE, seed)) for seed in count())
        self._lines, self._next = [], 0

    def take(self, lines):
        if self._next + lines > len(self._lines):
            self._lines, self._next = next(self._batches), 0
        self._next += lines
        return self._lines[self._next - lines : self._next]

    @staticmethod
    def _dated(messages):
        number = pl.int_range(pl.len())
        micros = number * 18_000 + (number.hash() % 18_000).cast(pl.Int64)
        time = pl.lit(NOW - timedelta(hours=1)) + micros.cast(pl.Duration("us"))
        dated = pl.format("{} {}", time.dt.strftime("%FT%T%.6fZ"), "message")
        return messages.to_frame().select(dated).to_series().to_list()
