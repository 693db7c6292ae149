"""The built-in kinds, for files and bundles that come without discovery documents."""

import re
from typing import NamedTuple


class Kind(NamedTuple):
    api_version: str
    name: str

    @property
    def group(self) -> str:
        group = self.api_version.rpartition("/")[0]
        # Until 1.16 kubectl showed workloads under their first group.
        moved = group == "extensions" and self.name in ("DaemonSet", "Deployment", "ReplicaSet")
        return "apps" if moved else group

    @property
    def plural(self) -> str:
        word = self.name.lower()
        if word == "endpoints":
            return word
        return re.sub(r"(?<![aeiou])y$", "ie", word) + ("es" if word.endswith("s") else "s")

    @property
    def resource(self) -> str:
        return f"{self.plural}.{self.group}".rstrip(".")


class BuiltInKind(NamedTuple):
    kind: Kind
    namespaced: bool
    short_names: tuple[str, ...]


# A star marks a kind that has no namespace. kubectl's short names follow after colons.
_KINDS_BY_VERSION = {
    "v1": """ConfigMap:cm Endpoints:ep Event:ev LimitRange:limits *Namespace:ns *Node:no Pod:po
        *PersistentVolume:pv PersistentVolumeClaim:pvc ReplicationController:rc
        ResourceQuota:quota Secret Service:svc ServiceAccount:sa""",
    "apps/v1": "DaemonSet:ds Deployment:deploy ReplicaSet:rs StatefulSet:sts",
    "batch/v1": "CronJob:cj Job",
    "admissionregistration.k8s.io/v1": """*MutatingWebhookConfiguration
        *ValidatingWebhookConfiguration""",
    "apiextensions.k8s.io/v1": "*CustomResourceDefinition:crd:crds",
    "apiregistration.k8s.io/v1": "*APIService",
    "autoscaling/v1": "HorizontalPodAutoscaler:hpa",
    "certificates.k8s.io/v1": "*CertificateSigningRequest:csr",
    "coordination.k8s.io/v1": "Lease",
    "discovery.k8s.io/v1": "EndpointSlice",
    "networking.k8s.io/v1": "Ingress:ing *IngressClass NetworkPolicy:netpol",
    "policy/v1": "PodDisruptionBudget:pdb",
    "rbac.authorization.k8s.io/v1": "*ClusterRole *ClusterRoleBinding Role RoleBinding",
    "scheduling.k8s.io/v1": "*PriorityClass:pc",
    "storage.k8s.io/v1": "*CSIDriver *CSINode *StorageClass:sc *VolumeAttachment",
}
BUILT_IN_KINDS = [
    BuiltInKind(Kind(version, name), not star, tuple(short.split(":")[1:]))
    for version, kinds in _KINDS_BY_VERSION.items()
    for star, name, short in re.findall(r"(\*?)(\w+)(\S*)", kinds)
]
_BY_WORD = {
    word: kind for kind, _, _ in BUILT_IN_KINDS for word in (kind.plural, kind.name.lower())
}
# Dumps use only these short names in paths. A file called `no` or `limits` is something else.
_BY_WORD |= dict.fromkeys(("pv", "pvs"), _BY_WORD["persistentvolume"])
_BY_WORD |= dict.fromkeys(("pvc", "pvcs"), _BY_WORD["persistentvolumeclaim"])

# The fields of an event in events.k8s.io, and their names in the core group.
EVENT_FIELDS = {
    "regarding": "involvedObject",
    "note": "message",
    "deprecatedCount": "count",
    "deprecatedFirstTimestamp": "firstTimestamp",
    "deprecatedLastTimestamp": "lastTimestamp",
    "deprecatedSource": "source",
    "reportingController": "reportingComponent",
}


def kind_called(word: str, group: str | None = None) -> Kind | None:
    """By plural, singular or short name, however it is cased and hyphenated."""
    kind = _BY_WORD.get(word.lower().replace("-", ""))
    return kind if kind and group in (None, kind.group) else None
