"""Takes containers' logs before the kubelet loses them."""

import queue
from contextlib import suppress
from datetime import datetime, timedelta

from msgspec.structs import replace

from kubecoroner.snapshot.attempts import IncompleteError, Stop, StoppedError
from kubecoroner.snapshot.bundle.schema import Status
from kubecoroner.snapshot.cluster.client import ApiClient
from kubecoroner.snapshot.cluster.pod_logs import PodLogs
from kubecoroner.snapshot.logs.log_lines import LogChunk, scope_of
from kubecoroner.snapshot.logs.log_plan import Urgency, WantedLog
from kubecoroner.snapshot.record.intake import Intake
from kubecoroner.snapshot.record.troubled_pods import WantedRun

TAIL = 2000
WORKERS = 4

_MOST_WAITING = 500
_SECOND = timedelta(seconds=1)  # a status has whole seconds only

_Fetched = tuple[list[LogChunk], Status, str | None]


class FailureLogs:
    def __init__(self, intake: Intake, tail: int) -> None:
        self._intake = intake
        self._tail = min(tail, TAIL)
        # The newest first: the logs of a pod that was deleted a minute ago are gone anyway.
        self._waiting: queue.LifoQueue[WantedRun] = queue.LifoQueue(_MOST_WAITING)

    def want(self, run: WantedRun) -> None:
        try:
            self._waiting.put_nowait(run)
        except queue.Full:
            self._record(run, [], "skipped", "too many logs were wanted at once")

    def work(self, client: ApiClient, stop: Stop) -> None:
        while not stop.reason:
            with suppress(queue.Empty):
                run = self._waiting.get(timeout=1)
                try:
                    self._record(run, *self._of_run(client, run))
                except StoppedError:
                    self.want(run)

    def _of_run(self, client: ApiClient, run: WantedRun) -> _Fetched:
        """By now, the kubelet may have started the next run."""
        first = self._fetch(client, run, run.stream.previous)
        if run.finished is None or _is_of(first[0], run):
            return first
        other = self._fetch(client, run, not run.stream.previous)
        if _is_of(other[0], run):
            return other
        return ([], "failed", "a later run had replaced it") if first[0] else first

    def _fetch(self, client: ApiClient, run: WantedRun, previous: bool) -> _Fetched:
        log = WantedLog(Urgency.FAILING, replace(run.stream, previous=previous), run.started)
        chunks: list[LogChunk] = []
        try:
            for batch in PodLogs(client, self._tail, None).read(log):
                chunks += batch
        except StoppedError:
            raise
        except IncompleteError as error:
            return chunks, "truncated" if chunks else error.status, str(error)
        return chunks, "complete", None

    def _record(
        self, run: WantedRun, chunks: list[LogChunk], status: Status, detail: str | None
    ) -> None:
        now = self._intake.clock.now()
        name = f"{run.stream.stream}#{run.id}/{now:%Y%m%dT%H%M%S.%f}"
        stream = replace(run.stream, stream=name, previous=run.finished is not None)
        lines = sum(chunk.lines for chunk in chunks)
        row = replace(scope_of(stream), status=status, detail=detail, items=lines, time=now)
        self._intake.add([*(replace(chunk, stream=stream) for chunk in chunks), row])


def _is_of(chunks: list[LogChunk], run: WantedRun) -> bool:
    if not (chunks and run.started and run.finished):
        return bool(chunks)
    try:
        first = datetime.fromisoformat(chunks[0].text.partition(b" ")[0].decode())
        return run.started - _SECOND <= first < run.finished + _SECOND
    except (ValueError, TypeError):
        return True
