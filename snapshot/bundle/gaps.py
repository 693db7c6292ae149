"""Folds the rows of `coverage` that are not complete into a few lines for people."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from kubecoroner.snapshot.bundle.schema import Coverage
from kubecoroner.units import counted, first_few

_NOUNS = {"discovery": "API", "objects": "kind", "logs": "log", "node": "probe", "import": "file"}


class Gap(Struct, frozen=True):
    status: str
    what: str
    detail: str

    def __str__(self) -> str:
        return f"{self.status}: {self.what}" + (f": {self.detail}" if self.detail else "")


def summarize_gaps(coverage: Iterable[Coverage]) -> list[Gap]:
    """One gap for the attempts that ended in the same way, on the same node."""
    groups: dict[tuple[str, str, str, str], list[Coverage]] = defaultdict(list)
    for row in coverage:
        if row.status != "complete":
            # A refusal's text repeats the target, so it would split what belongs together.
            reason = "" if row.status == "forbidden" else row.detail or ""
            node = row.node if row.status == "failed" or row.source == "node" else None
            groups[row.status, row.source, node or "", reason].append(row)
    return [
        Gap(status, _describe(rows, source, node), reason)
        for (status, source, node, reason), rows in sorted(groups.items())
    ]


def _describe(rows: list[Coverage], source: str, node: str) -> str:
    targets = sorted({row.target for row in rows})
    what = first_few(targets)
    if len(targets) > 1:
        what = f"{counted(len(targets), _NOUNS[source])} ({what})"
    elif source == "logs" and rows[0].name:
        what = f"the log of {what}"
    if source == "objects" and all(row.kind and row.namespace for row in rows):
        what += f" in {first_few(sorted({row.namespace or '' for row in rows}))}"
    return f"{what} on {node}" if node else what
