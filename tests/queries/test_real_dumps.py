"""Other people's clusters: every confirmed fault is found, and nothing else is above `info`."""

import json
from dataclasses import dataclass

import pytest

from tests.support.rule_cases import text_of

pytestmark = pytest.mark.long


@dataclass(frozen=True)
class Fault:
    about: tuple[str, ...]  # a finding is about this fault if its subject or summary has one
    phrases: tuple[str, ...] = ()  # what its root causes must say or name, all together
    roots: range = range(1, 2)  # how many root causes may tell of it


GRAFANA_VOLUME = "pvc-ce3fa571-6642-4018-b7fd-9eb2c1e56191"
PROMETHEUS_VOLUME = "pvc-232180f3-6740-4682-ba5c-f4b57a75512b"

FAULTS = {
    "troubleshoot-k3d.tar.gz": [],
    "troubleshoot-kurl.tar.gz": [Fault(("velero/velero",), ("server-junk",))],
    "must-gather-openshift.tar.xz": [
        Fault(
            ("cfe-test-namespace/install-b8pzk",),
            (
                "InstallComponentFailed",
                "metadata.ownerReferences.apiVersion",
                "ClusterServiceVersion cfe-test-namespace/image-caching-operator.v0.0.1",
            ),
        )
    ],
    "rancher-harvester.zip": [
        Fault(
            (GRAFANA_VOLUME, PROMETHEUS_VOLUME, "monitoring-grafana", "monitoring-prometheus"),
            (
                GRAFANA_VOLUME,
                PROMETHEUS_VOLUME,
                "delet",
                "prometheus-rancher-monitoring-prometheus-0",
                "rancher-monitoring-grafana",
            ),
            roots=range(1, 3),
        ),
        # Fleet's drift is real, but nobody established that it is a fault.
        Fault(("fleet-local/mcc-harvester", "fleet-local/mcc-rancher-monitoring"), roots=range(3)),
    ],
    "sosreport-charmed.tar.xz": [
        Fault(("ubuntu",), ("rate limit", "default/ubuntu-debug")),
        Fault(("nameserver",), ("juju-110cc2-k8stest-5", "juju-110cc2-k8stest-6"), range(1, 3)),
    ],
    "iptables-aks": [Fault(("kube-system/metrics-server",), ("no endpoints",))],
}

# What the dumps hold that only looks like a fault. No finding above `info` may have it as subject.
LOOK_ALIKES = (
    "longhorn-frontend",
    "longhorn-ui",
    "contour-certgen",
    "machine-api",
    "projectrequestlimits",
    "virt-controller",
    "virt-operator",
    "kube-vip",
    "rke2-server",
    "node2",
    "kube-proxy",
    "kube-state-metrics",
)


def grave(dump):
    assert dump.report.broken_rules == []
    return [finding for finding in dump.findings if finding.severity != "info"]


def roots(dump):
    return [finding for finding in grave(dump) if not finding.caused_by]


def tells_of(finding, fault):
    return any(name in f"{finding.subject} {finding.summary}" for name in fault.about)


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        pytest.param(name, fault, id=f"{name}-{fault.about[0]}")
        for name, faults in FAULTS.items()
        for fault in faults
    ],
)
def test_the_fault_is_found(real_dump, name, fault):
    found = [finding for finding in roots(real_dump(name)) if tells_of(finding, fault)]
    assert len(found) in fault.roots, [finding.summary for finding in found]
    names = [str(ref) for finding in found for ref in (finding.subject, *finding.affected)]
    text = "\n".join([*map(text_of, found), *names])
    assert [phrase for phrase in fault.phrases if phrase not in text] == [], text


@pytest.mark.parametrize("name", FAULTS)
def test_nothing_else_is_above_info(real_dump, name):
    dump = real_dump(name)
    unknown = [f for f in roots(dump) if not any(tells_of(f, fault) for fault in FAULTS[name])]
    harmless = [f for f in grave(dump) if any(word in f.subject.name for word in LOOK_ALIKES)]
    assert [f"{finding.id}: {finding.summary}" for finding in unknown + harmless] == []


def test_the_copies_of_a_failed_operator_are_one_finding(real_dump):
    [finding] = grave(real_dump("must-gather-openshift.tar.xz"))
    assert sum(ref.kind == "ClusterServiceVersion" for ref in finding.affected) == 67


def test_ranchers_floats_are_whole_numbers_again(real_dump):
    objects = real_dump("rancher-harvester.zip").table("objects").filter(kind="Pod")
    priorities = [json.loads(each)["spec"].get("priority", 0) for each in objects["json"]]
    assert 2_000_000_000 in priorities
    assert {type(each) for each in priorities} == {int}
