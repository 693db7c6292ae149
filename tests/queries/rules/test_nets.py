from tests.support.objects import (
    ago,
    condition,
    exited,
    node,
    pod,
    pod_of,
    resource,
    status,
    waiting,
    workload,
)
from tests.support.rule_cases import chains, fires, quiet

OLM = "operators.coreos.com/v1alpha1"


def custom(path, *conditions, kind="Database", api_version="db.example/v1", state=None, **fields):
    report = {"conditions": list(conditions)} | (state or {})
    return resource(kind, path, api_version=api_version, status=report, **fields)


@fires("resource/failing", "Ready=False (NoQuorum) for 60 minutes: 1 of 3 members")
def test_a_good_condition_that_is_false(site):
    site.add(custom("shop/db", condition("Ready", False, "NoQuorum", "1 of 3 members")))


@fires("resource/failing", "Degraded=True", "describe database.db.example/db")
def test_a_bad_condition_in_a_map(site):
    site.add(custom("shop/db", state={"conditions": {"Degraded": {"status": "True"}}}))


@fires("resource/failing", "bucket is gone", "one more object", subject="Backup shop/nightly")
def test_an_owner_repeats_what_it_owns(site):
    owner = custom("shop/db", condition("Ready", False, message="a backup failed"))
    state = {"phase": "Failed", "message": "bucket is gone"}
    site.add(owner, custom("shop/nightly", kind="Backup", owner=owner, state=state))


@fires("resource/failing", "4 more objects")
def test_objects_with_one_message(site):
    failing = condition("Ready", False, message="the issuer is gone")
    site.add(*(custom(f"team-{n}/db", failing) for n in range(5)))


@fires("resource/failing", "bad role", "3 more objects", subject="InstallPlan ops/plan")
def test_an_install_plan_and_the_copies_of_what_it_installs(site):
    failed = condition("Installed", False, "InstallComponentFailed", "bad role")
    spec = {"clusterServiceVersionNames": ["op.v1"]}
    site.add(custom("ops/plan", failed, kind="InstallPlan", api_version=OLM, spec=spec))
    version = {"kind": "ClusterServiceVersion", "api_version": OLM, "state": {"phase": "Pending"}}
    site.add(custom("ops/op.v1", **version))
    site.add(*(custom(f"{n}/op.v1", labels={"olm.copiedFrom": "ops"}, **version) for n in "ab"))


@fires("resource/failing", "phase Installing", confidence="likely")
def test_progress_that_never_ends(site):
    site.add(custom("shop/db", state={"phase": "Installing"}))


@quiet("resource/failing")
def test_states_that_are_no_failures(site):
    site.add(
        custom("shop/young", condition("Ready", False, age=1)),
        custom("shop/busy", condition("Ready", False, "Provisioning", age=10)),
        custom("shop/off", condition("Ready", False, "Suspended")),
        custom("shop/well", condition("Degraded", False), condition("UpdateAvailable", False)),
        custom("shop/lesser", condition("Ready", True), condition("BackupReady", False)),
        custom("shop/done", condition("Installed", True)),
        custom("shop/clean", condition("NoErrors", True), condition("NotReady", False)),
        custom("shop/over", state={"phase": "Failed", "completionTime": ago(5000)}),
        custom("shop/odd", state={"conditions": ["Ready", 3, None], "phase": {"a": 1}}),
    )


@quiet("resource/failing")
def test_the_owner_of_a_workload_whose_trouble_is_known(site):
    owner = custom("shop/db", condition("Ready", False))
    members = workload("StatefulSet", "shop/db", ready=0, owner=owner)
    site.add(node(), owner, members, pod_of(members, status(waiting("ImagePullBackOff"))))


def errors(text, ages=range(10, -1, -1)):
    return [(age, f"E0314 11:00:{age:02}.0 1 a.go:7] job-{age}f3: {text}") for age in ages]


@fires("log/repeating-errors", "22 times in 10 minutes", severity="info")
def test_replicas_that_log_one_error(site):
    web = workload("Deployment", "shop/web", 2)
    site.add(web)
    for number in (1, 2):
        site.add(replica := pod_of(web, number=number))
        site.log(replica, *errors("no such coupon"))


@fires(
    "log/repeating-errors", "containerd on node-1", "journalctl -u containerd", never=["kubectl"]
)
def test_an_error_that_tells_of_harm(site):
    site.host().journal("containerd", *errors("too many open files"))


def test_the_errors_of_an_unready_pod_nest_beneath_it(site):
    site.add(node(), web := pod("shop/web", status(ready=False)))
    site.log(web, *errors("no database"))
    assert ("pod/not-ready", "log/repeating-errors") in chains(site.report().findings)


@quiet("log/repeating-errors")
def test_errors_that_stopped_and_a_burst(site):
    host = site.host()
    host.journal("containerd", *errors("too many open files", range(14, 5, -1)))
    host.journal("kubelet", *errors("too many open files", [0] * 20))


@quiet("log/repeating-errors")
def test_the_errors_of_and_about_a_pod_whose_trouble_is_known(site):
    web = pod("shop/web", status(waiting("CrashLoopBackOff"), exited(1), restarts=9))
    site.add(node(), web)
    site.log(web, *errors("too many open files"))
    site.host().journal("kubelet", *errors('pod="shop/web": too many open files'))
