"""Waits that a stop can end. What may hang runs in a daemon thread, which is left behind."""

import threading
import time
from collections.abc import Callable, Generator
from concurrent.futures import Future, wait
from contextlib import closing, suppress
from queue import Empty, Full, Queue
from typing import TypeVar

from kubecoroner.snapshot.attempts import GLANCE_SECONDS, Stop

T = TypeVar("T")

_BLOCKS_AHEAD = 32


def wait_for(call: Callable[[], T], stop: Stop) -> T:
    stop.check()
    result = _start(call)
    while not wait([result], GLANCE_SECONDS).done:
        stop.check()
    return result.result()


def read_ahead(
    blocks: Generator[bytes, None, None], stop: Stop, seconds: float
) -> Generator[bytes, None, None]:
    """The same blocks. After a stop, or a TimeoutError, none that had arrived is missing."""
    arrived: Queue[bytes] = Queue(_BLOCKS_AHEAD)
    unwanted = threading.Event()

    def put(block: bytes) -> bool:
        while not unwanted.is_set():
            with suppress(Full):
                arrived.put(block, timeout=GLANCE_SECONDS)
                return True
        return False

    def read() -> None:
        try:
            with closing(blocks):
                all(map(put, blocks))
        finally:
            put(b"")

    reading = _start(read)
    deadline = time.monotonic() + seconds
    try:
        while not stop.reason and time.monotonic() < deadline:
            with suppress(Empty):
                if not (block := arrived.get(timeout=GLANCE_SECONDS)):
                    return reading.result()
                yield block
        yield from [arrived.get() for _ in range(arrived.qsize())]
    finally:
        unwanted.set()
    stop.check()
    raise TimeoutError


def _start(call: Callable[[], T]) -> Future[T]:
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(call())
        except BaseException as error:
            result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return result
