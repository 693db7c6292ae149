"""Field selectors, as SQL."""

import re

from kubecoroner.analysis.browse.kind_names import ResourceKind
from kubecoroner.analysis.database.sql_text import literal
from kubecoroner.analysis.serve.messages import bad_request
from kubecoroner.snapshot.kinds import EVENT_FIELDS

_TERMS = re.compile(r"(?:\\.|[^,])+")
_TERM = re.compile(r"([^!=]*)(!=|==?)(.*)", re.DOTALL)

# The API server refuses any other field. If it matched nothing, a typing error would go unseen.
_FIELDS = {
    "pod": """spec.nodeName spec.restartPolicy spec.schedulerName spec.serviceAccountName
        spec.hostNetwork status.phase status.podIP status.nominatedNodeName""",
    "event": """involvedObject.kind involvedObject.namespace involvedObject.name involvedObject.uid
        involvedObject.apiVersion involvedObject.resourceVersion involvedObject.fieldPath
        reason reportingComponent source type""",
    "secret": "type",
    "service": "spec.clusterIP spec.type",
    "namespace": "status.phase",
    "node": "spec.unschedulable",
    "replicaset.apps": "status.replicas",
    "replicationcontroller": "status.replicas",
    "job.batch": "status.successful",
    "certificatesigningrequest.certificates.k8s.io": "spec.signerName",
    "resourceslice.resource.k8s.io": "spec.nodeName spec.driver",
}
_COMPUTED = {
    "metadata.name": "name",
    "metadata.namespace": "namespace",
    "spec.hostNetwork": "coalesce(json ->> '$.spec.hostNetwork', 'false')",
    "spec.unschedulable": "coalesce(json ->> '$.spec.unschedulable', 'false')",
    "status.replicas": "coalesce(json ->> '$.status.replicas', '0')",
    "status.successful": "coalesce(json ->> '$.status.succeeded', '0')",
    "source": "coalesce(json ->> '$.source.component', json ->> '$.reportingComponent', '')",
}


def selects_fields(selector: str, kind: ResourceKind, declared: list[str]) -> str:
    """A condition on a row of `objects`. A definition may have `declared` more fields."""
    known = ["metadata.name", "metadata.namespace", *_FIELDS.get(str(kind), "").split(), *declared]
    conditions = []
    for text in _TERMS.findall(selector):
        if not (term := _TERM.fullmatch(text)):
            raise bad_request(f"{text!r} is not a field selector; write it like spec.nodeName=a")
        field, operator, value = term.groups()
        if str(kind) == "event":
            head, dot, rest = field.partition(".")
            field = EVENT_FIELDS.get(head, head) + dot + rest
        if field not in known:
            raise bad_request(f"field label not supported: {field}. Use {', '.join(known)}.")
        pointer = literal("/" + field.replace(".", "/"))
        actual = _COMPUTED.get(field, f"coalesce(json ->> {pointer}, '')")
        wanted = literal(re.sub(r"\\(.)", r"\1", value))
        conditions.append(f"{actual} {'!=' if operator == '!=' else '='} {wanted}")
    return " AND ".join(conditions) or "true"
