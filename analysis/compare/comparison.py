"""What changed between two bundles. `Comparison` is the JSON report, field for field."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct

from kubecoroner.analysis.compare.object_changes import (
    NotCompared,
    ObjectChanges,
    ObjectComparison,
    Side,
)
from kubecoroner.analysis.database.connection import Database
from kubecoroner.analysis.database.open_bundle import OpenBundle
from kubecoroner.analysis.database.sql_text import literal
from kubecoroner.analysis.diagnosis.diagnosis import diagnose
from kubecoroner.analysis.diagnosis.rulebook import Rulebook
from kubecoroner.analysis.diagnosis.rules import Rule
from kubecoroner.analysis.findings import Finding, Report, Severity, Site
from kubecoroner.analysis.workbench.workbench import Workbench
from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.bundle.identity import same_cluster
from kubecoroner.wording import did_you_mean, first_few

_PROBED = """
    SELECT 'node:' || target, list(node)
    FROM coverage
    WHERE source = 'node' AND status IN ('complete', 'truncated', 'unsupported')
        AND node IS NOT NULL
    GROUP BY ALL
"""
_NAMESPACES = "SELECT DISTINCT if(kind = 'Namespace', name, namespace) FROM objects"
# The kinds that the other bundle has, and the namespaces in which this one may lack some of them.
_UNCOLLECTED = """
    SELECT concat_ws('.', theirs.kind, nullif(theirs.api_group, '')), place.namespace
    FROM (SELECT DISTINCT api_group, kind FROM {other}._bundle.objects) AS theirs
    CROSS JOIN (SELECT unnest([{namespaces}]::VARCHAR[]) AS namespace) AS place
    WHERE NOT _shows_absence(theirs.api_group, theirs.kind, place.namespace)
