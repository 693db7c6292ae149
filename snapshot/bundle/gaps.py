"""Folds the rows of `coverage` that are not complete into a few lines for people."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct

from kubecoroner.snapshot.bundle.schema import Coverage
from kubecoroner.wording import counted, first_few

GIVEN_BY_API = "the API server gave them"
ALWAYS_COLLECTED = "the cluster's version is always collected"
# A profile's collector in the cluster, and what is not run, has the target spec/SECTION/TYPE/NAME.
OF_SPEC = "spec/"

_NOUNS = {"discovery": "API", "objects": "kind", "logs": "log", "node": "probe", "import": "file"}

_IN_SOME = " in some namespaces"

# Why `import` skips a file, in the words of every release. Any other reason means "not understood".
_EMPTY = "it is empty"
_HOLDS_NO_EVIDENCE = {
    "it is about the dump tool, or not useful for diagnosis",
    "it is the tool's own, or of no use here",
    "it is not about Kubernetes or the firewall",
    "its lines are in journal.log",
    "its lines are under pods/",
    "the command found nothing",
}
_NOT_READ = {
    _EMPTY,
    "it contains the dump tool's errors",
    "it holds the collector's errors",
    "links, devices and paths with .. are not followed",
}


class Gap(Struct, frozen=True):
    status: str
    what: str
    detail: str

    def __str__(self) -> str:
        return f"{self.status}: {self.what}" + (f": {self.detail}" if self.detail else "")


def summarize_gaps(coverage: Sequence[Coverage]) -> list[Gap]:
    """One gap for the attempts that ended in the same way in the same place."""
    readable: dict[str, list[str]] = defaultdict(list)
    for row in coverage:
        if row.source == "objects" and row.status == "complete" and row.namespace:
            readable[row.target].append(row.namespace)
    groups: dict[tuple[str, str, str, str], list[Coverage]] = defaultdict(list)
    for row in coverage:
        if row.status != "complete" and not (_nothing_missing(row) or _is_told_apart(row)):
            # A refusal's text repeats the target, so it would split what belongs together.
            reason = "" if row.status == "forbidden" else row.detail or ""
            groups[row.status, row.source, _place(row, readable[row.target]), reason].append(row)
    return (
        _blind_periods(coverage)
        + _gaps_of_spec(coverage)
        + [
            Gap(status, _name(rows) + (_namespaces(rows) if place == _IN_SOME else place), reason)
            for (status, _, place, reason), rows in sorted(groups.items())
        ]
    )


def _is_told_apart(row: Coverage) -> bool:
    return row.source in ("watch", "recording") or _is_of_spec(row)


def _blind_periods(coverage: Sequence[Coverage]) -> list[Gap]:
    """One gap for the periods that have the same reason."""
    groups: dict[tuple[str, bool, str], list[Coverage]] = defaultdict(list)
    for row in coverage:
        if row.source == "recording" and row.status != "complete":
            reason = "" if row.status == "forbidden" else row.detail or ""
            groups[row.status, bool(row.kind), reason].append(row)
    gaps = []
    for (status, of_kinds, reason), rows in sorted(groups.items()):
        kinds = f" of {first_few(sorted({row.kind or '' for row in rows}))}" * of_kinds
        periods = sorted({f"from {row.target.replace('/', ' to ')}" for row in rows})
        gaps.append(Gap(status, f"the recording{kinds} {first_few(periods, 2)}", reason))
    return gaps


def _is_of_spec(row: Coverage) -> bool:
    return row.source == "node" and row.target.startswith(OF_SPEC) and row.target.count("/") > 1


def _gaps_of_spec(coverage: Sequence[Coverage]) -> list[Gap]:
    """Every type is named, since the vendor expects each."""
    groups: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    for row in filter(_is_of_spec, coverage):
        if row.status != "complete" and row.detail != ALWAYS_COLLECTED:
            _, section, key, *_ = row.target.split("/")
            groups[row.status, section, row.detail or ""][key] += 1
    gaps = []
    for (status, section, reason), keys in sorted(groups.items()):
        named = ", ".join(key if n == 1 else f"{n} {key}" for key, n in keys.items())
        what = section if named == section else f"{section} ({named})"
        gaps.append(Gap(status, f"the profile's {what}", reason))
    return gaps


def was_not_understood(row: Coverage) -> bool:
    """Whether it is an imported file that may hold evidence, and that no rule could see in full."""
    return (
        row.source == "import"
        and row.status != "complete"
        and row.detail not in _HOLDS_NO_EVIDENCE | _NOT_READ
    )


def _nothing_missing(row: Coverage) -> bool:
    if row.source == "import":
        # An empty log is a quiet container. An empty pods.json is a command that failed.
        is_quiet = row.detail == _EMPTY and not row.target.endswith((".json", ".yaml", ".yml"))
        return is_quiet or row.detail in _HOLDS_NO_EVIDENCE
    # A node without Docker lacks no evidence, nor does one whose logs came another way.
    return row.source == "node" and (row.status == "unsupported" or row.detail == GIVEN_BY_API)


def _place(row: Coverage, readable_in: list[str]) -> str:
    if row.source == "objects" and row.kind and row.namespace:
        return _IN_SOME
    if readable_in:
        return f" outside {first_few(sorted(readable_in))}"
    if row.node and (row.status == "failed" or row.source == "node"):
        return f" on {row.node}"
    return ""


def _namespaces(rows: list[Coverage]) -> str:
    return f" in {first_few(sorted({row.namespace or '' for row in rows}))}"


def _name(rows: list[Coverage]) -> str:
    # Shortest first: `nodes, secrets` says more than two names with long API groups.
    targets = sorted({row.target for row in rows}, key=lambda target: (len(target), target))
    if len(targets) > 1:
        # An imported file's whole path is in `coverage`, and too long to list.
        short = [t.rpartition("/")[2] if rows[0].source == "import" else t for t in targets]
        named = first_few(list(dict.fromkeys(short)))
        return f"{counted(len(targets), _NOUNS[rows[0].source])} ({named})"
    return f"the log {targets[0]}" if rows[0].source == "logs" and rows[0].name else targets[0]
