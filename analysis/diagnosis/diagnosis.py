"""Runs every rule that a bundle has the evidence for, and links what they find."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from typing import TypeVar

import duckdb
from msgspec.structs import replace

from kubecoroner.analysis.database import overview, sql_text
from kubecoroner.analysis.database.connection import CUT_SHORT, Database
from kubecoroner.analysis.database.needs import AvailableEvidence
from kubecoroner.analysis.database.open_bundle import OpenBundle
from kubecoroner.analysis.database.threads import map_or_interrupt
from kubecoroner.analysis.diagnosis import (
    causality,
    evaluation,
    pasted_lines,
    rollouts,
    silencing,
    verdict,
)
from kubecoroner.analysis.diagnosis.evaluation import Observation
from kubecoroner.analysis.diagnosis.ranking import Ranking
from kubecoroner.analysis.diagnosis.rulebook import Rulebook, broken_rule
from kubecoroner.analysis.diagnosis.rules import PHASES, Rule
from kubecoroner.analysis.diagnosis.silencing import Silence
from kubecoroner.analysis.findings import Finding, Incident, NotChecked, Report
from kubecoroner.analysis.incidents.search import find_incidents

Result = TypeVar("Result")


def diagnose(
    bundle: OpenBundle,
    rulebook: Rulebook,
    silences: Sequence[Silence] = (),
    *,
    with_incidents: bool = True,
) -> Report:
    with bundle.explaining_errors():
        database = bundle.database_with(rulebook.additions)
        diagnosis = Diagnosis(database, rulebook, bundle.queries_at_once)
        findings, silenced = silencing.apply(diagnosis.findings, silences)
        report = Report(
            site=overview.describe_site(database, bundle.path, bundle.manifest),
            findings=findings,
            silenced=silenced,
            not_checked=diagnosis.not_checked,
            gaps=overview.find_gaps(database),
            rules_checked=len(diagnosis.checked),
            incidents=_incidents(bundle, database, rulebook, diagnosis) if with_incidents else [],
        )
        hidden = {each.id for each in silenced}
        accepted = [finding for finding in diagnosis.findings if finding.id in hidden]
        report = replace(report, verdict=verdict.judge(database, report, accepted))
    # Damaged data can make a good rule fail.
    if len(report.broken_rules) > len(rulebook.broken) and (damage := bundle.damage()):
        raise damage
    return report


def _incidents(
    bundle: OpenBundle, database: Database, rulebook: Rulebook, present: "Diagnosis"
) -> list[Incident]:
    def diagnose_at(time: datetime) -> list[Finding]:
        with bundle.database_at(time, rulebook.additions) as then:
            return Diagnosis(then, rulebook, bundle.queries_at_once).findings

    # With --at, the one moment is what was asked for.
    is_newest = bundle.viewpoint is not None and bundle.viewpoint.is_newest
    return find_incidents(database, present.findings, diagnose_at if is_newest else None)


class Diagnosis:
    def __init__(self, database: Database, rulebook: Rulebook, threads: int) -> None:
        self._database = database
        self.not_checked = list(rulebook.broken)
        self._available = AvailableEvidence(database)
        self.checked = self._runnable(rulebook.rules)
        with ThreadPoolExecutor(threads) as self._pool:
            self.findings = self._find()
        pasted_lines.quote(database, self.findings)
        self.not_checked += self._partly_checked()
        self.not_checked.sort(key=lambda each: each.rule)

    def _runnable(self, rules: list[Rule]) -> list[Rule]:
        runnable = []
        for rule in rules:
            try:
                self._available.check_spelling([*rule.needs, *rule.uses])
                evaluation.check_log_patterns(self._database, rule)
            except (duckdb.Error, ValueError) as error:
                self._blame(rule, error)
                continue
            missing = self._available.lacking(rule.needs)
            if missing and not self._available.shows_absent(rule.software):
                self.not_checked.append(NotChecked(rule.id, missing))
            else:
                runnable.append(rule)
        return runnable

    def _relevant(self) -> list[Rule]:
        """The others pass without running: the cluster has nothing of what they check."""
        available = self._available
        return [
            rule
            for rule in self.checked
            if not (available.not_applicable(rule.needs) or available.lacking(rule.needs))
        ]

    def _partly_checked(self) -> Iterator[NotChecked]:
        for rule in self._relevant():
            words = self._available.incomplete([*rule.needs, *rule.uses])
            if words and not self._available.shows_absent(rule.software):
                missing = f"Partly checked: the bundle lacks all or part of {', '.join(words)}."
                yield NotChecked(rule.id, missing, partly=True)

    def _find(self) -> list[Finding]:
        relevant = self._relevant()
        evaluation.scan_logs(self._database, relevant)
        observations: list[Observation] = []
        causality.publish_routes(self._database)
        causality.publish_log_only_rules(self._database, relevant)
        for phase in PHASES:
            found = self._each(self._evaluate, [rule for rule in relevant if rule.phase == phase])
            observations += _without_repeats(found)
            if found or phase == 0:
                causality.publish_states(self._database, observations)
                causality.publish_reported_signatures(self._database, observations)
        if not observations:
            return []
        links = self._each(self._links, causality.link_queries()) if len(observations) > 1 else []
        findings = causality.connect(observations, links, Ranking(self._database))
        rollouts.add_changes(self._database, findings)
        return findings

    def _evaluate(self, rule: Rule) -> list[Observation]:
        try:
            return evaluation.evaluate(self._database, rule)
        except (duckdb.Error, ValueError) as error:
            self._blame(rule, error)
            self.checked.remove(rule)
            return []

    def _blame(self, rule: Rule, error: Exception) -> None:
        """A broken rule costs only itself. An error that is not the rule's ends the diagnosis."""
        if isinstance(error, CUT_SHORT):
            raise error
        self.not_checked.append(broken_rule(rule.id, error))

    def _links(self, query: str) -> list[tuple[str, str]]:
        given = sql_text.header(query)[1].get("given")
        if given and not self._database.has_rows(given):
            return []
        return self._database.fetch(query)

    def _each(self, work: Callable[..., list[Result]], items: Iterable[object]) -> list[Result]:
        results = map_or_interrupt(self._pool, work, items, self._database.interrupt)
        return [result for each in results for result in each]


def _without_repeats(found: list[Observation]) -> list[Observation]:
    """Fallback rules do not see each other, so one may note a line that another reports."""
    fallbacks = [each.finding for each in found if each.rule.fallback and not each.provisional]
    reported = {piece for each in fallbacks if each.severity != "info" for piece in each.evidence}
    return [
        each
        for each in found
        if each.finding.severity != "info" or reported.isdisjoint(each.finding.evidence[:1])
    ]