"""


class SeverityChange(Struct, frozen=True):
    finding: Finding
    was: Severity


class FindingChanges(Struct, frozen=True):
    new: list[Finding]
    resolved: list[Finding]
    changed: list[SeverityChange]
    unchanged: int


class Comparison(Struct, frozen=True):
    before: Site
    after: Site
    warnings: list[str]
    findings: FindingChanges
    objects: ObjectChanges
    not_compared: list[NotCompared]


@dataclass
class _Side:
    name: Side
    database: Database
    report: Report
    namespaces: Sequence[str]

    @cached_property
    def findings(self) -> dict[str, Finding]:
        return {
            finding.id: finding
            for finding in self.report.findings
            if not self.namespaces
            or any(ref.namespace in self.namespaces for ref in (finding.subject, *finding.affected))
        }

    @cached_property
    def probed(self) -> dict[str, set[str]]:
        return {probe: set(nodes) for probe, nodes in self.database.execute(_PROBED).fetchall()}


def compare(
    before: OpenBundle, after: OpenBundle, rulebook: Rulebook, namespaces: Sequence[str] = ()
) -> Comparison:
    different_clusters = same_cluster(before.manifest.cluster, after.manifest.cluster) is False
    with closing(Workbench({"before": before, "after": after})) as workbench:
        _check_namespaces(namespaces, workbench)
        first, second = (diagnose(each, rulebook, with_incidents=False) for each in (before, after))
        old = _Side("before", workbench.sites["before"], first, namespaces)
        new = _Side("after", workbench.sites["after"], second, namespaces)
        findings, unsettled = _compare_findings(old, new, rulebook)
        objects = ObjectComparison(
            {"before": old.database, "after": new.database},
            namespaces,
            same_cluster=not different_clusters,
            share_a_key=bool(_redaction_keys(before) & _redaction_keys(after)),
        )
    shared_gaps = [
        NotCompared(gap.what, f"{gap.status} on both sides")
        for gap in old.report.gaps
        if gap in new.report.gaps
    ]
    return Comparison(
        before=old.report.site,
        after=new.report.site,
        warnings=list(dict.fromkeys(_warnings(old.report, new.report, different_clusters))),
        findings=findings,
        objects=objects.changes,
        not_compared=[*unsettled, *objects.not_compared, *shared_gaps],
    )


def _check_namespaces(namespaces: Sequence[str], workbench: Workbench) -> None:
    known = [name for (name,) in workbench.query(_NAMESPACES).fetchall()]
    for name in namespaces:
        if name not in known:
            hint = did_you_mean(name, known)
            raise KubecoronerError(f"Neither bundle has a namespace {name}.{hint}")


def _redaction_keys(bundle: OpenBundle) -> set[str]:
    return {each.redaction_key for each in bundle.manifest.captures if each.redaction_key}


def _warnings(before: Report, after: Report, different_clusters: bool) -> Iterator[str]:
    old, new = before.site, after.site
    if different_clusters:
        yield f"{old.bundle} and {new.bundle} are from different clusters."
    if old.captured and new.captured and old.captured > new.captured:
        yield f"BEFORE ({old.bundle}) is newer than AFTER ({new.bundle}); are they swapped?"
    for each in (*before.broken_rules, *after.broken_rules):
        yield f"{each.rule}: {each.missing}"


def _compare_findings(
    before: _Side, after: _Side, rulebook: Rulebook
) -> tuple[FindingChanges, list[NotCompared]]:
    rules = {rule.id: rule for rule in rulebook.rules}
    new, unknown_before = _only_on(after, before, rules)
    resolved, unknown_after = _only_on(before, after, rules)
    lasting = [finding for finding in after.findings.values() if finding.id in before.findings]
    changed = [
        SeverityChange(finding, was)
        for finding in lasting
        if (was := before.findings[finding.id].severity) != finding.severity
    ]
    changes = FindingChanges(new, resolved, changed, unchanged=len(lasting) - len(changed))
    return changes, [*unknown_before, *unknown_after]


def _only_on(
    side: _Side, other: _Side, rules: dict[str, Rule]
) -> tuple[list[Finding], list[NotCompared]]:
    """The findings that the other side would have shown, and those that it could not have."""
    on_both = {finding.id for finding in other.report.findings}
    candidates = [finding for finding in side.findings.values() if finding.id not in on_both]
    namespaces = ", ".join(map(literal, {name for f in candidates for name in _namespaces_of(f)}))
    query = _UNCOLLECTED.format(other=side.database.catalog, namespaces=namespaces)
    uncollected = set(other.database.execute(query).fetchall())
    not_checked = {each.rule for each in other.report.not_run}

    sure, unsure = [], []
    for finding in candidates:
        rule = rules[finding.rule]
        needs = {evidence for need in (*rule.needs, *rule.uses) for evidence in need}
        if finding.rule in not_checked:
            why = "its rule was not checked"
        elif places := _uncollected_namespaces(finding, needs, uncollected):
            why = f"what it needs in {first_few(places)} was not collected"
        elif nodes := _unprobed_nodes(finding, needs, side, other):
            why = f"what it needs from {first_few(nodes)} was not collected"
        else:
            sure.append(finding)
            continue
        unsure.append(NotCompared(f"Finding {finding.id}", f"{why} {other.name}"))
    return sure, unsure


def _namespaces_of(finding: Finding) -> set[str]:
    refs = [finding.subject] if finding.subject.namespace else finding.affected
    return {ref.namespace for ref in refs if ref.namespace}


def _uncollected_namespaces(
    finding: Finding, needs: set[str], uncollected: set[tuple[str, str]]
) -> list[str]:
    """The finding's namespaces, unless one of them could have shown it."""
    kinds = {"Pod" if evidence == "logs" else evidence for evidence in needs}
    places = sorted(_namespaces_of(finding))
    unseen = (any((kind, place) in uncollected for kind in kinds) for place in places)
    return places if all(unseen) else []


def _unprobed_nodes(finding: Finding, needs: set[str], side: _Side, other: _Side) -> list[str]:
    """The nodes that may have given its evidence, and that the other side did not probe."""
    nodes = {
        node
        for probe in needs & side.probed.keys()
        for node in side.probed[probe] - other.probed.get(probe, set())
    }
    named = {ref.name for ref in (finding.subject, *finding.affected) if ref.kind == "Node"}
    return sorted(nodes & named if named else nodes)
