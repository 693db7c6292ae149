"""Every saved query, on the recorded samples and on sites made up for what those lack."""

from contextlib import ExitStack
from functools import cache

import pytest

from kubecoroner.analysis.workbench import saved
from kubecoroner.errors import KubecoronerError
from kubecoroner.opening import open_or_import
from tests.support.command import SAMPLES
from tests.support.objects import exited, node, pod, running, status

DUAL_STACK, EDGE, IMAGES = "a-dual-stack", "c-yurthub", "e-kind-images"
DNS = "service=kube-system/kube-dns"
# A query, a sample, parameters, and some values of one row of the answer.
ANSWERS = [
    ("trace-service", EDGE, [DNS], {"verdict": "the yurthub cache differs from the API server"}),
    ("trace-service", IMAGES, ["service=kubernetes"], {"verdict": "routed as expected"}),
    ("trace-service", DUAL_STACK, [DNS], {"node": None, "selected": ["10.244.0.5", "10.244.0.6"]}),
    ("still-happening", IMAGES, ["text=tokenrequest"], {"source": "kubelet", "still": "yes"}),
    ("crash-or-reboot", DUAL_STACK, [], {"container": "scores", "verdict": "crash loop"}),
    (
        "images-to-load",
        IMAGES,
        [],
        {"image": "registry.invalid/mesh/proxy:2.4.1", "architecture": "amd64", "pods": 3},
    ),
    ("certificates", IMAGES, [], {"path": "/etc/kubernetes/admin.conf", "valid": True}),
    ("container-usage", IMAGES, [], {"container": "coredns", "memory_used": None}),
    ("expiring-certificates", IMAGES, [], {"path": "/etc/kubernetes/admin.conf"}),
    ("who-can", IMAGES, ["verb=get", "resource=secrets"], {"subject": "Group system:masters"}),
    ("who-changed", IMAGES, ["object=mesh/gateway"], {"field": "spec.replicas"}),
    ("disk-usage", IMAGES, [], {"node": "node-1", "mount": "/"}),
    ("last-words", DUAL_STACK, [], {"container": "scores", "exit_code": 1}),
    ("logs-around", EDGE, ["time=2026-12-31", "seconds=9999999"], {"stream": "unit/kubelet"}),
    ("node-health", EDGE, [], {"node": "node-1", "ready": False}),
    ("node-requests", IMAGES, [], {"resource": "pods", "allocatable": "110"}),
    ("noisy-logs", IMAGES, ["top=3"], {"stream": "unit/kubelet"}),
    ("not-collected", IMAGES, [], {"source": "node", "status": "unsupported"}),
    ("recent-changes", IMAGES, [], {"object": "Deployment mesh/gateway"}),
    ("services-without-endpoints", DUAL_STACK, [], {"namespace": "arcade"}),
    ("stale-cache", EDGE, [], {"resource": "endpointslices", "state": "stale", "connected": False}),
    ("unready-pods", IMAGES, [], {"namespace": "mesh", "reason": "FailedMount"}),
    ("warning-events", IMAGES, ["namespace=mesh"], {"reason": "FailedMount", "objects": 1}),
    ("where-can-it-run", DUAL_STACK, ["workload=kube-proxy"], {"fits": False, "nodes": 2}),
    (
        "who-has-address",
        IMAGES,
        ["address=10.96.0.10"],
        {"role": "cluster IP", "holder": "Service kube-system/kube-dns"},
    ),
    ("who-uses", IMAGES, ["name=kube-proxy"], {"object": "ConfigMap kube-system/kube-proxy"}),
]


@pytest.fixture(scope="module")
def sample():
    with ExitStack() as stack:
        yield cache(
            lambda name: stack.enter_context(open_or_import(SAMPLES / f"{name}.zip")).database
        )


def ask(sites, name, *assignments):
    query = saved.find(name)
    result = query.run(sites, query.bind(assignments))
    return [dict(zip(result.columns, row, strict=True)) for row in result.rows]


def ask_made_up(site, name, *assignments):
    with site.opened() as bundle:
        return ask({"site": bundle.database}, name, *assignments)


@pytest.mark.parametrize(("name", "bundle", "assignments", "expected"), ANSWERS)
def test_answers(sample, name, bundle, assignments, expected):
    rows = ask({bundle: sample(bundle)}, name, *assignments)
    assert expected in [{column: row[column] for column in expected} for row in rows]


