"""Keeps recording through restarts of the API server, lost routes and renewed credentials."""

import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import Self

from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.attempts import NoProgress, Runner, Stop, StoppedError
from kubecoroner.snapshot.bundle.manifest import Capture
from kubecoroner.snapshot.bundle.schema import Coverage, Status
from kubecoroner.snapshot.cluster.client import CONCURRENCY, ApiClient, ApiError
from kubecoroner.snapshot.cluster.collector import record_version
from kubecoroner.snapshot.cluster.credentials import Credentials
from kubecoroner.snapshot.cluster.discovery import Resource, discover
from kubecoroner.snapshot.cluster.objects import check_namespaces_exist
from kubecoroner.snapshot.cluster.options import ClusterOptions
from kubecoroner.snapshot.cluster.waiting import wait_for
from kubecoroner.snapshot.record.history import History
from kubecoroner.snapshot.record.intake import Intake
from kubecoroner.snapshot.record.node_captures import NodeCaptures
from kubecoroner.snapshot.record.periods import EVERY_KIND
from kubecoroner.snapshot.record.watches import Connection, Watches, left_out
from kubecoroner.snapshot.recorder import Record, Recorder
from kubecoroner.snapshot.redact.redactor import Redactor
from kubecoroner.wording import counted, first_few

_PING_SECONDS = 2
_FLUSH_SECONDS = 3
_LONGEST_PAUSE = 5
_LONGEST_SILENCE = timedelta(seconds=15)
_DISCOVER_EVERY = timedelta(minutes=10)
_LIST_WITHIN = timedelta(seconds=60)  # one dead aggregated API must not hold up the rest


class _RefusedError(KubecoronerError):
    """Trying again would not help."""


@dataclass
class _Run:
    intake: Intake
    watches: Watches
    since: datetime | None = None  # when every kind was last listed, while that still holds


