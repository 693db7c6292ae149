"""The time of a recording."""

import threading
import time
from datetime import UTC, datetime, timedelta

_TICK = timedelta(microseconds=1)
_ERROR_OF_MEASUREMENT = timedelta(seconds=3)


class Clock:
    """The API server's time. It never repeats or goes back, whatever the host's clock does."""

    def __init__(self, offset: float) -> None:
        """`offset` is how many seconds the API server's clock is ahead of this host's."""
        self._lock = threading.Lock()
        self._latest = self._base = _host_time(offset)
        self._base_read = time.monotonic()

    def now(self) -> datetime:
        with self._lock:
            elapsed = timedelta(seconds=time.monotonic() - self._base_read)
            self._latest = max(self._base + elapsed, self._latest + _TICK)
            return self._latest

    def catch_up(self, offset: float) -> None:
        """After this host has slept, or the server's clock was set forward."""
        if (behind := _host_time(offset) - self.now()) > _ERROR_OF_MEASUREMENT:
            with self._lock:
                self._base += behind


def _host_time(offset: float) -> datetime:
    return datetime.now(UTC) + timedelta(seconds=offset)
