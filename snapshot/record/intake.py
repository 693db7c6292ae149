"""Takes what the watches see, and spools it redacted."""

import threading
from collections.abc import Iterable
from datetime import datetime, timedelta

from msgspec.structs import replace

from kubecoroner.snapshot.record.clock import Clock
from kubecoroner.snapshot.record.history import History
from kubecoroner.snapshot.record.part import Part
from kubecoroner.snapshot.recorder import Record, Recorder
from kubecoroner.snapshot.redact.redactor import Redactor

_WAITING_RECORDS = 500


class Intake:
    """One run of the recorder. Threads may share it."""

    def __init__(self, history: History, part: Part, redactor: Redactor) -> None:
        self.clock = Clock(part.capture.clock_offset or 0)
        self.part = part
        # When the API server last answered; None while it does not.
        self.heard: datetime | None = None
        self._history = history
        self._redactor = redactor
        self._lock = threading.RLock()
        self._waiting: list[Record] = []
        self._is_closed = False

    def add(self, records: Iterable[Record]) -> None:
        with self._lock:
            self._waiting += records
            if len(self._waiting) >= _WAITING_RECORDS:
                self.flush()

    def flush(self) -> None:
        with self._lock:
            records, self._waiting = self._waiting, []
            if self._is_closed:
                return
            # A new recorder each time, since one remembers a little of all that it has seen.
            capture = replace(self.part.capture, ended=self._local(self.heard or self.clock.now()))
            recorder = Recorder(self.part, capture, self._redactor.sibling())
            recorder.add_all(records)
            self.part.save(recorder.close())

    def maintain(self) -> bool:
        """Call it every few seconds. False if the spool is too large, with nothing to drop."""
        with self._lock:
            self.flush()
            now = self._local(self.clock.now())
            if not self._history.segment_is_full(self.part, now):
                return True
            self.part.end_segment(now)
            return self._history.drop_oldest(self.part, now)

    def close(self) -> None:
        with self._lock:
            self.flush()
            self.part.end_segment(self._local(self.clock.now()))
            self._is_closed = True

    def _local(self, time: datetime) -> datetime:
        return time - timedelta(seconds=self.part.capture.clock_offset or 0)
