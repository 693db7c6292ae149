"""Runs attempts to collect things side by side, so that each ends as a row of `coverage`."""

import threading
import time
from collections.abc import Callable, Collection, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Protocol, TypeVar

from msgspec import structs

from kubecoroner.snapshot.bundle.schema import Coverage, Status
from kubecoroner.snapshot.logs.log_lines import LogChunk
from kubecoroner.snapshot.recorder import Record, Recorder

POLL_SECONDS = 0.05

T = TypeVar("T")


class IncompleteError(Exception):
    """Raised by an attempt that cannot give everything. What it yielded before is kept."""

    def __init__(self, status: Status, detail: str) -> None:
        super().__init__(detail)
        self.status = status


class StoppedError(IncompleteError):
    """A stop ended the wait for something."""

    def __init__(self, reason: str) -> None:
        super().__init__("skipped", reason)


@dataclass(frozen=True, eq=False, slots=True)
class Attempt:
    scope: Coverage  # the row that it gets if all goes well
    batches: Callable[[], Generator[Sequence[Record], None, None]]


class Progress(Protocol):
    def begin(self, stage: str, total: int) -> None: ...
    def advance(self) -> None: ...


class NoProgress:
    def begin(self, stage: str, total: int) -> None:
        """Nobody is watching."""

    def advance(self) -> None:
        """Nobody is watching."""


class Stop:
    """A request to finish early with what has been gathered.

    It takes no lock, since signal handlers call it. Waiting threads poll it instead.
    """

    def __init__(self, within: "Stop | None" = None) -> None:
        """A stop `within` another follows that one, and can also be requested alone."""
        self._within = within
        self._reason: str | None = None

    @property
    def reason(self) -> str | None:
        return self._reason or (self._within.reason if self._within else None)

    def request(self, reason: str) -> None:
        self._reason = self.reason or reason

    def check(self) -> None:
        if reason := self.reason:
            raise StoppedError(reason)

    @contextmanager
    def after(self, timeout: timedelta | None, reason: str) -> Iterator[None]:
        timer = threading.Timer((timeout or timedelta()).total_seconds(), self.request, [reason])
        if timeout:
            timer.start()
        try:
            yield
        finally:
            timer.cancel()

    def sleep(self, seconds: float, poll: float = POLL_SECONDS) -> None:
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self.check()
            time.sleep(min(left, poll))
        self.check()


class Runner:
    """A stop waits for the running attempts, so that all they hold is recorded.

    They must therefore raise StoppedError rather than hang.
    """

    def __init__(self, recorder: Recorder, progress: Progress, stop: Stop, workers: int) -> None:
        self.recorder = recorder
        self.stop = stop
        self._progress = progress
        self._workers = workers

    def run(self, stage: str, attempts: Collection[Attempt]) -> dict[Attempt, Status]:
        """Start the attempts in order, and return how each ended."""
        endings: dict[Attempt, Status] = {}
        self.run_lazily(stage, iter(attempts), len(attempts), endings.__setitem__)
        return {attempt: endings[attempt] for attempt in attempts}

    def run_lazily(
        self,
        stage: str,
        attempts: Iterator[Attempt],
        total: int,
        on_end: Callable[[Attempt, Status], None] = lambda *_: None,
    ) -> None:
        """For more attempts than memory should hold: each is made when a worker is free."""
        if self.stop.reason or not total:
            for attempt in attempts:
                on_end(attempt, self._drain(attempt))
            return
        turn = threading.Lock()
        aborted = False

        def take() -> Attempt | None:
            with turn:
                return None if aborted else next(attempts, None)

        def work() -> None:
            while attempt := take():
                on_end(attempt, self._drain(attempt))
                self._progress.advance()

        self._progress.begin(stage, total)
        with ThreadPoolExecutor(self._workers) as pool:
            try:
                for worker in as_completed([pool.submit(work) for _ in range(self._workers)]):
                    worker.result()
            except BaseException:
                aborted = True
                self.stop.request("aborted")
                raise

    def steps(self, stage: str, items: Collection[T]) -> Iterator[T]:
        """Show the progress of work that records its own endings."""
        if items:
            self._progress.begin(stage, len(items))
        for item in items:
            yield item
            self._progress.advance()

    def record_failure(self, scope: Coverage, error: IncompleteError, items: int = 0) -> Status:
        if isinstance(error, StoppedError):
            self.recorder.capture.partial = str(error)
        return self.record(scope, "truncated" if items else error.status, str(error), items)

    def _drain(self, attempt: Attempt) -> Status:
        items = 0
        try:
            self.stop.check()
            for batch in attempt.batches():
                self.recorder.add_all(batch)
                items += sum(map(_items, batch))
        except IncompleteError as error:
            return self.record_failure(attempt.scope, error, items)
        return self.record(attempt.scope, "complete", None, items)

    def record(self, scope: Coverage, status: Status, detail: str | None, items: int) -> Status:
        ending = {"status": status, "detail": detail, "items": items, "time": datetime.now(UTC)}
        self.recorder.add(structs.replace(scope, **ending))
        return status


def _items(record: Record) -> int:
    if isinstance(record, LogChunk):
        return record.lines
    return 0 if isinstance(record, Coverage) else 1
