"""Finds a bundle's earlier incidents, and the cause of each where the evidence shows one."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import pairwise

from msgspec.structs import replace

from kubecoroner.analysis.database.connection import Database
from kubecoroner.analysis.findings import Evidence, Finding, Incident, Ref
from kubecoroner.analysis.incidents import troubles
from kubecoroner.analysis.incidents.edits import Edit, Edits
from kubecoroner.analysis.incidents.troubles import Group, Trouble
from kubecoroner.analysis.incidents.worst_moment import worst_moment
from kubecoroner.time_zones import rfc3339, time_text

MOST_DIAGNOSES = 12  # each takes as long as a whole analysis

_MOST_INCIDENTS = 100
_MOST_CAUSES = 5
_MOST_EVIDENCE = 6
_NEAR = timedelta(minutes=1)

Diagnose = Callable[[datetime], list[Finding]]


@dataclass
class _Case:
    group: Group
    moment: datetime | None = None
    roots: list[Finding] = field(default_factory=list)


def find_incidents(
    database: Database, current: Sequence[Finding], diagnose_at: Diagnose | None
) -> list[Incident]:
    """The newest, in the order in which they began. Of a recorded time, only with `diagnose_at`."""
    edits = Edits(database)
    failing = {ref for each in current if each.severity != "info" for ref in _objects(each)}
    traced = troubles.traced_troubles(database, with_logs=True)
    traced = [each for each in traced if not {each.ref, each.subject} & failing]
    earlier = troubles.before_recording(database, traced)
    cases = [*map(_Case, troubles.grouped(earlier, are_recorded=False))]
    if diagnose_at and database.spans:
        cases += _recorded(database, traced, current, edits, diagnose_at)
    cases.sort(key=lambda case: case.group.anchor)
    return [_incident(case, traced, edits, database) for case in cases[-_MOST_INCIDENTS:]]


def _recorded(
    database: Database,
    traced: list[Trouble],
    current: Sequence[Finding],
    edits: Edits,
    diagnose_at: Diagnose,
) -> list[_Case]:
    bursts = troubles.within_recording(database, (each for each in traced if not each.sure))
    over = [each for each in troubles.recorded_troubles(database) if each.ended] + bursts
    sure, doubtful = (
        troubles.grouped((each for each in over if each.sure == is_sure), are_recorded=True)
        for is_sure in (True, False)
    )
    lasting = {each.id for each in current if each.severity != "info"}
    diagnosed: dict[datetime, list[Finding]] = {}
    cases: list[_Case] = []
    for group in _by_priority(sure, doubtful):
        # Most that is doubtful is only one more symptom of what is sure.
        known = (t for t in diagnosed if group.anchor < t and group.lasts_until(t))
        moment = None if group.is_sure else next(known, None)
        moment = moment or worst_moment(group, database.spans, edits)
        if moment and moment not in diagnosed and len(diagnosed) < MOST_DIAGNOSES:
            diagnosed[moment] = diagnose_at(moment)
        roots = _roots(group, diagnosed.get(moment, []) if moment else [], lasting)
        same = next((each for each in cases if _share_a_cause(each, group, roots)), None)
        if same and group.is_sure:
            for trouble in group.troubles:
                same.group.add(trouble)
            same.roots += [r for r in roots if r.id not in {each.id for each in same.roots}]
        elif not same and (group.is_sure or roots):
            cases.append(_Case(group, moment, roots))
    return cases


def _by_priority(sure: list[Group], doubtful: list[Group]) -> list[Group]:
    """The widest and the newest first, and each different one before any repeat."""
    seen: Counter[str] = Counter()
    ranked: list[tuple[bool, bool, int, Group]] = []
    for group in sorted(sure + doubtful, key=lambda g: (len(g.subjects), g.anchor), reverse=True):
        ranked.append((seen[group.summary] > 0, not group.is_sure, len(ranked), group))
        seen[group.summary] += 1
    return [group for *_, group in sorted(ranked)]


def _roots(group: Group, findings: list[Finding], lasting: set[str]) -> list[Finding]:
    """Those that lead to its objects, in the diagnosis' own order."""
    by_id, refs = {each.id: each for each in findings}, group.refs
    pending = [each.id for each in findings if refs & _objects(each)]
    reached = set(pending)
    while pending:
        causes = set(by_id[pending.pop()].caused_by) - reached
        reached |= causes
        pending += causes
    roots = [each for each in findings if each.id in reached and not each.caused_by]
    # A fault that is still there does not explain what has ended, unless nothing else does.
    firm = [each for each in roots if each.severity != "info"]
    passed = [each for each in firm if each.id not in lasting]
    return (passed or firm or roots) if group.is_sure else passed