def test_every_query_has_an_answer_above():
    without_a_sample = {"ingress-routes", "volume-claims"}  # in test_daily_views.py
    without_a_sample |= {"helm-history"}  # in test_helm_in_the_lab.py
    assert {name for name, *_ in ANSWERS} | without_a_sample == saved.saved_queries().keys()


@pytest.mark.parametrize("name", ["images-to-load", "crash-or-reboot", "last-words"])
def test_a_site_without_the_trouble_has_no_rows(sample, name):
    assert ask({EDGE: sample(EDGE)}, name) == []


def test_reboots_are_told_from_crashes(site):
    site.add(
        node(),
        pod("shop/rebooted", status(running(age=8), exited(255, "Unknown", age=9), restarts=1)),
        pod("shop/crashed", status(running(age=1), exited(2, age=2), restarts=1)),
        pod("shop/starved", status(running(age=1), exited(137, "OOMKilled"), restarts=1)),
        pod("shop/steady"),
    )
    site.host(booted=9.05)
    verdicts = {row["pod"]: row["verdict"] for row in ask_made_up(site, "crash-or-reboot")}
    assert verdicts == {"rebooted": "reboot", "crashed": "crash", "starved": "out of memory"}


def test_an_error_that_is_over_is_told_from_one_that_goes_on(site):
    site.add(over := pod("shop/over"), going := pod("shop/going"), mute := pod("shop/mute"))
    site.log(over, "It's BROKEN", previous=True, age=30)
    site.log(over, "fine")
    site.log(going, "it's broken")
    site.log(mute, "it's broken", age=30)
    rows = ask_made_up(site, "still-happening", "text=it's broken")
    assert {row["source"]: row["still"] for row in rows} == {
        "shop/over/app": "no",
        "shop/going/app": "yes",
        "shop/mute/app": "unknown: the log ends with it",
    }


def test_each_site_answers_for_itself(sample):
    rows = ask({name: sample(name) for name in (EDGE, DUAL_STACK)}, "trace-service", DNS)
    assert {(row["bundle"], row["node"]) for row in rows} == {(EDGE, "node-1"), (DUAL_STACK, None)}


def test_missing_evidence_is_named(sample):
    [gap] = saved.find("disk-usage").gaps({name: sample(name) for name in (EDGE, DUAL_STACK)})
    assert gap.startswith(DUAL_STACK)
    assert "--with-node" in gap
    assert "needs: node:" in gap


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["trace-servce"], "Did you mean trace-service?"),
        (["trace-service"], "service=SERVICE is missing"),
        (["trace-service", "servce=x"], "Did you mean service?"),
        (["trace-service", "kube-dns"], "KEY=VALUE"),
        (["trace-service", "service=kubedns"], "Did you mean kube-dns?"),
        (["trace-service", "service=' OR true --"], "No service called"),
        (["noisy-logs", "top=many"], "whole number"),
        (["warning-events", "namespace=stor"], "Did you mean store?"),
        (["who-has-address", "address=banana"], "not an IP address"),
    ],
)
def test_a_mistake_names_its_cause(sample, words, cause):
    with pytest.raises(KubecoronerError) as refusal:
        ask({EDGE: sample(EDGE)}, *words)
    assert cause in str(refusal.value)


def test_a_container_that_never_began_was_not_rebooted(site):
    ending = exited(128, "StartError", age=2)
    ending["terminated"]["startedAt"] = "1970-01-01T00:00:00Z"
    site.add(node(), pod("mail/sender", status(running(age=1), ending, restarts=1)))
    site.host(booted=9)
    assert [row["verdict"] for row in ask_made_up(site, "crash-or-reboot")] == ["failed to start"]


def test_sites_without_the_named_object_are_named(sample):
    sites = {name: sample(name) for name in (EDGE, DUAL_STACK)}
    [absence] = saved.find("trace-service").not_found_messages(sites, {"service": "store/till"})
    assert absence == f"No service called store/till was captured in {DUAL_STACK}."


def test_a_default_is_not_taken_for_a_name(sample):
    assert ask({IMAGES: sample(IMAGES)}, "warning-events")
