"""A small shop with nothing wrong, and with the harmless things that look like faults."""

from tests.lab import dns
from tests.lab.cluster import Lab
from tests.lab.manifests import (
    Manifest,
    container,
    pod_spec,
    resource,
    service,
    web_server,
    workload,
)

NOTE = "A routine capture; nobody has complained."
OPTIONS = {"version": "1.34"}
WITH_NODE = True

PASSWORD = "planted-password-7f3a9c1e"
"""The value in the Secret shop/database. It must never be found in a bundle."""


def plant(lab: Lab) -> None:
    lab.create_namespaces("shop", "data", "ops")
    lab.apply(_backup_definition(), *dns.manifests(), *_shop(), *_data(), *_ops())
    lab.kubectl("wait", "--for=condition=Established", "crd/backups.lab.invalid")
    lab.apply(_backup())

    lab.wait_until_ready("kube-system", "deployment/coredns")
    lab.wait_until_ready("shop", "deployment/web", "deployment/api")
    lab.wait_until_ready("data", "statefulset/ledger")
    lab.wait_until_ready("ops", "daemonset/log-agent", "daemonset/exporter-amd64")
    lab.kubectl("wait", "--namespace=data", "--for=condition=Complete", "job/migrate")


def _shop() -> list[Manifest]:
    password = {"secretKeyRef": {"name": "database", "key": "password"}}
    api = web_server(
        "api",
        9000,
        env=[{"name": "DATABASE_PASSWORD", "valueFrom": password}],
        envFrom=[{"configMapRef": {"name": "settings"}}],
        resources={"requests": {"cpu": "10m", "memory": "16Mi"}, "limits": {"memory": "64Mi"}},
    )
    warm_cache = container("warm-cache", "echo 'loaded 412 products'")
    return [
        resource("ConfigMap", "shop/settings", data={"CURRENCY": "EUR", "PAGE_SIZE": "24"}),
        resource("Secret", "shop/database", stringData={"username": "clerk", "password": PASSWORD}),
        workload("Deployment", "shop/web", pod_spec(web_server("web")), replicas=2),
        service("shop/web", ipFamilyPolicy="RequireDualStack"),
        workload("Deployment", "shop/api", pod_spec(api, initContainers=[warm_cache])),
        service("shop/api", ipFamilies=["IPv6", "IPv4"], ipFamilyPolicy="RequireDualStack"),
        # Switched off on purpose, so its Service is rightly empty.
        workload("Deployment", "shop/winter-sale", pod_spec(web_server("sale")), replicas=0),
        service("shop/winter-sale"),
        # A machine outside the cluster: no selector, and endpoints kept by its owner.
        resource("Service", "shop/payments", spec={"ports": [{"name": "https", "port": 443}]}),
        resource(
            "Endpoints",
            "shop/payments",
            subsets=[
                {"addresses": [{"ip": "192.0.2.200"}], "ports": [{"name": "https", "port": 443}]}
            ],
        ),
    ]


def _data() -> list[Manifest]:
    ledger = pod_spec(web_server("ledger"))
    migrate = pod_spec(container("migrate", "echo 'applied 3 migrations'"), restartPolicy="Never")
    report = pod_spec(container("report", "echo 'report sent'"), restartPolicy="OnFailure")
    return [
        workload("StatefulSet", "data/ledger", ledger, replicas=2, serviceName="ledger"),
        service("data/ledger", clusterIP="None"),
        resource("Job", "data/migrate", spec={"template": {"spec": migrate}}),
        resource(
            "CronJob",
            "data/nightly-report",
            spec={"schedule": "0 3 * * *", "jobTemplate": {"spec": {"template": {"spec": report}}}},
        ),
    ]


def _ops() -> list[Manifest]:
    agent = container("agent", "echo 'following 14 files'; sleep infinity")
    exporters = [
        workload(
            "DaemonSet",
            f"ops/exporter-{architecture}",
            pod_spec(
                web_server("exporter", 9100), nodeSelector={"kubernetes.io/arch": architecture}
            ),
        )
        # There is no arm64 node, so that one is rightly empty.
        for architecture in ("amd64", "arm64")
    ]
    return [workload("DaemonSet", "ops/log-agent", pod_spec(agent)), *exporters]


def _backup_definition() -> Manifest:
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    spec = {
        "group": "lab.invalid",
        "names": {"kind": "Backup", "plural": "backups"},
        "scope": "Namespaced",
        "versions": [{"name": "v1", "served": True, "storage": True, "schema": schema}],
    }
    return resource("CustomResourceDefinition", "backups.lab.invalid", spec=spec)


def _backup() -> Manifest:
    return resource(
        "Backup",
        "data/ledger",
        apiVersion="lab.invalid/v1",
        spec={"source": "ledger", "keep": 7},
        status={"conditions": [{"type": "Ready", "status": "True", "reason": "Scheduled"}]},
    )
