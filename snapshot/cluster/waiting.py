"""Waits that a stop can end. What may hang runs in a daemon thread, which is left behind."""

import threading
import time
from collections.abc import Callable, Generator
from concurrent.futures import Future, wait
from contextlib import closing
from typing import TypeVar

from kubecoroner.snapshot.attempts import GLANCE_SECONDS, Stop

T = TypeVar("T")

_BYTES_AHEAD = 2 << 20


def wait_for(call: Callable[[], T], stop: Stop) -> T:
    stop.check()
    result = _start(call)
    while not wait([result], GLANCE_SECONDS).done:
        stop.check()
    return result.result()


def read_ahead(
    blocks: Generator[bytes, None, None], stop: Stop, seconds: float
) -> Generator[bytes, None, None]:
    """The same bytes. After a stop, or a TimeoutError, none that had arrived are missing."""
    # Not a queue: a kubelet sends a line at a time, and a switch of threads for each is slow.
    arrived = bytearray()
    room = threading.Condition()
    wanted = True

    def read() -> None:
        with closing(blocks):
            for block in blocks:
                with room:
                    arrived.extend(block)
                    while wanted and len(arrived) >= _BYTES_AHEAD:
                        room.wait()
                if not wanted:
                    return

    def take() -> bytes:
        with room:
            taken = bytes(arrived)
            arrived.clear()
            room.notify()
        return taken

    reading = _start(read)
    deadline = time.monotonic() + seconds
    try:
        while not wait([reading], GLANCE_SECONDS).done:
            if stop.reason or time.monotonic() > deadline:
                yield take()
                stop.check()
                raise TimeoutError
            yield take()
        yield take()
        reading.result()
    finally:
        wanted = False
        take()


def _start(call: Callable[[], T]) -> Future[T]:
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(call())
        except BaseException as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return result
