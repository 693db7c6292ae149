"""What healthy clusters do all day, and faults that are easily taken for it."""

from tests.support.objects import (
    ago,
    condition,
    container,
    event,
    exited,
    node,
    pod,
    pod_of,
    running,
    service,
    status,
    taint,
    unscheduled,
    workload,
)
from tests.support.rule_cases import fires, quiet


@quiet("pod/not-ready")
def test_a_pipeline_between_its_steps_and_a_gated_pod(site):
    steps = {"restartPolicy": "Never", "containers": [container("build"), container("push")]}
    site.add(
        pod("ci/run", status(exited(0, "Completed"), name="build"), status(name="push"), spec=steps)
    )
    gated = {"conditions": [condition("PodScheduled", False, "SchedulingGated")]}
    site.add(pod("ci/queued", phase="Pending", status=gated))


@quiet("workload/unavailable")
def test_an_old_pod_that_is_terminating(site):
    web = workload("Deployment", "shop/web", ready=0)
    site.add(web, pod_of(web, metadata={"deletionTimestamp": ago(-0.4)}))


@quiet("scheduling/unschedulable")
def test_a_node_is_on_its_way(site):
    waiting = unscheduled("shop/web", age=1)
    site.add(waiting, event(waiting, "TriggeredScaleUp", "pod triggered scale-up", type="Normal"))


@quiet("node/not-ready")
def test_a_node_is_being_scaled_away(site):
    leaving = {"taints": [taint("ToBeDeletedByClusterAutoscaler")]}
    site.add(node(ready=condition("Ready", "Unknown", age=1), spec=leaving))


@quiet("container/probe-failing")
def test_a_slow_start_within_its_budget(site):
    slow = pod("shop/web", status(running(1), ready=False), age=1)
    site.add(slow, event(slow, "Unhealthy", "Startup probe failed: 503", container="app", age=0))


@fires("container/crash-loop", "after 45 restarts")
def test_a_crash_every_quarter_of_an_hour(site):
    site.add(pod("shop/web", status(running(12), exited(1, age=12), restarts=45)))


def test_a_lost_node_does_not_explain_an_older_fault(site):
    site.add(
        node(ready=condition("Ready", "Unknown", age=5)),
        pod("shop/web", status(ready=False), age=500),
    )
    assert {finding.rule for finding in site.report().findings} == {
        "node/not-ready",
        "pod/not-ready",
    }


@fires("node/problem-reported", "ReadonlyFilesystem: remounted")
def test_a_ready_node_with_a_read_only_disk(site):
    problem = condition("ReadonlyFilesystem", True, "FilesystemIsReadOnly", "remounted")
    site.add(node(status={"conditions": [condition("Ready", True), problem]}))


@quiet("node/problem-reported")
def test_a_condition_that_is_good_when_true(site):
    site.add(
        node(status={"conditions": [condition("Ready", True), condition("EtcdIsVoter", True)]})
    )


def load_balancer_fails(site, age):
    front = service("shop/front", type="LoadBalancer")
    site.add(front, event(front, "SyncLoadBalancerFailed", "no free address", count=90, age=age))


@fires("resource/controller-keeps-failing", "SyncLoadBalancerFailed: no free address")
def test_a_load_balancer_that_never_comes(site):
    load_balancer_fails(site, age=1)


@quiet("resource/controller-keeps-failing")
def test_a_load_balancer_that_came_in_the_end(site):
    load_balancer_fails(site, age=40)
