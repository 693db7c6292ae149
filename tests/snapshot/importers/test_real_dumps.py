"""Other people's clusters. The counts were made from the files, without the importers."""

import pytest

from tests.snapshot.importers.inputs import utc

KINDS = [
    "Node",
    "Pod",
    "Service",
    "Event",
    "Deployment.apps",
    "StatefulSet.apps",
    "ReplicaSet.apps",
    "Job.batch",
    "PersistentVolumeClaim",
    "Endpoints",
    "EndpointSlice.discovery.k8s.io",
    "DaemonSet.apps",
]
KURL = "troubleshoot-kurl.tar.gz"
K3D = "troubleshoot-k3d.tar.gz"
OPENSHIFT = "must-gather-openshift.tar.xz"
HARVESTER = "rancher-harvester.zip"
CHARMED = "sosreport-charmed.tar.xz"
COUNTS = {
    KURL: [3, 58, 12, 67, 12, 0, 13, 1, 1],
    K3D: [1, 8, 4, 5, 5, 0, 6, 2, 4],
    OPENSHIFT: [6, 235, 75, 5171, 55, 2, 61, 2, 0, 74, 74, 16],
    HARVESTER: [1, 66, 31, 9, 27, 2, 29, 6, 2, 35, 32, 11],
    CHARMED: [0, 18, 9, 255, 9, 0, 0, 0, 0],
}
CAPTURED = {
    KURL: utc(2022, 4, 12, 0, 59),
    K3D: utc(2022, 12, 21, 16, 44),
    OPENSHIFT: utc(2021, 9, 14, 14, 44),
    HARVESTER: utc(2022, 3, 22, 23, 49, 32),
    CHARMED: utc(2022, 2, 11, 19, 23, 39),
}


def lines_with(case, text):
    logs = case.table("logs")
    return logs.filter(logs["message"].str.contains(text, literal=True))


@pytest.mark.parametrize("name", COUNTS)
def test_counts_and_capture_time(real_dump, name):
    case = real_dump(name)
    expected, counts = dict(zip(KINDS, COUNTS[name], strict=False)), case.counts
    assert {kind: counts[kind] for kind in expected} == expected
    assert counts["Event.events.k8s.io"] == 0
    [(captured,)] = case.sql("SELECT taken FROM _capture_time")
    assert abs(captured - CAPTURED[name]).total_seconds() < 120


def test_kurl(real_dump):
    case = real_dump(KURL)
    crash = lines_with(case, 'unknown command "server-junk"').select("pod", "previous")
    assert ("velero-6996dd565b-xl44t", True) in crash.rows()
    assert case.counts["Engine.longhorn.io"] > 0
    assert case.collected(("", "Endpoints", "velero"), ("", "Pod", "velero")) == [False, True]


def test_openshift(real_dump):
    case = real_dump(OPENSHIFT)
    assert case.counts["ClusterOperator.config.openshift.io"] == 32
    assert case.table("logs").filter(unit="kubelet")["node"].drop_nulls().n_unique() >= 3
    assert case.collected(("", "Pod", "cfe-test-namespace")) == [False]


def test_harvester(real_dump):
    errors = lines_with(real_dump(HARVESTER), "EXT4-fs error (device sdc)")
    assert errors.group_by("node").len().rows() == [("node1", 126042)]


def test_charmed(real_dump):
    query = """
        SELECT count(DISTINCT (namespace, service)), count(*)
        FROM packet_routes WHERE action = 'forward'
    """
    assert real_dump(CHARMED).sql(query) == [(8, 11)]


def test_iptables(real_dump):
    case = real_dump("iptables-aks")
    assert case.sql("SELECT count(*) FROM iptables_rules") == [(270,)]
    rejected = "SELECT service, service_address, port FROM packet_routes WHERE action = 'reject'"
    assert case.sql(rejected) == [("metrics-server", "10.0.52.70", 443)]
