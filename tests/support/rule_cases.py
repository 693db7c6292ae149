"""Decorators that turn a function which furnishes a site into a test of one rule."""

import re
from collections import defaultdict

import pytest

from kubecoroner.analysis.diagnosis.evaluation import CUT_MARK
from tests.support.site import Site, built_in_rules, report_of

CASES = defaultdict(list)  # rule id -> ("fires" or "quiet", the function) for each case


def fires(rule, *phrases, severity=None, confidence=None, subject=None, never=()):
    """The rule gives exactly one finding, whose text has each phrase and nothing in `never`."""

    def check(findings):
        assert len(findings) == 1, [finding.summary for finding in findings]
        [finding] = findings
        text = text_of(finding)
        assert [phrase for phrase in phrases if phrase not in text] == [], text
        assert [phrase for phrase in never if phrase in text] == [], text
        assert finding.severity in ([severity] if severity else ["critical", "warning"])
        assert finding.confidence == (confidence or finding.confidence)
        assert str(finding.subject) == (subject or str(finding.subject))
        assert finding.evidence

    return _case(rule, "fires", check)


def quiet(rule):
    """The rule's SELECT runs, whatever its `given` says, and gives nothing above `info`."""

    def check(findings):
        assert [finding.summary for finding in findings if finding.severity != "info"] == []

    return _case(rule, "quiet", check)


def module_of(rule):
    """The module that holds a rule's cases."""
    return f"tests.queries.rules.{rule.replace('-', '_').replace('/', '.test_')}"


def text_of(finding):
    evidence = (f"{piece.source}: {piece.detail}" for piece in finding.evidence)
    return "\n".join([finding.summary, *evidence, finding.fix])


def chains(findings):
    """Each path from a root cause above `info` to a last symptom, as rule ids."""

    def paths(finding):
        effects = [each for each in findings if finding.id in each.caused_by]
        tails = [path for effect in effects for path in paths(effect)] or [()]
        return [(finding.rule, *tail) for tail in tails]

    roots = [each for each in findings if not each.caused_by and each.severity != "info"]
    return {path for root in roots for path in paths(root)}


def _case(rule, kind, check):
    def decorate(furnish):
        is_first = kind not in dict(CASES[rule])
        CASES[rule].append((kind, furnish))

        def test(tmp_path):
            site = Site(tmp_path / "site.zip")
            furnish(site)
            with site.opened_for_rules() as bundle:
                # If it fires in spite of its `given`, that hides nothing.
                findings = _findings(bundle, rule, **({} if kind == "fires" else {"given": None}))
                check(findings)
                for finding in findings:
                    _check_that_it_is_brief(finding)
                    _check_that_the_fix_can_be_followed(finding.fix)
                if kind == "quiet":
                    _check_that_given_hides_none(findings, bundle, built_in_rules()[rule])

        test.__name__, test.__module__ = furnish.__name__, furnish.__module__
        return test if is_first else pytest.mark.long(test)

    return decorate


def _findings(bundle, rule, **header):
    report = report_of(bundle, rule, **header)
    assert report.rules_checked
    assert [each for each in report.not_run if each.rule == rule] == []
    return [finding for finding in report.findings if finding.rule == rule]


def _check_that_it_is_brief(finding):
    summary = finding.summary
    assert not summary.endswith(CUT_MARK), f"300 characters or more: {summary}"
    assert not re.search(r"[.!?] [A-Z]", summary), f"more than one sentence: {summary}"
    assert not re.search(r"(?![0-9a-f]+\b)\b[A-Za-z0-9+/]{60}", summary), f"base64: {summary}"
    assert sum(len(piece.detail) for piece in finding.evidence) < 1000, text_of(finding)
    is_message = [piece.source.startswith(("log ", "event ")) for piece in finding.evidence]
    if finding.signature and any(is_message):
        assert is_message[0], f"the message that it is based on is not first: {text_of(finding)}"


def _check_that_the_fix_can_be_followed(fix):
    assert not re.match(r"(Fix|Mend|Act on) (its|what|the (error|problem))\b", fix), fix
    assert not re.search(
        r"(?m)^\$ kubectl .*\b(edit|patch|set \w+) (pod|job)/(?!.*finalizers)", fix
    ), fix
    if re.search(r'(?m)^\$ .*( delete | --force| -F\b|\brm | compact |"finalizers":null)', fix):
        assert re.search(r"(?i)\bsave\b", fix), f"it does not say what to save first: {fix}"


def _check_that_given_hides_none(findings, bundle, rule):
    """`given` can only skip the SELECT. So it changes nothing if it has a row wherever that has."""
    if not (findings and rule.given):
        return
    if rule.phase:  # by now `causes` holds the rule's own findings too
        assert _findings(bundle, rule.id) == findings
    else:
        assert bundle.database.has_rows(rule.given), f"`given` hides: {findings[0].summary}"
