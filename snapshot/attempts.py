"""Runs attempts to collect things side by side, so that each ends as a row of `coverage`."""

import threading
from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Protocol

from msgspec import structs

from kubecoroner.snapshot.bundle.schema import Coverage, Status
from kubecoroner.snapshot.log_lines import LogChunk
from kubecoroner.snapshot.recorder import Record, Recorder


class IncompleteError(Exception):
    """Raised by an attempt that cannot give everything. What it yielded before is kept."""

    def __init__(self, status: Status, detail: str) -> None:
        super().__init__(detail)
        self.status = status


@dataclass(frozen=True, eq=False, slots=True)
class Attempt:
    scope: Coverage  # the row that it gets if all goes well
    batches: Callable[[], Generator[Sequence[Record], None, None]]


class Progress(Protocol):
    def begin(self, stage: str, total: int) -> None: ...
    def advance(self) -> None: ...


class Stop:
    """A request to finish early with what has been gathered."""

    def __init__(self) -> None:
        self.reason: str | None = None

    def request(self, reason: str) -> None:
        self.reason = self.reason or reason


class Runner:
    def __init__(self, recorder: Recorder, progress: Progress, stop: Stop, workers: int) -> None:
        self.recorder = recorder
        self._progress = progress
        self._stop = stop
        self._workers = workers
        self._lock = threading.Lock()
        self._open: dict[Attempt, int] = {}  # the attempts with no row yet, and their items so far
        self._outcomes: dict[Attempt, Status] = {}
        self._crash: BaseException | None = None

    def run(self, stage: str, attempts: Iterable[Attempt]) -> dict[Attempt, Status]:
        """Start the attempts in order, and return how each ended."""
        self._open, self._outcomes = dict.fromkeys(attempts, 0), {}
        if not self._open:
            return {}
        self._progress.begin(stage, len(self._open))
        queue = iter(list(self._open))
        # Daemons, not a pool: a stop must not wait for a read that hangs.
        threads = [
            threading.Thread(target=self._work, args=(queue,), daemon=True)
            for _ in range(min(self._workers, len(self._open)))
        ]
        for thread in threads:
            thread.start()
        for thread in threads:
            while thread.is_alive() and not self._halted:
                thread.join(0.1)
        if self._crash:
            raise self._crash
        with self._lock:
            for attempt in list(self._open):
                self.recorder.capture.partial = self._stop.reason
                self._settle(attempt, "skipped", self._stop.reason)
        return self._outcomes

    @property
    def _halted(self) -> bool:
        return bool(self._stop.reason or self._crash)

    def _work(self, queue: Iterable[Attempt]) -> None:
        try:
            for attempt in queue:
                if self._halted:
                    return
                self._drain(attempt)
        except BaseException as error:
            self._crash = error

    def _drain(self, attempt: Attempt) -> None:
        status: Status = "complete"
        detail = None
        try:
            for batch in attempt.batches():
                with self._lock:
                    if attempt not in self._open or self._crash:
                        return
                    self.recorder.add_all(batch)
                    self._open[attempt] += sum(map(_items, batch))
        except IncompleteError as error:
            status, detail = error.status, str(error)
        with self._lock:
            if attempt in self._open:
                self._settle(attempt, status, detail)

    def _settle(self, attempt: Attempt, status: Status, detail: str | None) -> None:
        items = self._open.pop(attempt)
        if items and status != "complete":
            status = "truncated"
        self._outcomes[attempt] = status
        ending = {"status": status, "detail": detail, "items": items, "time": datetime.now(UTC)}
        self.recorder.add(structs.replace(attempt.scope, **ending))
        self._progress.advance()


def _items(record: Record) -> int:
    if isinstance(record, LogChunk):
        return record.lines
    return 0 if isinstance(record, Coverage) else 1
