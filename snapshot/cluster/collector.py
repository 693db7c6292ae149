"""One capture of an API server: its version, discovery, objects and logs, in that order."""

from collections.abc import Callable, Collection
from dataclasses import asdict

from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.attempts import Progress, Runner, Stop, StoppedError
from kubecoroner.snapshot.bundle.schema import Coverage, File
from kubecoroner.snapshot.cluster.client import CONCURRENCY, ApiClient, ApiError, clock_offset
from kubecoroner.snapshot.cluster.credentials import Credentials
from kubecoroner.snapshot.cluster.discovery import discover
from kubecoroner.snapshot.cluster.objects import ObjectCollector
from kubecoroner.snapshot.cluster.options import ClusterOptions
from kubecoroner.snapshot.cluster.pod_logs import PodLogs, oldest_wanted
from kubecoroner.snapshot.cluster.waiting import wait_for
from kubecoroner.snapshot.recorder import Recorder

# More to collect once the objects are listed. It returns the log streams that it fetched.
Extra = Callable[[ApiClient, Runner, ClusterOptions], Collection[str]]


class UnreachableError(KubecoronerError):
    """No API server answered."""


def collect_cluster(
    credentials: Credentials,
    options: ClusterOptions,
    recorder: Recorder,
    progress: Progress,
    stop: Stop,
    extra: Extra | None = None,
) -> None:
    capture = recorder.capture
    capture.options = asdict(options)
    # A stop of its own: when the API server is lost, the nodes are still worth collecting.
    runner = Runner(recorder, progress, Stop(within=stop), CONCURRENCY)
    try:
        client = wait_for(lambda: ApiClient(credentials, runner.stop), stop)
        capture.cluster.ca_sha256 = credentials.ca_sha256()
        credentials.remove_copies()
        record_version(client, recorder)
    except StoppedError as error:
        runner.record_failure(Coverage(source="discovery", target="/apis", status="skipped"), error)
        return

    objects = ObjectCollector(client, runner, options)
    objects.collect(discover(client, runner))
    fetched = extra(client, runner, options) if extra else ()
    if options.logs and objects.listed_pods:
        logs = PodLogs(client, options.tail, oldest_wanted(capture, options.since))
        wanted = objects.wanted_logs
        done = sum(log.stream.stream in fetched for log in wanted) if fetched else 0
        others = (logs.attempt(log) for log in wanted if log.stream.stream not in fetched)
        runner.run_lazily("Logs", others, len(wanted) - done)
    else:
        reason = "no pods were listed" if options.logs else "left out by --no-logs"
        recorder.add(Coverage(source="logs", target="all logs", status="skipped", detail=reason))


def record_version(client: ApiClient, recorder: Recorder) -> None:
    """Record the server's version and clock, or say why there will be no capture."""
    try:
        response = client.fetch("/version")
    except ApiError as error:
        if error.code == 403:
            recorder.add(
                Coverage(
                    source="discovery", target="/version", status="forbidden", detail=str(error)
                )
            )
            return
        raise _no_cluster(client, error) from error
    recorder.add(
        File(probe="version", path="/version", content=response.data.decode(errors="replace")),
        Coverage(source="discovery", target="/version", status="complete", items=1),
    )
    recorder.capture.clock_offset = clock_offset(response)


def _no_cluster(client: ApiClient, error: ApiError) -> KubecoronerError:
    server = f"{client.server} ({client.credentials.origin})"
    if client.proxy:
        server += f" through the proxy {client.proxy.netloc}"
    if error.code == 401:
        return KubecoronerError(
            f"The API server at {server} rejected the credentials. "
            "They may have expired; log in again or pass another --kubeconfig."
        )
    return UnreachableError(
        f"Cannot reach the API server at {server}: {error}. "
        "Check that `kubectl get nodes` works from this host."
    )