def _share_a_cause(case: _Case, group: Group, roots: list[Finding]) -> bool:
    overlap = case.group.lasts_until(group.anchor) and group.lasts_until(case.group.anchor)
    return overlap and bool({each.id for each in case.roots} & {each.id for each in roots})


def _objects(finding: Finding) -> set[Ref]:
    return {finding.subject, *finding.affected}


def _incident(case: _Case, traced: list[Trouble], edits: Edits, database: Database) -> Incident:
    group, roots = case.group, case.roots[:_MOST_CAUSES]
    traces = sorted(_traces(group, traced), key=lambda each: -each.weight * bool(each.cause))
    weight = traces[0].weight if traces else 0
    # An event may repeat with another pod's name in it.
    best = {
        (t.subject, t.what): t.cause for t in reversed(traces) if t.cause and t.weight == weight
    }
    causes = [root.summary for root in roots] or [*reversed(best.values())]
    quoted = [piece for root in roots for piece in root.evidence[:2]] or [
        each.evidence for each in traces if each.evidence
    ]
    edit = edits.just_before(group, [root.subject for root in roots])
    # Faults that began together may each have a change of their own.
    others = dict.fromkeys(edits.to_blame(group, _objects(root)) for root in roots[1:])
    quoted[:0] = [_quoted(each, "just before, ") for each in others if each and each != edit]
    began, ended = (time and time.replace(microsecond=0) for time in (group.began, group.ended))
    return Incident(
        id=f"incident:{rfc3339(group.anchor, 'seconds')}:{group.subjects[0]}".replace(" ", "/"),
        began=began,
        ended=ended,
        summary=group.summary,
        affected=group.subjects,
        causes=list(dict.fromkeys(causes))[:_MOST_CAUSES],
        change=_quoted(edit) if edit else None,
        evidence=[*list(dict.fromkeys(quoted))[:_MOST_EVIDENCE], *_blind_periods(group, database)],
        worst_moment=case.moment,
        findings=[replace(root, severity="info") for root in roots],
    )


def _quoted(edit: Edit, prefix: str = "") -> Evidence:
    return Evidence(f"{prefix}{edit.ref} at {time_text(edit.time)}", edit.action)


def _traces(group: Group, traced: list[Trouble]) -> list[Trouble]:
    """For a recorded incident, what the last capture still shows of it."""
    if not group.is_recorded:
        return group.troubles
    refs = group.refs
    return [
        each
        for each in traced
        if each.ref in refs and each.ended and each.ended >= group.anchor - _NEAR
        if group.lasts_until((each.began or each.ended) - _NEAR)
    ]


def _blind_periods(group: Group, database: Database) -> Iterator[Evidence]:
    spans = database.spans if group.is_recorded else []
    if spans and group.anchor == spans[0].since:
        yield Evidence("the recording", "It starts here, so this may have begun earlier.")
    for before, after in pairwise(spans):
        if before.until < after.since >= group.anchor and group.lasts_until(before.until):
            period = f"from {time_text(before.until)} to {time_text(after.since)}"
            yield Evidence(
                "the recording", f"It has a gap {period}. What happened then is unknown."
            )
