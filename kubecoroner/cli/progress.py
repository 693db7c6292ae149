"""Progress on stderr, and the ways to stop early."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from types import FrameType

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TimeElapsedColumn

from kubecoroner.snapshot.attempts import Stop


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


@contextmanager
def show_progress() -> Iterator[Stages]:
    console = Console(stderr=True)
    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    bars = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    if bars.disable:
        yield Stages(bars)
        return
    with bars:
        yield Stages(bars)


@contextmanager
def stop_on_signal_or_after(timeout: timedelta | None) -> Iterator[Stop]:
    """Turn Ctrl-C, SIGTERM and the timeout into a request to finish. A second signal aborts."""
    stop = Stop()

    def on_signal(number: int, _frame: FrameType | None) -> None:
        if stop.reason:
            raise KeyboardInterrupt
        stop.request(f"interrupted by {signal.Signals(number).name}")

    handlers = {each: signal.signal(each, on_signal) for each in (signal.SIGINT, signal.SIGTERM)}
    timer = threading.Timer(
        (timeout or timedelta()).total_seconds(), stop.request, ["--timeout ran out"]
    )
    if timeout:
        timer.start()
    try:
        yield stop
    finally:
        timer.cancel()
        for number, handler in handlers.items():
            signal.signal(number, handler)
