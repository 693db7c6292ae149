"""A scenario with one of each thing that the collector must get right, for both versions."""

import json
from pathlib import Path

from tests.lab import Lab
from tests.lab.manifests import Manifest, container, pod_spec, resource

NOTE = "Specimens for the collector."
OPTIONS = {"version": "1.34"}

PASSWORD = "planted-Password-51c0de77"
# JSON escapes these characters, and a last-applied annotation is JSON inside JSON.
AWKWARD_PASSWORD = 'planted&"Awkward"<9e1f77ab>'
CONFIG_MAPS = 210
COUNTED_LINES = 300

ROLES = Path(__file__).parents[3] / "rbac"
ROLE_HOLDERS = {"named-kinds": "bob", "everything": "carol"}
SHOP_VIEWER = "alice"


def plant(lab: Lab) -> None:
    lab.apply(_widget_definition())
    lab.create_namespaces("shop", "works")
    lab.apply(*_passwords(), _teller(), _clock(), _stumbler())
    pages = [resource("ConfigMap", f"works/page-{number}") for number in range(CONFIG_MAPS)]
    lab.kubectl("create", "--validate=false", "-f-", input="\n".join(map(json.dumps, pages)))
    _grant_rights(lab)
    widget = resource("Widget", "shop/sprocket", apiVersion="lab.invalid/v1", spec={"teeth": 12})
    lab.wait("the Widget kind", lambda: lab.kubectl("create", "-f-", input=json.dumps(widget)))

    lab.kubectl("wait", "--namespace=shop", "--for=condition=Ready", "pods", "--all")
    lab.wait("a restart", lambda: "second run" in lab.logs("works", "stumbler"))


def _passwords() -> list[Manifest]:
    values = {"password": PASSWORD, "awkward-password": AWKWARD_PASSWORD}
    return [
        resource("Secret", "shop/database", stringData=values),
        resource("ConfigMap", "shop/careless", data=values | {"currency": "EUR"}),
    ]


def _teller() -> Manifest:
    """Has an init container, one that counts, and one that logs a Secret."""
    leak = 'echo "plain $password"; echo "encoded $(printf %s "$password" | base64)"'
    spec = pod_spec(
        container("count", f"seq {COUNTED_LINES}; sleep infinity"),
        container(
            "leak",
            f"{leak}; sleep infinity",
            env=[
                {
                    "name": "password",
                    "valueFrom": {"secretKeyRef": {"name": "database", "key": "password"}},
                }
            ],
        ),
        initContainers=[container("prepare", "echo prepared")],
    )
    return resource("Pod", "shop/teller", spec=spec)


def _clock() -> Manifest:
    tick = container("tick", "while echo tick; do sleep 0.5; done")
    return resource("Pod", "shop/clock", spec=pod_spec(tick))


def _stumbler() -> Manifest:
    """Crashes once and is never ready. The server lists it after every healthy pod."""
    script = """
        if [ -e /state/ran ]; then echo second run; sleep infinity; fi
        touch /state/ran; echo first run; exit 1
    """
    main = container(
        "main",
        script,
        volumeMounts=[{"name": "state", "mountPath": "/state"}],
        readinessProbe={"tcpSocket": {"port": 1}, "periodSeconds": 3600},
    )
    spec = pod_spec(main, volumes=[{"name": "state", "emptyDir": {}}])
    return resource("Pod", "works/stumbler", spec=spec)


def _widget_definition() -> Manifest:
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    versions = [
        {"name": name, "served": True, "storage": name == "v1", "schema": schema}
        for name in ("v1alpha1", "v1")
    ]
    names = {"kind": "Widget", "plural": "widgets"}
    spec = {"group": "lab.invalid", "names": names, "scope": "Namespaced", "versions": versions}
    return resource("CustomResourceDefinition", "widgets.lab.invalid", spec=spec)


def _grant_rights(lab: Lab) -> None:
    for role, user in ROLE_HOLDERS.items():
        lab.apply((ROLES / f"{role}.yaml").read_text())
        binding = [f"--clusterrole=kubecoroner-{role}", f"--user={user}"]
        lab.kubectl("create", "clusterrolebinding", role, *binding)
    binding = ["--namespace=shop", "--clusterrole=view", f"--user={SHOP_VIEWER}"]
    lab.kubectl("create", "rolebinding", "viewer", *binding)
