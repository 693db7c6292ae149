"""Rancher's support-bundle-kit, as Harvester and Longhorn use it."""

import re
from datetime import datetime
from typing import Any

from kubecoroner.snapshot.importers.contents import DumpContents, SkippedError, documents_of
from kubecoroner.snapshot.importers.unpack import InputFile
from kubecoroner.snapshot.kinds import kind_called
from kubecoroner.snapshot.logs.units import known_unit

NAME = "support-bundle-kit"
MARKER = re.compile(r"(.*?/)(?:yamls/(?:cluster|namespaced)/|bundleGenerationError\.log$)")

_LIST = re.compile(r"yamls/(?:cluster|namespaced/([^/]+))/(?:.*?([^/]+)/)?(?:v\d\w*/)([^/]+)\.yaml")
_OLD_LIST = re.compile(r"yamls/(?:cluster|namespaced/([^/]+))/()(?:.*/)?([^/]+)\.yaml")
_LOG = re.compile(r"logs/([^/]+)/([^/]+)/([^/]+)\.log(\.1)?")
_NODE_LOG = re.compile(r"nodes/([^/]+?)(?:\.zip)?/(?:.*/)?logs/([^/]+?)(?:\.log)?(?:\.\d+)?")
_FLOAT = re.compile(r"[1-9]e\+[01][0-9]")  # without a dot, YAML takes it for text


def read(entry: InputFile, path: str, contents: DumpContents) -> int | None:
    if path == "metadata.yaml":
        facts = {key.lower(): value for key, value in documents_of(entry)[0].items()}
        if created := facts.get("bundlecreatedat"):
            contents.time = datetime.fromisoformat(created)
        return (
            contents.add_version(facts["kubernetesversion"]) if "kubernetesversion" in facts else 0
        )
    if found := _LIST.fullmatch(path) or _OLD_LIST.fullmatch(path):
        namespace, group, plural = found.groups()
        parsed = [_repaired(each) for each in documents_of(entry)]
        return contents.add_listing(parsed, kind_called(plural, group or ""), namespace)
    if found := _LOG.fullmatch(path):
        namespace, pod, container, earlier = found.groups()
        return contents.add_log(
            entry, namespace=namespace, pod=pod, container=container, previous=bool(earlier)
        )
    if found := _NODE_LOG.fullmatch(path):
        mixed = found[2] in ("syslog", "messages")
        return contents.add_log(
            entry, node=found[1], unit=None if mixed else known_unit(found[2]) or found[2]
        )
    if path == "bundleGenerationError.log" or path.startswith("nodes/"):
        raise SkippedError("it is about the dump tool, or not useful for diagnosis")
    return None


def _repaired(node: Any, key: str = "") -> Any:
    """The tool writes the word "null" for empty strings and for missing times.

    It also writes large whole numbers as floats, which Kubernetes' clients refuse.
    """
    if isinstance(node, dict):
        return {name: _repaired(value, str(name)) for name, value in node.items()}
    if isinstance(node, list):
        return [_repaired(value) for value in node]
    if node == "null":
        return None if key.endswith(("Time", "Timestamp", "At")) else ""
    if isinstance(node, float) and node.is_integer():
        return int(node)
    return int(float(node)) if isinstance(node, str) and _FLOAT.fullmatch(node) else node
