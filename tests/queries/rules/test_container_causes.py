from tests.support.objects import container, event, exited, pod, running, status, waiting
from tests.support.rule_cases import chains, fires, quiet

BACK_OFF = waiting("CrashLoopBackOff")
LIMITED = {"containers": [container(resources={"limits": {"memory": "64Mi"}})]}
SERVING = {"containers": [container(ports=[{"containerPort": 8080}])]}
REFUSED = "probe failed: dial tcp 10.244.0.5:9090: connect: connection refused"


@fires("container/out-of-memory", "at its limit of 64Mi", severity="critical")
def test_killed_at_its_limit(site):
    site.add(pod("shop/web", status(BACK_OFF, exited(137, "OOMKilled"), restarts=3), spec=LIMITED))


@quiet("container/out-of-memory")
def test_a_kill_last_night_and_a_plain_sigkill(site):
    site.add(pod("shop/old", status(running(500), exited(137, "OOMKilled", age=500), restarts=1)))
    site.add(pod("shop/web", status(BACK_OFF, exited(137), restarts=3)))


@fires("container/cannot-start", "its command /bin/serve is not in the image")
def test_a_command_that_is_not_there(site):
    message = (
        'unable to start container process: exec: "/bin/serve": stat: no such file or directory'
    )
    site.add(
        pod("shop/web", status(BACK_OFF, exited(128, "StartError", message=message), restarts=2))
    )


@quiet("container/cannot-start")
def test_a_missing_secret_is_another_rules(site):
    site.add(
        pod("shop/web", status(waiting("CreateContainerConfigError", 'secret "db" not found')))
    )


@fires("container/probe-failing", "readiness probe", "asks port 9090, and it declares 8080")
def test_a_readiness_probe_on_the_wrong_port(site):
    web = pod("shop/web", status(ready=False), spec=SERVING)
    site.add(web, event(web, "Unhealthy", f"Readiness {REFUSED}", container="app"))


@quiet("container/probe-failing")
def test_probes_that_failed_at_the_start(site):
    web = pod("shop/web")
    site.add(web, event(web, "Unhealthy", f"Readiness {REFUSED}", container="app", age=55))


def test_a_liveness_probe_explains_the_crash_loop(site):
    web = pod("shop/web", status(BACK_OFF, exited(137), restarts=6))
    killing = "Container app failed liveness probe, will be restarted"
    site.add(web, event(web, "Unhealthy", f"Liveness {REFUSED}", container="app"))
    site.add(event(web, "Killing", killing, type="Normal", container="app"))
    assert chains(site.report().findings) == {("container/probe-failing", "container/crash-loop")}


@fires("container/probe-failing", "killed for it 9 times", confidence="likely")
def test_kills_that_outlast_their_events(site):
    web = pod("shop/web", status(BACK_OFF, exited(137), restarts=9))
    killing = "Container app failed liveness probe, will be restarted"
    site.add(web, event(web, "Unhealthy", f"Liveness {REFUSED}", container="app", age=20))
    site.add(event(web, "Killing", killing, type="Normal", container="app", age=20))
