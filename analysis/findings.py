"""What an analysis returns. These structs are the JSON report, field for field."""

from datetime import datetime
from typing import Literal

from msgspec import Struct, field

from kubecoroner.analysis.locators import Locator
from kubecoroner.snapshot.bundle.gaps import Gap

Severity = Literal["critical", "warning", "info"]
Confidence = Literal["confirmed", "likely"]
SEVERITIES: tuple[Severity, ...] = ("critical", "warning", "info")  # the worst first
State = Literal["critical", "warning", "unknown", "healthy"]
STATES: tuple[State, ...] = ("critical", "warning", "unknown", "healthy")  # the worst first
BROKEN = "The rule is broken: "


class Ref(Struct, frozen=True, order=True):
    """An object, or something like one, such as an Image. `namespace` may be empty."""

    api_group: str
    kind: str
    namespace: str
    name: str

    def __str__(self) -> str:
        return f"{self.kind} {self.namespace}{'/' if self.namespace else ''}{self.name}"


class Evidence(Struct, frozen=True, dict=True):
    source: str
    detail: str


def located(evidence: Evidence, locator: Locator | None) -> Evidence:
    """The locator is not a field, so JSON and comparisons leave it out."""
    vars(evidence)["_locator"] = locator
    return evidence


def locator_of(evidence: Evidence) -> Locator | None:
    return vars(evidence).get("_locator")


class Finding(Struct, kw_only=True):
    """One fault. It is a root cause if `caused_by` is empty, and otherwise a symptom."""

    id: str
    rule: str
    severity: Severity
    confidence: Confidence
    subject: Ref
    affected: list[Ref]
    summary: str
    evidence: list[Evidence]
    fix: str
    caused_by: list[str]
    signature: str | None = None  # of the known message that it rests on


class Incident(Struct, frozen=True, kw_only=True):
    """Something that went wrong before the capture, and is over."""

    id: str
    severity: Literal["info"] = "info"
    began: datetime | None  # None if only the recovery left a trace
    ended: datetime | None
    summary: str  # what it hit, and how
    affected: list[Ref]
    causes: list[str]  # a sentence each; empty if the evidence shows none
    change: Evidence | None  # what was changed just before
    evidence: list[Evidence]
    worst_moment: datetime | None  # of a recording, for `--at`
    findings: list[Finding]  # the root causes at that moment


class NotChecked(Struct, frozen=True):
    rule: str
    missing: str
    partly: bool = False  # it ran, on only some of the evidence that it reads


class Silenced(Struct, frozen=True):
    id: str
    reason: str


class Site(Struct, frozen=True):
    """What was examined."""

    bundle: str
    note: str | None
    captured: datetime | None
    kubernetes: str | None
    nodes: int
    pods: int
    utc_offset: int | None = None  # the site's time zone, in seconds east of UTC


class Verdict(Struct, frozen=True):
    """The report's first line."""

    state: State = "unknown"
    summary: str = ""
    evidence: list[Evidence] = []  # the errors that it names, where no finding quotes them


class Report(Struct, frozen=True):
    site: Site
    findings: list[Finding]  # root causes first, the gravest at the top
    not_checked: list[NotChecked]
    gaps: list[Gap]
    rules_checked: int
    silenced: list[Silenced]
    verdict: Verdict = field(default_factory=Verdict)
    incidents: list[Incident] = []  # the oldest first

    @property
    def not_run(self) -> list[NotChecked]:
        return [each for each in self.not_checked if not each.partly]

    @property
    def broken_rules(self) -> list[NotChecked]:
        return [each for each in self.not_checked if each.missing.startswith(BROKEN)]


def worst(*severities: Severity) -> Severity:
    return min(severities, key=SEVERITIES.index)
