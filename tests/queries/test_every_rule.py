import importlib
import pkgutil
from dataclasses import replace

import pytest

from kubecoroner.analysis.diagnosis.rules import Rulebook, find_rules
from tests.queries import rules as rule_tests
from tests.support.rule_cases import CASES

RULEBOOK = find_rules()


def test_every_file_is_a_valid_rule():
    assert RULEBOOK.broken == []


@pytest.mark.parametrize("rule", [rule.id for rule in RULEBOOK.rules])
def test_it_is_tested_firing_and_on_its_look_alike(rule):
    for module in pkgutil.iter_modules(rule_tests.__path__):
        importlib.import_module(f"{rule_tests.__name__}.{module.name}")
    assert CASES[rule] == {"fires", "quiet"}


def test_every_rule_runs_even_where_it_would_be_skipped(site):
    forced = [replace(rule, given=None, needs=()) for rule in RULEBOOK.rules]
    with site.opened() as bundle:
        assert bundle.report(Rulebook(forced, [])).not_checked == []


def test_an_empty_cluster_gives_nothing_and_accounts_for_every_rule(site):
    report = site.report()
    assert report.findings == []
    assert report.rules_checked + len(report.not_checked) == len(RULEBOOK.rules)
