"""Streams containers' logs through the API server."""

import re
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing
from datetime import datetime, timedelta
from functools import partial
from urllib.parse import quote

from kubecoroner.snapshot.attempts import Attempt, IncompleteError, StoppedError
from kubecoroner.snapshot.bundle.manifest import Capture
from kubecoroner.snapshot.cluster.client import ApiClient, ApiError
from kubecoroner.snapshot.logs.log_lines import KUBELET_ERRORS, LogChunk, scope_of
from kubecoroner.snapshot.logs.log_plan import WantedLog
from kubecoroner.wording import format_size

_CHUNK_BYTES = 1 << 20
_LONGEST_LINE = 16 << 20
_LARGEST_LOG = 10**9
_FAILURES_BEFORE_GIVING_UP = 3
_NO_KUBELET = re.compile(r"dial tcp|error dialing backend|no preferred addresses|tls: |x509: ")


class PodLogs:
    def __init__(self, client: ApiClient, tail: int, since: datetime | None) -> None:
        self._client = client
        self._tail = tail
        self._since = since
        self._failures: Counter[str | None] = Counter()  # in a row, by node
        self._last_failure: dict[str | None, str] = {}

    def attempt(self, log: WantedLog) -> Attempt:
        return Attempt(scope_of(log.stream), partial(self.read, log))

    def read(self, log: WantedLog) -> Generator[list[LogChunk], None, None]:
        node = log.stream.node
        if self._failures[node] >= _FAILURES_BEFORE_GIVING_UP:
            # Each try at a dead kubelet can cost half a minute.
            raise IncompleteError("failed", self._last_failure[node])
        lines = size = 0
        try:
            for text in self._whole_lines(log):
                if not lines and text.startswith(KUBELET_ERRORS):
                    raise IncompleteError("failed", text.decode(errors="replace").strip())
                # The kubelet reads to the file's end, which a busy container keeps moving.
                if lines > 2 * self._tail or size > _LARGEST_LOG:
                    raise IncompleteError(
                        "truncated", f"it had not ended after {format_size(size)}"
                    )
                yield [chunk := LogChunk(log.stream, lines + 1, text)]
                lines += chunk.lines
                size += len(text)
        except ApiError as error:
            # The server repeats the kubelet's URL, which would make each pod's reason differ.
            detail = re.sub(r'^Get "?https?://\S+?"?: ', "the kubelet is unreachable: ", str(error))
            if _NO_KUBELET.search(detail) or (error.code is None and not lines):
                self._last_failure[node] = detail
                self._failures[node] += 1
            raise IncompleteError(error.status, detail) from error
        self._failures[node] = 0
        if lines >= self._tail:
            raise IncompleteError("truncated", f"only the newest {self._tail:,} lines (--tail)")
        if self._since and log.started and log.started < self._since:
            raise IncompleteError("truncated", "older lines were left out (--since)")

    def _whole_lines(self, log: WantedLog) -> Iterator[bytes]:
        stream = log.stream
        # limitBytes is of no use here: it keeps the oldest lines.
        query: dict[str, str | int] = {
            "container": stream.container or "",
            "previous": str(stream.previous).lower(),
            "timestamps": "true",
            "tailLines": self._tail,
        }
        if self._since:
            query["sinceTime"] = self._since.strftime("%Y-%m-%dT%H:%M:%SZ")
        path = quote(f"/api/v1/namespaces/{stream.namespace}/pods/{stream.pod}/log")
        pending = bytearray()
        whole = 0  # how much of it is whole lines
        try:
            with closing(self._client.stream(path, query)) as blocks:
                for block in blocks:
                    if end := block.rfind(b"\n") + 1:
                        whole = len(pending) + end
                    pending += block
                    if len(pending) - whole > _LONGEST_LINE:
                        whole = len(pending)
                    if whole >= _CHUNK_BYTES:
                        yield bytes(pending[:whole])
                        del pending[:whole]
                        whole = 0
        except (ApiError, StoppedError):
            # Not the unfinished line: half a credential would not be recognised.
            if whole:
                yield bytes(pending[:whole])
            raise
        if pending:
            yield bytes(pending)


def oldest_wanted(capture: Capture, since: timedelta | None) -> datetime | None:
    if since is None:
        return None
    return capture.started + timedelta(seconds=capture.clock_offset or 0) - since
