"""Earlier incidents, from the traces that any bundle has."""

import json

import pytest

from kubecoroner.analysis.incidents.search import find_incidents
from tests.support import objects as o
from tests.support.command import kubecoroner

WEB = o.workload("Deployment", "shop/web")


def incidents(site):
    with site.opened_for_rules() as bundle:
        return find_incidents(bundle.database, [], None)


def minutes(time):
    return time and round((o.NOW - time).total_seconds() / 60)


def recovered(exit, restarts=3, ago=30, owner=WEB, **fields):
    status = o.status(o.running(ago), exit, restarts)
    pod = o.pod_of(owner, status, age=500, **fields)
    return o.merged(pod, {"status": {"conditions": [o.condition("Ready", True, age=ago)]}})


def revision(number, age, image, desired):
    spec = {"containers": [o.container(image=image)]}
    metadata = {
        "annotations": {"deployment.kubernetes.io/revision": str(number)},
        "managedFields": [{"time": o.ago(30)}],
    }
    path = f"shop/web-{number}"
    return o.workload("ReplicaSet", path, desired, spec=spec, age=age, owner=WEB, metadata=metadata)


def test_a_crash_loop_that_is_over_has_its_last_words_and_its_times(site):
    pod = recovered(o.exited(1, age=31))
    site.add(WEB, pod, o.event(pod, "BackOff", "Back-off restarting failed container", age=31))
    site.log(pod, (31, "FATAL could not open the ledger: permission denied"), previous=True)
    [incident] = incidents(site)
    assert (minutes(incident.began), minutes(incident.ended)) == (41, 30)
    assert [str(each) for each in incident.affected] == ["Deployment shop/web"]
    assert "could not open the ledger" in incident.causes[0]


def test_a_reboot_and_all_that_it_restarted_are_one_incident(site):
    other = o.workload("Deployment", "bank/db")
    exit = o.exited(255, "Unknown", age=31)
    site.add(o.node(ready=o.condition("Ready", True, age=30.5)), WEB, other)
    site.add(recovered(exit, 1), recovered(exit, 1, owner=other))
    site.host(booted=31.2)
    [incident] = incidents(site)
    assert [each.name for each in incident.affected] == [o.NODE, "db", "web"]
    assert incident.causes == [f"Node {o.NODE} rebooted."]


def test_troubles_at_different_times_stay_apart(site):
    other = o.workload("Deployment", "bank/db")
    site.add(WEB, other, recovered(o.exited(137, "OOMKilled", age=31)))
    site.add(recovered(o.exited(2, age=201), ago=200, owner=other))
    unexplained, killed = incidents(site)
    assert (unexplained.causes, minutes(unexplained.began)) == ([], 201)
    assert "for lack of memory" in killed.causes[0]


def test_warnings_that_never_overlapped_stay_apart_though_the_node_came_back_later(site):
    other = o.workload("Deployment", "bank/db")
    site.add(o.node(ready=o.condition("Ready", True, age=25)), WEB, other)
    for owner, reason, began, ended in ((WEB, "Failed", 31, 30.2), (other, "FailedMount", 30, 29)):
        pod = o.pod_of(owner, o.status(o.running(ended)), age=500)
        pod = o.merged(pod, {"status": {"conditions": [o.condition("Ready", True, age=25)]}})
        site.add(pod, o.event(pod, reason, "no", age=ended, firstTimestamp=o.ago(began), count=5))
        site.add(o.event(pod, "NodeNotReady", "no", age=26, firstTimestamp=o.ago(50), count=2))
    assert [(each.affected[0].name, minutes(each.ended)) for each in incidents(site)] == [
        ("web", 30),
        ("db", 29),
    ]


def test_refused_pods_are_missing_until_one_is_made(site):
    replicas = revision(1, 500, "web:1", 1)
    site.add(WEB, replicas, o.pod_of(replicas, o.status(o.running(28)), age=28))
    for name in "ab":
        message = f'Error creating: pods "web-1-{name}" is forbidden: no'
        once = {"age": 30, "firstTimestamp": o.ago(30), "metadata": {"name": name}}
        site.add(o.event(replicas, "FailedCreate", message, **once))
    [incident] = incidents(site)
    assert (minutes(incident.began), minutes(incident.ended), len(incident.causes)) == (30, 28, 1)


def test_a_rollback_shows_the_change_and_the_events_of_a_pod_that_is_gone(site):
    good, bad = revision(3, 500, "web:1", 1), revision(2, 45, "web:2", 0)
    message = 'Failed to pull image "web:2": manifest unknown'
    site.add(WEB, good, bad, o.event(o.pod_of(bad), "Failed", message, age=35))
    [incident] = incidents(site)
    assert (minutes(incident.began), minutes(incident.ended)) == (45, 30)
    assert '"web:1" to "web:2"' in incident.change.detail
    assert "manifest unknown" in incident.causes[0]


def test_a_burst_of_errors_that_has_stopped(site):
    pod = o.pod_of(WEB, o.status(o.running(500)), age=500)
    site.add(WEB, pod)
    error = "ERROR dial tcp 10.96.0.7:5432: connect: connection refused"
    site.log(pod, *((90 - n / 4, error) for n in range(21)), (1, "INFO all is well"))
    [incident] = incidents(site)
    assert (minutes(incident.began), minutes(incident.ended)) == (90, 85)
    assert error in incident.evidence[0].detail


STARTED = o.pod_of(WEB, o.status(o.running(59.9), o.exited(1, age=59.95), 1))
CRASHING = o.pod_of(WEB, o.status(o.waiting("CrashLoopBackOff"), o.exited(1), 9))


@pytest.mark.parametrize(
    "objects",
    [
        [STARTED],
        [
            o.pod_of(WEB),
            o.event(o.pod_of(WEB), "Unhealthy", "failed", age=59, firstTimestamp=o.ago(60)),
        ],
        [CRASHING, o.event(CRASHING, "BackOff", "Back-off restarting failed container")],
        [recovered(o.exited(1, age=20_001), ago=20_000)],
        [revision(1, 500, "web:1", 0), revision(2, 45, "web:2", 1)],
    ],
    ids=["one exit at a start", "a probe at a start", "not over", "weeks ago", "a rollout"],
)
def test_look_alikes(site, objects):
    site.add(WEB, *objects)
    assert incidents(site) == []


def test_an_incident_is_info_and_does_not_count_for_fail_on(site):
    site.add(o.node(ready=o.condition("Ready", True, age=600)), WEB)
    site.add(recovered(o.exited(2, age=301), ago=300))
    report = json.loads(
        kubecoroner("analyze", site.write(), "--fail-on=info", "--format=json").stdout
    )
    assert [each["severity"] for each in report["incidents"]] == ["info"]
    assert report["verdict"]["summary"].endswith("1 earlier incident.")
