import tempfile
from datetime import timedelta

import polars as pl
import pytest

import kubecoroner
from tests.support.command import SAMPLES
from tests.support.objects import condition, node


def test_sql_gives_a_data_frame_and_findings_give_structs():
    with kubecoroner.open(str(SAMPLES / "d-flannel-arm64.zip")) as case:
        nodes = case.sql("SELECT * FROM nodes")
        root = case.findings()[0]
    assert isinstance(case, kubecoroner.Case)
    assert isinstance(nodes, pl.DataFrame)
    assert nodes["architecture"].to_list() == ["arm64"] * 3
    assert isinstance(root, kubecoroner.Finding)
    assert root.subject.kind == "DaemonSet"


def test_a_difference_of_times_is_a_duration():
    with kubecoroner.open(SAMPLES / "healthy.zip") as case:
        ages = case.sql("SELECT captured_at() - created FROM nodes").to_series()
    assert timedelta() < ages[0] < timedelta(hours=1)


def test_a_broken_rule_is_a_warning(tmp_path):
    (tmp_path / "bare.sql").write_text("SELECT 1")
    with kubecoroner.open(SAMPLES / "healthy.zip") as case, pytest.warns(match="bare: The rule"):
        assert "bare" in [each.rule for each in case.report(rules=tmp_path).not_checked]


def test_closing_removes_the_private_copy(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with kubecoroner.open(SAMPLES / "healthy.zip"):
        assert list(tmp_path.iterdir())
    assert not list(tmp_path.iterdir())


def test_errors_are_of_one_kind():
    with (
        kubecoroner.open(SAMPLES / "healthy.zip") as case,
        pytest.raises(kubecoroner.KubecoronerError, match="no view"),
    ):
        case.sql("FROM nothing_at_all")


def test_parameters_are_values_and_never_sql():
    with kubecoroner.open(SAMPLES / "healthy.zip") as case:
        query = "select bundle from nodes where name = $name"
        assert case.sql(query, {"name": "node-1"}).rows() == [("healthy.zip",)]
        assert case.sql(query, {"name": "' or true --"}).is_empty()


def test_no_rule_sees_what_the_analyst_does(site):
    site.add(node(ready=condition("Ready", False, "KubeletNotReady", "runtime is down")))
    with kubecoroner.open(site.write()) as case:
        case.sql("delete from _nodes")
        assert case.sql("from nodes").is_empty()
        assert [finding.subject.kind for finding in case.findings()] == ["Node"]


def test_parameters_may_be_a_list_and_a_closed_case_says_so():
    with kubecoroner.open(SAMPLES / "healthy.zip") as case:
        assert case.sql("select ? a", [1]).rows() == [(1,)]
    for question in (lambda: case.sql("select 1"), case.findings, case.report):
        with pytest.raises(kubecoroner.KubecoronerError, match="is closed"):
            question()
