"""The columns of nodes, settings, access rights and the API server's own objects."""

from kubecoroner.analysis.browse.columns.cells import (
    AGE,
    CREATED,
    NONE,
    UNKNOWN,
    Cell,
    Columns,
    field,
    joined,
    number,
    path,
    size,
)
from kubecoroner.analysis.browse.object_fields import Fields, short_duration


def _node_status(node: Fields) -> str:
    ready = node.get("status.conditions[?(@.type=='Ready')].status")
    word = "Unknown" if ready is None else "Ready" if ready == "True" else "NotReady"
    return word + (",SchedulingDisabled" if node.get("spec.unschedulable") else "")


def _node_roles(node: Fields) -> str:
    labels, prefix = node.pairs("metadata.labels"), "node-role.kubernetes.io/"
    roles = {key.removeprefix(prefix) for key in labels if key.startswith(prefix)}
    return joined(sorted(filter(None, {*roles, labels.get("kubernetes.io/role")})))


def _node_address(kind: str) -> Cell:
    return lambda node: node.get(f"status.addresses[?(@.type=='{kind}')].address", NONE)


def _available(service: Fields) -> str:
    condition = "status.conditions[?(@.type=='Available')]"
    status, reason = service.get(f"{condition}.status"), service.get(f"{condition}.reason")
    return f"{status} ({reason})" if status != "True" and reason else status or "Unknown"


def _health(component: Fields) -> str:
    status = component.get("conditions[?(@.type=='Healthy')].status")
    return "Unknown" if status is None else "Healthy" if status == "True" else "Unhealthy"


def _quota(*, of_limits: bool) -> Cell:
    return lambda quota: ", ".join(
        f"{name}: {quota.pairs('status.used').get(name, 0)}/{hard}"
        for name, hard in quota.pairs("status.hard").items()
        if name.startswith("limits.") == of_limits
    )


def _subjects(kind: str) -> Cell:
    name = path(*["namespace"] * (kind == "ServiceAccount"), "name")
    return lambda binding: ", ".join(
        str(name(each)) for each in binding.each("subjects") if each.get("kind") == kind
    )


def _signing(request: Fields) -> str:
    types = request.all("status.conditions[*].type")
    decision = next((each for each in ("Denied", "Approved") if each in types), "Pending")
    issued = bool(request.get("status.certificate"))
    return decision + ",Failed" * ("Failed" in types) + ",Issued" * issued


def _requested_duration(request: Fields) -> str:
    seconds = request.number("spec.expirationSeconds")
    return short_duration(seconds) if seconds else NONE


_BINDING: Columns = {
    "ROLE": path("roleRef.kind", "roleRef.name"),
    **AGE,
    "+USERS": _subjects("User"),
    "+GROUPS": _subjects("Group"),
    "+SERVICEACCOUNTS": _subjects("ServiceAccount"),
}
_WEBHOOKS: Columns = {"WEBHOOKS": size("webhooks"), **AGE}
_QUEUING = "spec.limited.limitResponse.queuing"
COLUMNS: dict[str, Columns] = {
    "node": {
        "STATUS": _node_status,
        "ROLES": _node_roles,
        **AGE,
        "VERSION": field("status.nodeInfo.kubeletVersion", ""),
        "+INTERNAL-IP": _node_address("InternalIP"),
        "+EXTERNAL-IP": _node_address("ExternalIP"),
        "+OS-IMAGE": field("status.nodeInfo.osImage", UNKNOWN),
        "+KERNEL-VERSION": field("status.nodeInfo.kernelVersion", UNKNOWN),
        "+CONTAINER-RUNTIME": field("status.nodeInfo.containerRuntimeVersion", UNKNOWN),
    },
    "namespace": {"STATUS": field("status.phase"), **AGE},
    "configmap": {"DATA": size("data", "binaryData"), **AGE},
    "secret": {"TYPE": field("type"), "DATA": size("data"), **AGE},
    "serviceaccount": {"SECRETS": size("secrets"), **AGE},
    "limitrange": CREATED,
    "resourcequota": {"REQUEST": _quota(of_limits=False), "LIMIT": _quota(of_limits=True), **AGE},
    "lease.coordination.k8s.io": {"HOLDER": field("spec.holderIdentity", ""), **AGE},
    "role.rbac.authorization.k8s.io": CREATED,
    "clusterrole.rbac.authorization.k8s.io": CREATED,
    "rolebinding.rbac.authorization.k8s.io": _BINDING,
    "clusterrolebinding.rbac.authorization.k8s.io": _BINDING,
    "certificatesigningrequest.certificates.k8s.io": {
        **AGE,
        "SIGNERNAME": field("spec.signerName"),
        "REQUESTOR": field("spec.username", ""),
        "REQUESTEDDURATION": _requested_duration,
        "CONDITION": _signing,
    },
    "componentstatus": {
        "STATUS": _health,
        "MESSAGE": field("conditions[?(@.type=='Healthy')].message", ""),
        "ERROR": field("conditions[?(@.type=='Healthy')].error", ""),
    },
    "customresourcedefinition.apiextensions.k8s.io": CREATED,
    "apiservice.apiregistration.k8s.io": {
        "SERVICE": path("spec.service.namespace", "spec.service.name", empty="Local"),
        "AVAILABLE": _available,
        **AGE,
    },
    "mutatingwebhookconfiguration.admissionregistration.k8s.io": _WEBHOOKS,
    "validatingwebhookconfiguration.admissionregistration.k8s.io": _WEBHOOKS,
    "flowschema.flowcontrol.apiserver.k8s.io": {
        "PRIORITYLEVEL": field("spec.priorityLevelConfiguration.name"),
        "MATCHINGPRECEDENCE": number("spec.matchingPrecedence"),
        "DISTINGUISHERMETHOD": field("spec.distinguisherMethod.type"),
        **AGE,
        "MISSINGPL": field("status.conditions[?(@.type=='Dangling')].status", "?"),
    },
    "prioritylevelconfiguration.flowcontrol.apiserver.k8s.io": {
        "TYPE": field("spec.type"),
        "NOMINALCONCURRENCYSHARES": field("spec.limited.nominalConcurrencyShares"),
        "QUEUES": field(f"{_QUEUING}.queues"),
        "HANDSIZE": field(f"{_QUEUING}.handSize"),
        "QUEUELENGTHLIMIT": field(f"{_QUEUING}.queueLengthLimit"),
        **AGE,
    },
    "nodemetrics.metrics.k8s.io": {
        "CPU": field("usage.cpu"),
        "MEMORY": field("usage.memory"),
        "WINDOW": field("window"),
    },
    "podmetrics.metrics.k8s.io": {
        "CPU": field("containers[*].usage.cpu"),
        "MEMORY": field("containers[*].usage.memory"),
        "WINDOW": field("window"),
    },
}
