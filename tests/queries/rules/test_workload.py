from tests.support.objects import (
    condition,
    container,
    event,
    exited,
    pod,
    pod_of,
    resource,
    status,
    waiting,
    workload,
)
from tests.support.rule_cases import chains, fires, quiet

QUOTA = 'pods "web-1" is forbidden: exceeded quota: small'


@fires("workload/unavailable", "1 of 3 pods ready", severity="warning")
def test_some_pods_are_unready(site):
    web = workload("Deployment", "shop/web", desired=3, ready=1)
    site.add(web, pod_of(web), pod_of(web, status(ready=False), number=2))


@quiet("workload/unavailable")
def test_a_new_pod_is_starting(site):
    web = workload("Deployment", "shop/web", desired=2, ready=1)
    site.add(web, pod_of(web), pod_of(web, status(ready=False), number=2, age=1))


@fires("workload/pods-refused", "has no pods", "exceeded quota", subject="Deployment shop/web")
def test_the_condition_of_a_replica_set(site):
    web = workload("Deployment", "shop/web", ready=0, status={"replicas": 0})
    failure = {"conditions": [condition("ReplicaFailure", True, "FailedCreate", QUOTA)]}
    site.add(web, workload("ReplicaSet", "shop/web-5d4", ready=0, owner=web, status=failure))


@fires("workload/pods-refused", "exceeded quota")
def test_the_event_of_a_stateful_set(site):
    db = workload("StatefulSet", "shop/db", ready=0, status={"replicas": 0})
    site.add(db, event(db, "FailedCreate", QUOTA))


@quiet("workload/pods-refused")
def test_a_refusal_that_is_over(site):
    db = workload("StatefulSet", "shop/db")
    site.add(db, pod_of(db), event(db, "FailedCreate", QUOTA))


def job(path, ending, age=5, **fields):
    conditions = [condition(ending, True, "BackoffLimitExceeded", age=age)]
    return resource("Job", path, age=age + 1, status={"conditions": conditions}, **fields)


@fires("workload/failed", "BackoffLimitExceeded", "code 3, saying: ERROR relation exists")
def test_a_failed_job_with_its_last_words(site):
    migrate = job("shop/migrate", "Failed")
    attempt = pod("shop/migrate-x", status(exited(3)), phase="Failed", owner=migrate)
    site.add(migrate, attempt)
    site.log(attempt, "ERROR relation exists", "done")


@quiet("workload/failed")
def test_a_cron_job_whose_next_run_succeeded(site):
    nightly = resource("CronJob", "shop/nightly")
    site.add(nightly, job("shop/nightly-1", "Failed", age=70, owner=nightly))
    site.add(job("shop/nightly-2", "Complete", owner=nightly))


def rolled_out(site, new_status, age=60):
    web = workload("Deployment", "shop/web")
    site.add(web)
    for revision, argument, ready in ((7, "serve", 1), (8, "srve", 0)):
        replicas = workload(
            "ReplicaSet",
            f"shop/web-{revision}",
            ready=ready,
            owner=web,
            spec={"containers": [container(args=[argument])]},
            metadata={"annotations": {"deployment.kubernetes.io/revision": str(revision)}},
        )
        site.add(replicas, pod_of(replicas, status() if ready else new_status, age=age))


@fires("workload/rollout-stalled", 'args[0] from "serve" to "srve"', "--to-revision=7")
def test_what_changed_from_the_working_revision(site):
    rolled_out(site, status(ready=False))


@quiet("workload/rollout-stalled")
def test_a_rollout_under_way(site):
    rolled_out(site, status(ready=False), age=0.5)


def test_the_change_explains_a_crash(site):
    rolled_out(site, status(waiting("CrashLoopBackOff"), exited(1), restarts=3))
    assert chains(site.report().findings) == {("workload/rollout-stalled", "container/crash-loop")}


def test_a_missing_image_explains_the_stall(site):
    rolled_out(site, status(waiting("ImagePullBackOff", "not found")))
    assert chains(site.report().findings) == {("image/pull-failed", "workload/rollout-stalled")}
