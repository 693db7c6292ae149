"""Transcripts whose cause takes the output of several commands."""

from datetime import datetime

import pytest

from kubecoroner.snapshot.importers.printed.date import time_in
from tests.snapshot.importers.printed.test_diagnoses import imported
from tests.support.rule_cases import chains

pytestmark = pytest.mark.long

NODE = """\
$ kubectl get nodes
NAME   STATUS   ROLES    AGE   VERSION
w1     {}   <none>   30d   v1.31.1
"""
REFUSED = 'Get "https://{0}/api/v1/nodes/w1": dial tcp {0}: connect: connection refused'
FAILED = (1, "E", f'"Failed to stop sandbox" err="{REFUSED.format("10.43.0.1:443")}"')
PENDING = """\
$ kubectl get pods -n shop
NAME   READY   STATUS    RESTARTS   AGE
db-0   0/1     Pending   0          20m
"""
CLAIM = """\
$ kubectl describe pvc -n shop
Name:          {}
Namespace:     shop
StorageClass:  disks
Status:        Pending
Volume:
Access Modes:
VolumeMode:    Filesystem
Used By:       {}
Events:
  Type     Reason              Age   From  Message
  ----     ------              ----  ----  -------
  Warning  ProvisioningFailed  1m    csi   rpc error: desc = Volume capabilities not supported
"""
UNSCHEDULED = """\
$ kubectl get events -n shop
LAST SEEN TYPE REASON OBJECT MESSAGE
1m Warning FailedScheduling pod/db-0 0/3 nodes are available: 1 node(s) were unschedulable, 2 {}.
"""


def journal(*lines):
    return "root@w1:~# journalctl -u kubelet\n" + "".join(
        f"Mar 04 08:00:{second:02} w1 kubelet[7]: "
        f"{level}0304 08:00:{second:02}.000000 7 a.go:1] {text}\n"
        for second, level, text in lines
    )


def found(tmp_path, *parts):
    return chains(imported(tmp_path, "".join(parts)).findings)


@pytest.mark.parametrize(
    "text",
    [
        "Tue Mar  4 20:30:00 CET 2025",
        "Tue Mar  4 08:30:00 PM CET 2025",
        "Tue 04 Mar 2025 08:30:00 PM CET",
    ],
)
def test_the_forms_of_date(text):
    assert time_in(f"{text}\n") == (datetime.fromisoformat("2025-03-04T20:30"), "CET")


@pytest.mark.parametrize(("host", "count"), [("w1", 0), ("laptop", 1)])
def test_date_ages_the_journal_of_its_own_host(tmp_path, host, count):
    date = f"root@{host}:~# date\nTue Mar  4 08:50:00 UTC 2025\n"
    assert len(found(tmp_path, date, journal(FAILED))) == count


def test_an_error_from_the_start_of_a_ready_node(tmp_path):
    log = journal((0, "I", '"Successfully registered node"'), FAILED, (20, "I", '"SyncLoop"'))
    assert found(tmp_path, NODE.format("Ready"), log) == set()


@pytest.mark.parametrize(
    ("server", "is_linked"), [("127.0.0.1:6443", True), ("10.0.0.9:6443", False)]
)
def test_a_local_api_proxy_cannot_start(tmp_path, server, is_linked):
    sandbox = '"No sandbox config" err="open /etc/resolv.conf: no such file or directory"'
    lines = [
        (second, "E", text) for second in (1, 9, 19) for text in (sandbox, REFUSED.format(server))
    ]
    paths = found(tmp_path, NODE.format("NotReady"), journal(*lines))
    assert (
        paths == {("node/daemon-reports-fault", "node/api-unreachable", "node/not-ready")}
    ) == is_linked


@pytest.mark.parametrize(("claim", "user"), [("files", "db-0"), ("data-db-0", "<none>")])
def test_a_claim_explains_a_pod_from_a_table(tmp_path, claim, user):
    [finding] = imported(tmp_path, PENDING + CLAIM.format(claim, user)).findings
    assert "access mode" in finding.summary
    assert "ReadWriteOnce" in finding.fix
    assert "db-0" in [each.name for each in finding.affected]


@pytest.mark.parametrize(
    ("reason", "is_cordon"),
    [("node(s) had volume node affinity conflict", True), ("Insufficient cpu", False)],
)
def test_the_node_of_a_volume_is_cordoned(tmp_path, reason, is_cordon):
    text = PENDING + UNSCHEDULED.format(reason) + NODE.format("Ready,SchedulingDisabled")
    first = imported(tmp_path, text).findings[0]
    assert ("kubectl uncordon w1" in first.fix) == is_cordon
