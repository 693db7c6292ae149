from tests.support.objects import (
    condition,
    exited,
    node,
    pod_of,
    service,
    status,
    taint,
    unscheduled,
    waiting,
    workload,
)
from tests.support.rule_cases import chains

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