class Recording:
    """It records on threads of its own, for the length of a `with`."""

    def __init__(
        self,
        find_credentials: Callable[[], Credentials],
        options: ClusterOptions,
        history: History,
        redactor: Redactor,
        nodes: NodeCaptures,
        tell: Callable[[str], None],
    ) -> None:
        self._find_credentials = find_credentials
        self._options = options
        self._history = history
        self._redactor = redactor
        self._nodes = nodes
        self._tell = tell
        self._stop = Stop()
        self._error: BaseException | None = None
        self._run: _Run | None = None  # until the API server has answered once
        self._has_history = bool(history.parts)

    def __enter__(self) -> Self:
        self._threads = [
            self._spawn(work)
            for work in (self._reconnect, self._maintain, lambda: self._nodes.work(self._stop))
        ]
        return self

    def __exit__(self, *_exception: object) -> None:
        self._stop.request("the recording ended")
        for thread in self._threads:
            thread.join()
        if self._run:
            self._run.intake.close()

    def check(self) -> None:
        """Raises what has ended the recording, if anything has."""
        if self._error:
            raise self._error

    def flush(self) -> None:
        if self._run:
            self._run.intake.flush()

    def _spawn(self, work: Callable[[], None]) -> threading.Thread:
        def guarded() -> None:
            try:
                with suppress(StoppedError):
                    work()
            except BaseException as error:
                self._error = self._error or error

        thread = threading.Thread(target=guarded, daemon=True)
        thread.start()
        return thread

    def _maintain(self) -> None:
        has_warned = False
        while True:
            self._stop.sleep(_FLUSH_SECONDS, poll=0.25)
            if self._run and not self._run.intake.maintain() and not has_warned:
                has_warned = True
                self._tell(
                    "The cluster's objects alone fill --max-size, so little history is kept."
                )

    def _reconnect(self) -> None:
        """Only the very first try may fail. After a power cut, the API server starts later."""
        failures = 0
        while True:
            stop = Stop(within=self._stop)
            try:
                self._watch(stop)
            except (KubecoronerError, ApiError, StoppedError) as error:
                self._stop.check()
                if isinstance(error, _RefusedError) or not self._has_history:
                    raise KubecoronerError(str(error)) from error
                stop.request(str(error))
            failures = 0 if self._disconnect(stop.reason or "") else failures
            if not failures:
                self._tell(f"Not recording, and trying again: {stop.reason}")
                self._nodes.trouble_on(None, is_own=True)
            failures += 1
            self._stop.sleep(min(failures / 2, _LONGEST_PAUSE))

    def _watch(self, stop: Stop) -> None:
        """Until the connection is lost, which raises."""
        credentials = self._find_credentials()  # each time, since they may have been renewed
        client = wait_for(lambda: ApiClient(credentials, stop), stop)
        connection = Connection(client, stop, self._spawn)
        run, resources = self._begin(connection)
        intake, watches = run.intake, run.watches
        heard = intake.heard = connected = discovered = intake.clock.now()
        watches.connect(connection, resources)
        while True:
            stop.sleep(_PING_SECONDS if run.since else 0.2, poll=0.25)
            if (offset := client.ping()) is not None:
                intake.clock.catch_up(offset)
            if (now := intake.clock.now()) - heard > _LONGEST_SILENCE:
                raise StoppedError("the recorder was paused, or the API server slow to answer")
            heard = intake.heard = now
            for watch in watches.running:
                watch.note_silent_leases()
            has_listed = all(each.settled.is_set() for each in watches.running)
            if not run.since and (has_listed or now - connected > _LIST_WITHIN):
                self._announce(run)
            if watches.kinds_changed or now - discovered > _DISCOVER_EVERY:
                discovered = now
                connection.spawn(lambda: self._discover_again(connection, watches))

    def _begin(self, connection: Connection) -> tuple[_Run, list[Resource]]:
        capture = Capture(source="record", options=asdict(self._options))
        capture.cluster.ca_sha256 = connection.client.credentials.ca_sha256()
        connection.client.credentials.remove_copies()
        self._refuse_another_cluster(capture.cluster.ca_sha256)
        answers = _Answers(capture)
        record_version(connection.client, answers)
        resources = _discover(connection, answers)
        if not self._run:
            if not self._has_history:
                check_namespaces_exist(connection.client, resources, self._options)
            intake = Intake(self._history, self._history.new_part(capture), self._redactor)
            intake.add([*answers.records, *left_out(resources, self._options, intake.clock.now())])
            self._run = _Run(intake, Watches(intake, self._options, self._nodes))
        return self._run, resources

    def _discover_again(self, connection: Connection, watches: Watches) -> None:
        watches.kinds_changed = False
        with suppress(KubecoronerError):  # the kinds that are known are still watched
            watches.add_new(connection, _discover(connection, _Answers(Capture(source="record"))))

    def _refuse_another_cluster(self, authority: str | None) -> None:
        runs = (part.capture for part in self._history.parts if part.capture.source == "record")
        known = {capture.cluster.ca_sha256 for capture in runs} - {None}
        if authority and known and authority not in known:
            raise _RefusedError(
                f"{self._history.folder} holds a recording of a cluster with another CA. "
                "Choose another OUT, or pass the --context that it was recorded with."
            )

    def _announce(self, run: _Run) -> None:
        def kinds(status: Status) -> list[str]:
            return sorted({w.resource.name for w in run.watches.running if w.status == status})

        if not kinds("complete"):
            raise KubecoronerError(
                "No kind can be watched. `record` needs the verbs list and watch, across the "
                "cluster or in each namespace of -n; see rbac/record.yaml."
            )
        run.since = run.intake.clock.now()
        run.intake.add([_whole("complete", None, run.since)])
        run.intake.flush()
        if run.intake.part not in self._history.parts:
            self._history.parts.append(run.intake.part)
            if refused := kinds("forbidden"):
                self._tell(f"Not allowed to list and watch {first_few(refused, 8)}.")
        self._has_history = True
        self._nodes.secrets_were_listed()
        self._tell(f"Recording {counted(len(kinds('complete')), 'kind')}.")

    def _disconnect(self, reason: str) -> bool:
        """Whether every kind was being recorded until now."""
        run = self._run
        if not run or not (heard := run.intake.heard):
            return False
        run.watches.disconnect(reason, heard)
        if since := run.since:
            run.intake.add([_whole("failed", reason, max(heard, since + timedelta.resolution))])
        run.since = run.intake.heard = None
        return since is not None


class _Answers(Recorder):
    """Holds what discovery gives, since only the first connection's is kept."""

    def __init__(self, capture: Capture) -> None:
        self.capture = capture
        self.records: list[Record] = []

    def add_all(self, records: Iterable[Record]) -> None:
        self.records += records


def _discover(connection: Connection, answers: _Answers) -> list[Resource]:
    runner = Runner(answers, NoProgress(), connection.stop, CONCURRENCY)
    resources = discover(connection.client, runner)
    connection.stop.check()
    return resources


def _whole(status: Status, detail: str | None, time: datetime) -> Coverage:
    return Coverage(source="watch", target=EVERY_KIND, status=status, detail=detail, time=time)
