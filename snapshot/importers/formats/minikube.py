"""`minikube logs`: one text, in sections that are headed as `tail` heads its files."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta
from typing import Any

import polars as pl

from kubecoroner.snapshot.bundle.schema import File
from kubecoroner.snapshot.importers import journals
from kubecoroner.snapshot.importers.contents import DumpContents, Log, in_one_part
from kubecoroner.snapshot.logs.line_times import stated_times

# Some versions put a star before a heading and the line after it, and others before every line.
_HEADING = re.compile(r"(?m)^(?:\* )?==> (.+) <== *\n")
_STAR = re.compile(r"(?m)^\*(?: |$)")
_OWN_HEADING = re.compile(r"(?m)^(?:\* )?==> (Last Start|container status|describe nodes) <== *\n")
_CONTAINER = re.compile(r'(\S+) \["?(\w+)"?\]')
_UNITS = {
    "kubelet": "kubelet",
    "Docker": "docker",
    "containerd": "containerd",
    "CRI-O": "crio",
    "dmesg": "kernel",
}
_STATUS_ROW = re.compile(
    r"(?m)^(?P<id>[0-9a-f]{12})\w* .* (?P<name>\S+) +(?P<attempt>\d+) +[0-9a-f]{12,}"
    r" +(?P<pod>\S+)(?: +(?P<namespace>\S+))? *$"
)
# Where the table has no NAMESPACE column. minikube takes logs only of its own pods.
_ADDON_NAMESPACES = ("ingress-nginx", "kubernetes-dashboard", "gcp-auth")
_YEAR = re.compile(
    r"(?:Log file created at: |-- (?:Logs|Journal) begins? at \w+ )(\d{4}.\d\d.\d\d)"
)


def is_logs(text: str) -> bool:
    return "==> " in text and bool(_OWN_HEADING.search(text))


def read_logs(text: str, origin: str, contents: DumpContents, read: Callable[[str], int]) -> int:
    """`read` takes what is like any pasted text: the nodes' description, and what comes before."""
    before, *rest = _HEADING.split(text)
    sections = [
        (title, _STAR.sub("", body).strip("\n") + "\n")
        for title, body in zip(rest[::2], rest[1::2], strict=True)
    ]
    named = dict(sections)
    host = re.search(r"(?m)^Linux (\S+)", named.get("kernel", ""))
    node = host[1].lower() if host else journals.first_host(named.get("kubelet", "")) or "minikube"
    rows = [row.groupdict() for row in _STATUS_ROW.finditer(named.get("container status", ""))]
    logs = [body for title, body in sections if title in _UNITS or _CONTAINER.fullmatch(title)]
    if captured := _captured(text, logs or [named.get("Last Start", "")], named.get("kernel", "")):
        contents.time = max(captured, contents.time or captured)
    count = read(before) if _STAR.sub("", before).strip() else 0
    for title, body in sections:
        whose: dict[str, Any]
        if title == "describe nodes":
            count += read(body)
            continue
        if found := _CONTAINER.fullmatch(title):
            whose = _container(found[1], found[2], rows)
        elif title in _UNITS:
            whose = {"unit": _UNITS[title]}
        elif title == "Last Start" and not logs:
            whose = {"unit": "minikube"}
        else:  # Last Start is in the laptop's zone, so it cannot stand among the node's lines
            contents.files.append(File(node=node, probe="minikube", path=title, content=body))
            contents.whole_probes.add((node, "minikube"))
            continue
        if body.strip() and not body.endswith("-- No entries --\n"):
            contents.logs.append(Log(parts=in_one_part(body), origin=origin, node=node, **whose))
            count += body.count("\n")
    return count


def _container(name: str, container_id: str, rows: list[dict[str, str]]) -> dict[str, Any]:
    row = next((each for each in rows if container_id.startswith(each["id"])), None)
    if not row:  # an old crictl names no pods
        return {"unit": name}
    runs = (r for r in rows if (r["pod"], r["name"]) == (row["pod"], row["name"]))
    addon = next(filter(row["pod"].startswith, _ADDON_NAMESPACES), "kube-system")
    return {
        "namespace": row["namespace"] or addon,
        "pod": row["pod"],
        "container": row["name"],
        "previous": any(int(each["attempt"]) > int(row["attempt"]) for each in runs),
    }


def _captured(text: str, logs: list[str], kernel: str) -> datetime | None:
    """The day of the newest line, at the time that `uptime` printed."""
    with suppress(ValueError):  # also where nothing states a year
        started = max(re.sub(r"\D", "", day) for day in _YEAR.findall(text))
        within_a_year = datetime.strptime(started, "%Y%m%d").replace(tzinfo=UTC) + timedelta(362)
        lines = [line for log in logs for line in log.splitlines()[-50:]]
        times = stated_times(pl.Series(lines, dtype=pl.String), within_a_year)
        newest = times.select(pl.coalesce("time", "local").max()).item()
        if not isinstance(newest, datetime):
            return None
        newest = newest.astimezone(UTC)
        if not (uptime := re.match(r" *(\d\d:\d\d:\d\d) up ", kernel)):
            return newest
        shown = datetime.combine(newest.date(), time.fromisoformat(uptime[1]), UTC)
        # The sections after it are read a moment later.
        is_next_day = newest - shown > timedelta(minutes=10)
        return shown + timedelta(days=1) if is_next_day else max(shown, newest)
    return None
