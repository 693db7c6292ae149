"""The spool of a recording: a private folder beside the bundle, of bounded age and size."""

import fcntl
import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Self

import msgspec

from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.bundle.manifest import Capture
from kubecoroner.snapshot.record.part import CAPTURE_FILE, Part

_MARK = "README"
_MARK_TEXT = (
    "The spool of `kubecoroner record`. Run the same command again to make a bundle of it.\n"
)
_SEGMENTS = 10  # so that dropping one loses a tenth of the history
_LONGEST_SEGMENT = timedelta(minutes=15)


@dataclass(frozen=True)
class Bounds:
    age: timedelta
    size: int | None = None


class History:
    """Threads may share it."""

    def __init__(self, folder: Path, bounds: Bounds) -> None:
        self.folder = folder
        self._bounds = bounds
        self._in_use = threading.Lock()  # while it is held, nothing is dropped
        try:
            folder.mkdir(mode=0o700, exist_ok=True)
            if any(folder.iterdir()) and not self._is_a_spool():
                raise KubecoronerError(f"{folder} exists and is no spool; choose another OUT.")
            self._lock_file = os.open(folder, os.O_RDONLY)
            fcntl.flock(self._lock_file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            (folder / _MARK).write_text(_MARK_TEXT)
            self.parts = sorted(self._recovered(), key=lambda part: part.capture.started)
        except BlockingIOError as error:
            raise KubecoronerError(f"Another `record` is writing to {folder}.") from error
        except OSError as error:
            raise KubecoronerError(f"Cannot write {folder}: {error.strerror}.") from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        if not self.parts:
            shutil.rmtree(self.folder)
        os.close(self._lock_file)

    def new_part(self, capture: Capture) -> Part:
        """It belongs to the history once it is in `parts`."""
        return Part(self.folder / capture.id, capture)

    @contextmanager
    def kept(self) -> Iterator[None]:
        with self._in_use:
            yield

    def clear(self) -> None:
        while self.parts:
            self.parts.pop().remove()

    def segment_is_full(self, part: Part, now: datetime) -> bool:
        is_long = now - part.segment_began >= min(self._bounds.age / _SEGMENTS, _LONGEST_SEGMENT)
        size = self._bounds.size
        return is_long or (size is not None and part.segment_size() >= size / _SEGMENTS)

    def drop_oldest(self, current: Part, now: datetime) -> bool:
        """False if the present state alone is larger than the spool may be."""
        if not self._in_use.acquire(blocking=False):
            return True
        try:
            while droppable := self._droppable(current):
                end, part = min(droppable, key=lambda each: each[0])
                if end > now - self._bounds.age and self._fits():
                    return True
                if part is not current and end == part.ended:
                    self.parts.remove(part)
                    part.remove()
                else:
                    part.drop_until(end)
            return self._fits(share=1)
        finally:
            self._in_use.release()

    def _droppable(self, current: Part) -> list[tuple[datetime, Part]]:
        """Each part, with the end of the oldest piece that it could lose."""
        ends = ((part.end_of_oldest_segment(), part) for part in self.parts)
        return [
            (min(end or part.ended, part.ended), part)
            for end, part in ends
            if part is not current or (end and end <= part.ended)
        ]

    def _fits(self, share: float = 1 - 1 / _SEGMENTS) -> bool:
        """By default, with room for the next segment."""
        size = self._bounds.size
        return size is None or sum(part.size() for part in self.parts) <= size * share

    def _is_a_spool(self) -> bool:
        mark = self.folder / _MARK
        return mark.is_file() and _MARK_TEXT.encode().startswith(mark.read_bytes())

    def _recovered(self) -> Iterator[Part]:
        for folder in filter(Path.is_dir, self.folder.iterdir()):
            if not (folder / CAPTURE_FILE).exists():
                shutil.rmtree(folder)
                continue
            try:
                yield Part.recovered(folder)
            except msgspec.DecodeError as error:
                message = f"{folder / CAPTURE_FILE} is damaged; move {folder} away to go on."
                raise KubecoronerError(message) from error
