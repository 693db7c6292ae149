"""When the recorder captures a node, and which logs it takes there."""

from datetime import timedelta

import pytest

from kubecoroner.snapshot.attempts import Stop
from kubecoroner.snapshot.bundle.manifest import Capture
from kubecoroner.snapshot.node.hosts import Host
from kubecoroner.snapshot.node.options import NodeOptions
from kubecoroner.snapshot.record import node_captures
from kubecoroner.snapshot.record.history import Bounds, History
from kubecoroner.snapshot.redact.redactor import Redactor


@pytest.fixture
def nodes(tmp_path):
    with History(tmp_path / "spool", Bounds(timedelta(days=1), None)) as history:
        yield node_captures.NodeCaptures([Host(None, False)], NodeOptions(), history, Redactor())


@pytest.fixture
def captured(nodes, monkeypatch):
    """Does the work that is due, and gives the options of each capture."""
    monkeypatch.setattr(node_captures, "_SECONDS_AFTER_TROUBLE", 0)

    def run():
        asked, stop = [], Stop()

        def collect(_hosts, options, recorders, *_):
            asked.append(options)
            recorders.of(Capture(source="node", node="node-1"))

        monkeypatch.setattr(node_captures, "collect_nodes", collect)
        stop.request("one round is enough")
        nodes.work(stop)
        return asked

    return run


def test_no_application_log_is_taken_before_the_secrets_are_known(nodes, captured):
    assert captured() == []
    nodes.trouble_on(None, is_own=True)
    [blind] = captured()
    assert (blind.wants_namespace("kube-system"), blind.wants_namespace("shop")) == (True, False)
    nodes.secrets_were_listed()
    [first] = captured()
    assert first.wants_namespace("shop")
    nodes.secrets_were_listed()
    assert captured() == []


def test_a_pods_trouble_does_not_use_up_the_capture_for_the_nodes_own(nodes, captured):
    counts = []
    for is_own in (False, False, True, True):
        nodes.trouble_on(None, is_own=is_own)
        counts.append(len(captured()))
    assert counts == [1, 0, 1, 0]
