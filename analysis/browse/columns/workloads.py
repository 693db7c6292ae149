"""The columns of pods, and of what creates and scales them."""

from kubecoroner.analysis.browse.columns import pod_status
from kubecoroner.analysis.browse.columns.cells import (
    AGE,
    NONE,
    UNKNOWN,
    UNSET,
    Cell,
    Columns,
    field,
    flag,
    labels,
    number,
    path,
    selector,
    size,
)
from kubecoroner.analysis.browse.object_fields import Fields, short_duration

_METRICS_SHOWN = 2


def _ratio(part: str, whole: str) -> Cell:
    return lambda item: f"{item.number(part)}/{item.get(whole, 1)}"


def _template(template: str = "spec.template") -> Columns:
    return {
        "+CONTAINERS": field(f"{template}.spec.containers[*].name"),
        "+IMAGES": field(f"{template}.spec.containers[*].image"),
    }


def _readiness_gates(pod: Fields) -> str:
    if not (gates := pod.all("spec.readinessGates[*].conditionType")):
        return NONE
    holding = pod.all("status.conditions[?(@.status=='True')].type")
    return f"{sum(gate in holding for gate in gates)}/{len(gates)}"


def _job_status(job: Fields) -> str:
    holding = job.all("status.conditions[?(@.status=='True')].type")
    holding += ["Terminating"] * bool(job.get("metadata.deletionTimestamp"))
    states = ("Complete", "Failed", "Terminating", "Suspended", "FailureTarget")
    return next((state for state in states if state in holding), "Running")


def _job_duration(job: Fields) -> str:
    start, end = job.time("status.startTime"), job.time("status.completionTime") or job.now
    return short_duration((end - start).total_seconds()) if start else ""


def _controller(item: Fields) -> str:
    for owner in item.each("metadata.ownerReferences"):
        if owner.get("controller"):
            group = str(owner.get("apiVersion")).rpartition("/")[0]
            return f"{owner.get('kind')}.{group}".lower().rstrip(".") + f"/{owner.get('name')}"
    return NONE


def _targets(scaler: Fields) -> str:
    if percent := scaler.get("spec.targetCPUUtilizationPercentage"):  # autoscaling/v1
        used = scaler.get("status.currentCPUUtilizationPercentage")
        return f"cpu: {UNKNOWN if used is None else f'{used}%'}/{percent}%"
    measured = scaler.each("status.currentMetrics")
    targets = [
        _target(wanted, measured[at] if at < len(measured) else Fields(None, scaler.now))
        for at, wanted in enumerate(scaler.each("spec.metrics"))
    ]
    more = len(targets) - _METRICS_SHOWN
    return ", ".join(targets[:_METRICS_SHOWN]) + (f" + {more} more..." if more > 0 else "") or NONE


def _target(wanted: Fields, measured: Fields) -> str:
    source = str(wanted.get("type"))
    key = source[:1].lower() + source[1:]
    name = "".join(f"{name}: " for name in wanted.all(f"{key}.name"))
    for measure, unit in (("averageUtilization", "%"), ("averageValue", ""), ("value", "")):
        if (target := wanted.get(f"{key}.target.{measure}")) is not None:
            current = measured.get(f"{key}.current.{measure}")
            is_average = measure == "averageValue" and source in ("Object", "External")
            shown = UNKNOWN if current is None else f"{current}{unit}"
            return f"{name}{shown}/{target}{unit}{' (avg)' * is_average}"
    return f"{name}{UNKNOWN}/<auto>"


_SELECTOR: Columns = {"+SELECTOR": selector("spec.selector")}
_REPLICAS: Columns = {
    "DESIRED": number("spec.replicas"),
    "CURRENT": number("status.replicas"),
    "READY": number("status.readyReplicas"),
    **AGE,
    **_template(),
}
COLUMNS: dict[str, Columns] = {
    "pod": {
        "READY": pod_status.ready,
        "STATUS": pod_status.status,
        "RESTARTS": pod_status.restarts,
        **AGE,
        "+IP": field("status.podIP"),
        "+NODE": field("spec.nodeName"),
        "+NOMINATED NODE": field("status.nominatedNodeName"),
        "+READINESS GATES": _readiness_gates,
    },
    "deployment.apps": {
        "READY": _ratio("status.readyReplicas", "spec.replicas"),
        "UP-TO-DATE": number("status.updatedReplicas"),
        "AVAILABLE": number("status.availableReplicas"),
        **AGE,
        **_template(),
        **_SELECTOR,
    },
    "daemonset.apps": {
        "DESIRED": number("status.desiredNumberScheduled"),
        "CURRENT": number("status.currentNumberScheduled"),
        "READY": number("status.numberReady"),
        "UP-TO-DATE": number("status.updatedNumberScheduled"),
        "AVAILABLE": number("status.numberAvailable"),
        "NODE SELECTOR": labels("spec.template.spec.nodeSelector"),
        **AGE,
        **_template(),
        **_SELECTOR,
    },
    "statefulset.apps": {
        "READY": _ratio("status.readyReplicas", "spec.replicas"),
        **AGE,
        **_template(),
    },
    "replicaset.apps": _REPLICAS | _SELECTOR,
    "replicationcontroller": _REPLICAS | {"+SELECTOR": labels("spec.selector")},
    "controllerrevision.apps": {"CONTROLLER": _controller, "REVISION": number("revision"), **AGE},
    "job.batch": {
        "STATUS": _job_status,
        "COMPLETIONS": _ratio("status.succeeded", "spec.completions"),
        "DURATION": _job_duration,
        **AGE,
        **_template(),
        **_SELECTOR,
    },
    "cronjob.batch": {
        "SCHEDULE": field("spec.schedule"),
        "TIMEZONE": field("spec.timeZone"),
        "SUSPEND": field("spec.suspend", UNSET),
        "ACTIVE": size("status.active"),
        "LAST SCHEDULE": lambda job: job.age("status.lastScheduleTime").replace(UNKNOWN, NONE),
        **AGE,
        **_template("spec.jobTemplate.spec.template"),
        "+SELECTOR": selector("spec.jobTemplate.spec.selector"),
    },
    "podtemplate": {
        "CONTAINERS": field("template.spec.containers[*].name"),
        "IMAGES": field("template.spec.containers[*].image"),
        "POD LABELS": labels("template.metadata.labels"),
    },
    "horizontalpodautoscaler.autoscaling": {
        "REFERENCE": path("spec.scaleTargetRef.kind", "spec.scaleTargetRef.name"),
        "TARGETS": _targets,
        "MINPODS": field("spec.minReplicas", UNSET),
        "MAXPODS": number("spec.maxReplicas"),
        "REPLICAS": number("status.currentReplicas"),
        **AGE,
    },
    "poddisruptionbudget.policy": {
        "MIN AVAILABLE": field("spec.minAvailable", "N/A"),
        "MAX UNAVAILABLE": field("spec.maxUnavailable", "N/A"),
        "ALLOWED DISRUPTIONS": number("status.disruptionsAllowed"),
        **AGE,
    },
    "priorityclass.scheduling.k8s.io": {
        "VALUE": number("value"),
        "GLOBAL-DEFAULT": flag("globalDefault"),
        **AGE,
        "PREEMPTIONPOLICY": field("preemptionPolicy", ""),
    },
    "runtimeclass.node.k8s.io": {"HANDLER": field("handler"), **AGE},
}
