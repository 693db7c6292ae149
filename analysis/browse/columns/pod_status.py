"""The READY, STATUS and RESTARTS that kubectl shows for a pod."""

from kubecoroner.analysis.browse.object_fields import Fields, short_duration


def ready(pod: Fields) -> str:
    running = [
        s for s in _long_running(pod) if s.get("ready") and s.get("state.running") is not None
    ]
    # A pasted table gives the statuses alone.
    containers = pod.each("spec.containers") or pod.each("status.containerStatuses")
    return f"{len(running)}/{len(containers) + len(_sidecars(pod))}"


def status(pod: Fields) -> str:
    phase = pod.get("status.phase", "")
    if pod.get("metadata.deletionTimestamp"):
        if pod.get("status.reason") == "NodeLost":
            return "Unknown"
        if phase not in ("Succeeded", "Failed"):
            return "Terminating"
    initializing = _init_status(pod)
    if initializing and not _holds(pod, "Initialized"):
        return initializing
    gated = pod.get("status.conditions[?(@.type=='PodScheduled')].reason") == "SchedulingGated"
    own = "SchedulingGated" if gated else pod.get("status.reason") or phase
    return str(_container_status(pod) or initializing or own)


def restarts(pod: Fields) -> str:
    initializing = _init_status(pod) and not _holds(pod, "Initialized")
    counted = pod.each("status.initContainerStatuses") if initializing else _long_running(pod)
    count = sum(each.number("restartCount") for each in counted)
    last = max(
        filter(None, (s.time("lastState.terminated.finishedAt") for s in counted)), default=None
    )
    if not count or not last:
        return str(count)
    return f"{count} ({short_duration((pod.now - last).total_seconds())} ago)"


def _init_status(pod: Fields) -> str | None:
    for done, each in enumerate(pod.each("status.initContainerStatuses")):
        started_sidecar = each.get("name") in _sidecars(pod) and each.get("started")
        if each.get("state.terminated.exitCode") == 0 or started_sidecar:
            continue
        reason = _reason(each)
        if reason in (None, "PodInitializing"):
            reason = f"{done}/{len(pod.each('spec.initContainers'))}"
        return f"Init:{reason}"
    return None


def _container_status(pod: Fields) -> str | None:
    statuses = pod.each("status.containerStatuses")
    reason = next(filter(None, map(_reason, statuses)), None)
    if reason != "Completed":
        return reason
    serving = any(s.get("ready") and s.get("state.running") is not None for s in statuses)
    if serving and _holds(pod, "Ready"):
        return "Running"
    failures = (_reason(s) for s in statuses if s.get("state.terminated.exitCode"))
    return next(failures, "NotReady" if serving else reason)


def _reason(container: Fields) -> str | None:
    if reason := container.get("state.waiting.reason") or container.get("state.terminated.reason"):
        return str(reason)
    if signal := container.get("state.terminated.signal"):
        return f"Signal:{signal}"
    code = container.get("state.terminated.exitCode")
    return None if code is None else f"ExitCode:{code}"


def _sidecars(pod: Fields) -> list[str]:
    return pod.all("spec.initContainers[?(@.restartPolicy=='Always')].name")


def _long_running(pod: Fields) -> list[Fields]:
    """The statuses of the containers that run for as long as the pod does."""
    init = pod.each("status.initContainerStatuses")
    sidecars = [each for each in init if each.get("name") in _sidecars(pod)]
    return sidecars + pod.each("status.containerStatuses")


def _holds(pod: Fields, condition: str) -> bool:
    return bool(pod.get(f"status.conditions[?(@.type=='{condition}')].status") == "True")
