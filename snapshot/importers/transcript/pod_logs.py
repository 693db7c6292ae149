"""The output of `kubectl logs`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from kubecoroner.snapshot.importers.contents import Log, in_one_part
from kubecoroner.snapshot.importers.transcript.commands import Kubectl

_NOTICE = re.compile(
    r"Found \d+ pods, using pod/(?P<pod>\S+)"
    r'|Default(?:ed|ing) container (?:name to )?"?(?P<container>[a-z0-9-]+)'
    r"|Use 'kubectl describe pod/"
)
_REFUSAL = re.compile(r'Error from server.* container "(?P<container>\S+)" in pod "(?P<pod>\S+)"')
_PREFIXED = re.compile(r"(?m)^\[pod/([^/\s]+)/([^\]\s]+)\] ?(.*)")


def logs_in(lines: list[str], kubectl: Kubectl, origin: str) -> Iterator[Log]:
    named: dict[str, str] = {}
    start = 0
    while start < len(lines) and ((found := _NOTICE.match(lines[start])) or not lines[start]):
        named |= {key: name for key, name in found.groupdict().items() if name} if found else {}
        start += 1
    if not (text := "\n".join(lines[start:]).rstrip()):
        return
    if found := _REFUSAL.match(text[:1000]):
        named |= found.groupdict()
    log = Log(
        parts=in_one_part(f"{text}\n"),
        origin=origin,
        namespace=kubectl.namespace,
        container=named.get("container") or kubectl.container,
        previous=kubectl.has("previous"),
        asked_of=("Pod", named["pod"]) if "pod" in named else _target(kubectl),
    )
    if not _PREFIXED.match(text):
        yield log
        return
    by_container: dict[tuple[str, str], list[str]] = defaultdict(list)
    for pod, container, message in _PREFIXED.findall(text):
        by_container[pod, container].append(f"{message}\n")
    for (pod, container), messages in by_container.items():
        parts = in_one_part("".join(messages))
        yield replace(log, parts=parts, container=container, asked_of=("Pod", pod))


def _target(kubectl: Kubectl) -> tuple[str, str] | None:
    if kubectl.kinds and re.fullmatch(r"[a-z0-9][a-z0-9.-]*", kubectl.names[0]):
        return kubectl.kinds[0].name, kubectl.names[0]
    return ("selector", kubectl.flags["selector"]) if "selector" in kubectl.flags else None
