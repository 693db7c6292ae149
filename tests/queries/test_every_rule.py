import importlib
import pkgutil
import re
from dataclasses import replace

import pytest

from kubecoroner.analysis.database.catalog import QUERIES
from kubecoroner.analysis.diagnosis.diagnosis import diagnose
from kubecoroner.analysis.diagnosis.rulebook import Rulebook, find_rules
from tests.queries import rules as rule_tests
from tests.support.rule_cases import CASES, module_of

RULEBOOK = find_rules()


def test_every_file_is_a_valid_rule():
    assert RULEBOOK.broken == []


def test_no_comment_runs_on_into_a_headers_last_field():
    runs_on = re.compile(r"(?:--.*\n)*?-- [a-z-]+:.*\n(?:--  .*\n)*-- (?![a-z-]+:)\S")
    files = (QUERIES / "rules").rglob("*.sql")
    assert [path.name for path in files if runs_on.match(path.read_text())] == []


@pytest.mark.parametrize("rule", [rule.id for rule in RULEBOOK.rules])
def test_it_is_tested_firing_and_on_its_look_alike_in_a_file_of_its_name(rule):
    importlib.import_module(module_of(rule))
    assert {kind for kind, _ in CASES[rule]} == {"fires", "quiet"}


def test_each_test_file_is_named_after_the_one_rule_that_it_tests():
    modules = pkgutil.walk_packages(rule_tests.__path__, f"{rule_tests.__name__}.")
    names = {module.name for module in modules if ".test_" in module.name}
    assert names == {module_of(rule.id) for rule in RULEBOOK.rules}
    for name in names:
        importlib.import_module(name)
    for rule, cases in CASES.items():
        assert {furnish.__module__ for _, furnish in cases} == {module_of(rule)}


def test_every_rule_runs_even_where_it_would_be_skipped(site):
    forced = [replace(rule, given=None, needs=()) for rule in RULEBOOK.rules]
    with site.opened() as bundle:
        assert diagnose(bundle, Rulebook(forced, [])).not_run == []


def test_an_empty_cluster_gives_nothing_and_accounts_for_every_rule(site):
    report = site.report()
    assert report.findings == []
    assert report.rules_checked + len(report.not_run) == len(RULEBOOK.rules)
