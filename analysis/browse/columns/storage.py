"""The columns of volumes and their drivers."""

from kubecoroner.analysis.browse.columns.cells import (
    AGE,
    UNSET,
    Cell,
    Columns,
    field,
    flag,
    joined,
    path,
    size,
)
from kubecoroner.analysis.browse.object_fields import Fields

_ACCESS_MODES = {
    "ReadWriteOnce": "RWO",
    "ReadOnlyMany": "ROX",
    "ReadWriteMany": "RWX",
    "ReadWriteOncePod": "RWOP",
}


def _modes(at: str) -> Cell:
    return lambda item: joined((v for k, v in _ACCESS_MODES.items() if k in item.all(at)), "")


def _phase(item: Fields) -> object:
    return "Terminating" if item.get("metadata.deletionTimestamp") else item.get("status.phase", "")


def _claimed(claim: Fields) -> object:
    return claim.get("status.capacity.storage", 0) if claim.get("spec.volumeName") else ""


def _class_name(item: Fields) -> str:
    annotations = item.pairs("metadata.annotations")
    marks = (f"storageclass.{stage}kubernetes.io/is-default-class" for stage in ("", "beta."))
    return f"{item.get('metadata.name')}{' (default)' * ('true' in map(annotations.get, marks))}"


COLUMNS: dict[str, Columns] = {
    "persistentvolumeclaim": {
        "STATUS": _phase,
        "VOLUME": field("spec.volumeName", ""),
        "CAPACITY": _claimed,
        "ACCESS MODES": _modes("status.accessModes[*]"),
        "STORAGECLASS": field("spec.storageClassName", ""),
        "VOLUMEATTRIBUTESCLASS": field("spec.volumeAttributesClassName", UNSET),
        **AGE,
        "+VOLUMEMODE": field("spec.volumeMode", UNSET),
    },
    "persistentvolume": {
        "CAPACITY": field("spec.capacity.storage", ""),
        "ACCESS MODES": _modes("spec.accessModes[*]"),
        "RECLAIM POLICY": field("spec.persistentVolumeReclaimPolicy", ""),
        "STATUS": _phase,
        "CLAIM": path("spec.claimRef.namespace", "spec.claimRef.name", empty=""),
        "STORAGECLASS": field("spec.storageClassName", ""),
        "VOLUMEATTRIBUTESCLASS": field("spec.volumeAttributesClassName", UNSET),
        "REASON": field("status.reason", ""),
        **AGE,
        "+VOLUMEMODE": field("spec.volumeMode", UNSET),
    },
    "storageclass.storage.k8s.io": {
        "NAME": _class_name,
        "PROVISIONER": field("provisioner"),
        "RECLAIMPOLICY": field("reclaimPolicy", "Delete"),
        "VOLUMEBINDINGMODE": field("volumeBindingMode", "Immediate"),
        "ALLOWVOLUMEEXPANSION": flag("allowVolumeExpansion"),
        **AGE,
    },
    "csinode.storage.k8s.io": {"DRIVERS": size("spec.drivers"), **AGE},
    "csidriver.storage.k8s.io": {
        "ATTACHREQUIRED": flag("spec.attachRequired", default=True),
        "PODINFOONMOUNT": flag("spec.podInfoOnMount"),
        "STORAGECAPACITY": flag("spec.storageCapacity"),
        "TOKENREQUESTS": field("spec.tokenRequests[*].audience", UNSET),
        "REQUIRESREPUBLISH": flag("spec.requiresRepublish"),
        "MODES": field("spec.volumeLifecycleModes[*]"),
        **AGE,
    },
    "volumeattachment.storage.k8s.io": {
        "ATTACHER": field("spec.attacher"),
        "PV": field("spec.source.persistentVolumeName", ""),
        "NODE": field("spec.nodeName"),
        "ATTACHED": flag("status.attached"),
        **AGE,
    },
}
