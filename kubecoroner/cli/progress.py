"""Progress on stderr, and the ways to stop early."""

import io
import os
import select
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, redirect_stderr
from datetime import timedelta
from types import FrameType
from typing import Any, TextIO, cast

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TimeElapsedColumn

from kubecoroner.snapshot.attempts import Stop

# `timeout` and some launchers pass on a signal that the process has already had.
_REPEATED_SIGNAL_SECONDS = 0.2


class Stages:
    """Bars on a terminal, and a line for each stage anywhere else."""

    def __init__(self, bars: Progress) -> None:
        self._bars = bars
        self._task = TaskID(0)

    def begin(self, stage: str, total: int) -> None:
        self._task = self._bars.add_task(stage, total=total)
        if self._bars.disable:
            print(f"{stage}: {total:,} to fetch", file=sys.stderr)

    def advance(self) -> None:
        self._bars.advance(self._task)


class _OptionalStream:
    """A stream whose errors are ignored, so that the bundle is still written."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
            self._stream.flush()
        except OSError:
            _discard(self._stream.fileno())
        return len(text)

    def flush(self) -> None:
        """Every write is already flushed."""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextmanager
def show_progress() -> Iterator[Stages]:
    sys.stderr = sys.stderr or io.StringIO()  # None if it was closed from the start
    with redirect_stderr(cast(TextIO, _OptionalStream(sys.stderr))):
        console = Console(stderr=True)
        columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
        bars = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
        with nullcontext() if bars.disable else bars:
            yield Stages(bars)
    _discard_unread_output()


def _discard_unread_output() -> None:
    """After a hangup the summary has no reader, which is no failure of the command."""
    if sys.platform != "win32":
        outputs = select.poll()
        for descriptor in (1, 2):
            outputs.register(descriptor, select.POLLERR | select.POLLHUP)
        for descriptor, events in outputs.poll(0):
            if not events & select.POLLNVAL:
                _discard(descriptor)


def _discard(descriptor: int) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


@contextmanager
def stop_on_signal_or_after(timeout: timedelta | None) -> Iterator[Stop]:
    """Turn signals and the timeout into a request to finish. A second Ctrl-C or SIGTERM aborts."""
    stop = Stop()
    first: float | None = None

    def finish(number: int, frame: FrameType | None) -> None:
        stop.request(f"interrupted by {signal.Signals(number).name}")

    def finish_or_abort(number: int, frame: FrameType | None) -> None:
        nonlocal first
        first = first or time.monotonic()
        if time.monotonic() - first > _REPEATED_SIGNAL_SECONDS:
            raise KeyboardInterrupt
        finish(number, frame)

    wanted = {signal.SIGINT: finish_or_abort, signal.SIGTERM: finish_or_abort}
    # Under nohup, the user wants the capture to go on.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        wanted[signal.SIGHUP] = finish
    handlers = {number: signal.signal(number, handler) for number, handler in wanted.items()}
    try:
        with stop.after(timeout, "--timeout was reached"):
            yield stop
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
