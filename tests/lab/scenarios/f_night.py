"""Three faults come and go while `record` runs, and leave almost no trace in the cluster."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from time import sleep

from tests.lab.cluster import Lab, is_ready
from tests.lab.manifests import container, pod_spec, resource, service, web_server, workload

NOTE = "The shop was down three times last night. All is well now, and there are no events."
OPTIONS = {"version": "1.34"}
WITH_NODE = False

PASSWORD = "planted-password-41d7c0b2"

_SECONDS_OF_A_FAULT = 12
_TILL = 'echo "login with $PASSWORD"; cat /settings/ledger.conf || exit 1; exec sleep infinity'


def plant(lab: Lab) -> None:
    lab.create_namespaces("shop")
    secret = {"secretKeyRef": {"name": "login", "key": "password"}}
    till = container(
        "till",
        _TILL,
        env=[{"name": "PASSWORD", "valueFrom": secret}],
        volumeMounts=[{"name": "settings", "mountPath": "/settings"}],
    )
    volumes = [{"name": "settings", "configMap": {"name": "till"}}]
    lab.apply(
        resource("Secret", "shop/login", stringData={"password": PASSWORD}),
        resource("ConfigMap", "shop/till", data={"ledger.conf": "currency=EUR\n"}),
        workload("Deployment", "shop/till", pod_spec(till, volumes=volumes)),
        workload(
            "Deployment", "shop/web", pod_spec(web_server("web")), strategy={"type": "Recreate"}
        ),
        service("shop/web"),
        workload("Deployment", "shop/prices", pod_spec(web_server("prices"))),
        service("shop/prices"),
    )
    _wait_until_well(lab)


def while_recording(lab: Lab) -> dict[str, tuple[datetime, datetime]]:
    """Returns when each fault was caused, and when all was well again."""
    times: dict[str, tuple[datetime, datetime]] = {}

    @contextmanager
    def fault(name: str) -> Iterator[None]:
        began = datetime.now(UTC)
        yield
        _wait_until_well(lab)
        times[name] = began, datetime.now(UTC)
        sleep(3)

    with fault("web"):
        lab.kubectl("set", "image", "-nshop", "deployment/web", "web=registry.invalid/web:2.0")
        _let_it_last(lab, "ErrImagePull", "ImagePullBackOff")
        lab.kubectl("rollout", "undo", "-nshop", "deployment/web")
    with fault("till"):
        renamed = {"data": {"ledger.conf": None, "ledger.cfg": "currency=EUR\n"}}
        lab.patch("configmap", "till", renamed, "-nshop")
        lab.kubectl("delete", "pods", "-nshop", "--selector=app=till")
        _let_it_last(lab, "CrashLoopBackOff", "Error")
        restored = {"data": {"ledger.conf": "currency=EUR\n", "ledger.cfg": None}}
        lab.patch("configmap", "till", restored, "-nshop")
        lab.kubectl("delete", "pods", "-nshop", "--selector=app=till")
    with fault("prices"):
        lab.patch("service", "prices", {"spec": {"selector": {"app": "price"}}}, "-nshop")
        sleep(_SECONDS_OF_A_FAULT)
        lab.patch("service", "prices", {"spec": {"selector": {"app": "prices"}}}, "-nshop")
    lab.kubectl("delete", "events", "--all", "--all-namespaces", "--wait=false")
    lab.restart("kube-apiserver")
    return times


def _let_it_last(lab: Lab, *states: str) -> None:
    lab.wait(states[0], lambda: any(s in lab.kubectl("get", "pods", "-nshop") for s in states))
    sleep(_SECONDS_OF_A_FAULT)


def _wait_until_well(lab: Lab) -> None:
    lab.wait_until_ready("shop", "deployment/web", "deployment/till", "deployment/prices")
    lab.wait("three ready pods", lambda: [*map(is_ready, lab.pods("shop"))] == [True] * 3)
