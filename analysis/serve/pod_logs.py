"""Answers a request for a container's log."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import UTC, datetime
from math import inf

from kubecoroner.analysis.browse.log_search import Logs
from kubecoroner.analysis.browse.object_fields import Fields
from kubecoroner.analysis.database.connection import Database
from kubecoroner.analysis.serve.messages import Answer, Request, bad_request, not_collected
from kubecoroner.analysis.serve.store import PARTIAL
from kubecoroner.terminal import printable

_LINES_AT_ONCE = 5000
# stern needs a time on each line. Go's zero time stands for an unknown one.
_STAMP = "coalesce(strftime(time, '%Y-%m-%dT%H:%M:%S.%f000Z '), '0001-01-01T00:00:00.000000000Z ')"


def pod_log(database: Database, pod: Fields, request: Request) -> Answer:
    container = _container(pod, request.query.get("container"))
    previous = request.flag("previous")
    name, namespace = pod.get("metadata.name"), pod.get("metadata.namespace")
    logs = Logs(database, name, namespace, container=container, previous=previous)
    is_first = container == pod.get("spec.containers[0].name")
    if is_first and PARTIAL in pod.pairs("metadata.annotations") and not logs.sources(most=1):
        logs = replace(logs, container=None)  # a paste may not say whose it is
    gaps = logs.gaps()
    if not logs.sources(most=1) and not logs.are_empty():
        if pod.get("status.conditions[?(@.type=='PodScheduled')].status") == "False":
            return Answer([], content_type="text/plain")
        _check_it_ran(pod, container, previous)
        what = f"{namespace}/{name}/{container}{'/previous' * previous}"
        raise not_collected(" ".join(gaps) or f"The log {what} was not collected.")
    since = _since(request, pod.now)
    tail = request.number("tailLines")
    # The kubelet takes the last lines first, and then leaves out the older ones among them.
    cursor = database.execute(f"""
        WITH newest AS (
            FROM _clocked_logs
            WHERE {logs.condition}
            {"" if tail is None else f"ORDER BY capture_started DESC, line DESC LIMIT {tail}"}
        )

        SELECT concat({_STAMP if request.flag("timestamps") else "''"}, message)
        FROM newest
        WHERE {"true" if since is None else f"coalesce(epoch(moment) >= {since}, true)"}
        ORDER BY capture_started, line
    """)
    batches = iter(lambda: cursor.fetchmany(_LINES_AT_ONCE), [])
    blocks = (printable("".join(f"{line}\n" for (line,) in rows)).encode() for rows in batches)
    goes_on = request.flag("follow") and not previous and _state(pod, container).get("running")
    return Answer(
        _at_most(request.number("limitBytes"), blocks),
        content_type="text/plain",
        warnings=gaps,
        stays_open=inf if goes_on else 0,
    )


def _container(pod: Fields, wanted: str | None) -> str:
    main = pod.all("spec.containers[*].name")
    others = pod.all("spec.initContainers[*].name") + pod.all("spec.ephemeralContainers[*].name")
    name = pod.get("metadata.name")
    if not wanted and len(main) != 1:
        choices = " ".join(map(str, others + main))
        raise bad_request(
            f"a container name must be specified for pod {name}, choose one of: [{choices}]"
        )
    if wanted and wanted not in main + others:
        raise bad_request(f"container {wanted} is not valid for pod {name}")
    return wanted or str(main[0])


def _status(pod: Fields, container: str) -> Fields:
    lists = ("containerStatuses", "initContainerStatuses", "ephemeralContainerStatuses")
    statuses = (each for key in lists for each in pod.each(f"status.{key}"))
    return next((s for s in statuses if s.get("name") == container), Fields(None, pod.now))


def _state(pod: Fields, container: str) -> Fields:
    return Fields(_status(pod, container).get("state"), pod.now)


def _check_it_ran(pod: Fields, container: str, previous: bool) -> None:
    """Where there was no such log, say so in the kubelet's words."""
    status = _status(pod, container)
    whose = f'container "{container}" in pod "{pod.get("metadata.name")}"'
    if status.get("lastState.terminated") is not None or status.get("restartCount") != 0:
        return
    if previous:
        raise bad_request(f"previous terminated {whose} not found")
    if reason := status.get("state.waiting.reason"):
        pulls = {
            "ErrImagePull": "image can't be pulled",
            "ImagePullBackOff": "trying and failing to pull image",
        }
        raise bad_request(f"{whose} is waiting to start: {pulls.get(reason, reason)}")


def _since(request: Request, now: datetime) -> float | None:
    """In seconds since 1970."""
    if seconds := request.number("sinceSeconds"):
        return now.timestamp() - seconds
    if not (text := request.query.get("sinceTime")):
        return None
    try:
        time = datetime.fromisoformat(text)
    except ValueError as error:
        raise bad_request(f"sinceTime {text!r} is not an RFC 3339 time") from error
    return time.replace(tzinfo=time.tzinfo or UTC).timestamp()


def _at_most(size: int | None, blocks: Iterable[bytes]) -> Iterator[bytes]:
    for block in blocks:
        yield block[:size]
        if size is not None and (size := size - len(block)) <= 0:
            return
