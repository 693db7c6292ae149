import pytest

from tests.support.objects import (
    condition,
    container,
    event,
    exited,
    node,
    pod,
    pod_of,
    service,
    status,
    taint,
    unscheduled,
    waiting,
    workload,
)
from tests.support.rule_cases import chains

pytestmark = pytest.mark.long

CRASHING = status(waiting("CrashLoopBackOff"), exited(1), restarts=4)
SILENT = node(
    ready=condition("Ready", "Unknown"), spec={"taints": [taint("node.kubernetes.io/unreachable")]}
)


def test_a_young_symptom_counts_once_something_explains_it(site):
    web = workload("Deployment", "shop/web", ready=0, age=1)
    site.add(web, pod_of(web, CRASHING, age=1), service("shop/web"))
    findings = site.report().findings
    assert chains(findings) == {
        ("container/crash-loop", "workload/unavailable", "service/no-endpoints")
    }
    assert {finding.severity for finding in findings} == {"critical"}


def test_a_dead_node_explains_only_the_pods_that_it_could_take(site):
    picky = unscheduled("shop/picky", spec={"nodeSelector": {"disk": "ssd"}})
    site.add(SILENT, unscheduled("shop/plain"), picky)
    causes = {each.subject.name: each.caused_by for each in site.report().findings}
    assert causes == {"node-1": [], "plain": ["node/not-ready:Node/node-1"], "picky": []}


def test_two_faults_on_one_workload_stay_two(site):
    web = workload("Deployment", "shop/web", ready=0, spec={"serviceAccountName": "robot"})
    site.add(web, pod_of(web, CRASHING))
    assert chains(site.report().findings) == {
        ("container/crash-loop", "workload/unavailable"),
        ("reference/missing-service-account",),
    }


KILLED = status(waiting("CrashLoopBackOff"), exited(137, "OOMKilled"), restarts=4)
UNSET = "FATAL: required setting DATABASE_URL is missing"


def roots(site):
    return sorted(
        (each.rule, each.summary) for each in site.report().findings if not each.caused_by
    )


def test_a_sidecars_oom_kill_does_not_explain_another_containers_crash(site):
    both = {"containers": [container("app"), container("sidecar")]}
    web = workload("Deployment", "shop/web", ready=0, spec=both)
    site.add(web, crashing := pod_of(web, CRASHING, KILLED | {"name": "sidecar"}))
    site.log(crashing, UNSET, previous=True)
    [(_, crash), (rule, kill)] = roots(site)
    assert "DATABASE_URL" in crash
    assert (rule, "sidecar" in kill) == ("container/out-of-memory", True)


def test_one_replicas_oom_kill_does_not_explain_anothers_crash(site):
    web = workload("Deployment", "shop/web", desired=2, ready=0)
    site.add(web, pod_of(web, KILLED), crashing := pod_of(web, CRASHING, number=2))
    site.log(crashing, UNSET, previous=True)
    [(_, crash), (rule, _)] = roots(site)
    assert ("DATABASE_URL" in crash, rule) == (True, "container/out-of-memory")


@pytest.mark.parametrize(
    ("server", "port", "line"),
    [
        ("kube-system/kube-dns", 53, "lookup db on 10.96.0.10:53: read udp a->b: i/o timeout"),
        ("shop/db", 5432, "dial tcp db.shop.svc.cluster.local:5432: connect: connection refused"),
        ("data/db", 5432, "dial tcp 10.96.0.20:5432: connect: connection refused"),
    ],
)  # fmt: skip
def test_a_dead_server_explains_the_client_that_dies_of_it(site, server, port, line):
    backend = workload("Deployment", server, ready=0)
    ports = [{"port": port, "protocol": "UDP" if port == 53 else "TCP"}]
    site.add(backend, pod_of(backend, KILLED), service(server, ports=ports))
    site.add(client := pod("shop/web", CRASHING))
    site.log(client, line, previous=True)
    assert [rule for rule, _ in roots(site)] == ["container/out-of-memory"]


def test_a_dead_server_does_not_explain_a_client_of_its_namesake(site):
    backend = workload("Deployment", "data/db", ready=0)
    site.add(backend, pod_of(backend, KILLED), service("data/db"))
    site.add(client := pod("shop/web", CRASHING))
    site.log(client, "dial tcp db:80: connect: connection refused", previous=True)
    assert len(roots(site)) == 2


def test_a_pod_that_calls_its_own_service_is_the_root(site):
    ring = workload("StatefulSet", "shop/ring", ready=0)
    site.add(ring, member := pod_of(ring, CRASHING), service("shop/ring"))
    site.log(member, "dial tcp ring:80: connect: connection refused", previous=True)
    assert [rule for rule, _ in roots(site)] == ["container/crash-loop"]


def test_a_kubelet_without_a_certificate_explains_metrics_server(site):
    site.add(node(), server := pod("kube-system/metrics-server-1", status(ready=False)))
    site.add(event(server, "Unhealthy", "Readiness probe failed: statuscode: 500", container="app"))
    line = "http: TLS handshake error: no serving certificate available for the kubelet"
    site.host().journal("kubelet", *((age, line) for age in range(8, -1, -1)))
    assert [rule for rule, _ in roots(site)] == ["node/daemon-reports-fault"]


def test_a_device_plugin_explains_only_its_own_device(site):
    site.add(node(), pod("kube-system/acme-device-plugin-1", CRASHING))
    for vendor in ("acme", "other"):
        wants = container(resources={"requests": {f"{vendor}.com/gpu": "1"}})
        site.add(unscheduled(f"shop/{vendor}", spec={"containers": [wants]}))
    linked = {each.subject.name: bool(each.caused_by) for each in site.report().findings}
    assert (linked["acme"], linked["other"]) == (True, False)


def test_a_fault_in_a_system_pod_explains_its_probe(site):
    site.add(agent := pod("kube-system/agent", status(ready=False)))
    site.add(event(agent, "Unhealthy", "Readiness probe failed: statuscode: 503", container="app"))
    line = "Error registering network: operation not supported"
    site.log(agent, *((age, line) for age in range(5, -1, -1)))
    [(_, summary)] = roots(site)
    assert "no vxlan module" in summary
