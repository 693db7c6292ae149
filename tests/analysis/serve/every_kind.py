"""A lab with an object of each common kind, which then stands still so that it can be compared."""

from base64 import b64encode

from tests.lab.cluster import is_ready
from tests.lab.manifests import container, pod_spec, resource, service, web_server, workload

OPTIONS = {"version": "1.34"}

_RESTARTS_ONCE = "[ -e /data/ran ] && echo second && exec sleep 9999; >/data/ran; echo first"
_COUNTS = "for n in 1 2 3 4 5; do echo line $n; done; sleep 9999"


def plant(lab):
    lab.create_namespaces("shop", "shop-old")
    lab.apply(_definition(), *_workloads(), *_network(), *_storage(), *_rules(lab))
    lab.kubectl("wait", "--for=condition=Established", "crd/geese.farm.invalid")
    lab.apply(_goose("shop/first", "white"), _goose("shop-old/second", "grey"))
    lab.wait_until_ready("shop", "deployment/web", "statefulset/ledger", "daemonset/agent")
    lab.kubectl("wait", "--namespace=shop", "--for=condition=Complete", "job/migrate")
    lab.wait("the second run", lambda: "second" in lab.logs("shop", "flaky"))
    lab.wait("that pod to be ready", lambda: is_ready(lab.get("pod", "flaky", "shop")))
    for name in ("kube-scheduler", "kube-controller-manager"):
        lab.stop(name)
    lab.wait("their pods to go", lambda: len(lab.pods("kube-system")) == 3)


def _of(api_version, kind, path, **fields):
    return resource(kind, path, apiVersion=api_version, **fields)


def _workloads():
    sleeps = pod_spec(container("app"))
    once = pod_spec(container("app", "echo done"), restartPolicy="Never")
    data = {"name": "data", "mountPath": "/data"}
    flaky = container("app", _RESTARTS_ONCE, volumeMounts=[data])
    two = pod_spec(container("a", _COUNTS), container("b", "echo other; sleep 9999"))
    scaled = {"apiVersion": "apps/v1", "kind": "Deployment", "name": "web"}
    yield workload("Deployment", "shop/web", pod_spec(web_server("web")), replicas=2)
    yield workload("StatefulSet", "shop/ledger", sleeps, serviceName="ledger")
    yield workload("DaemonSet", "shop/agent", sleeps)
    yield resource("Job", "shop/migrate", spec={"template": {"spec": once}})
    job = {"spec": {"template": {"spec": once}}}
    yield resource("CronJob", "shop/report", spec={"schedule": "0 3 29 2 *", "jobTemplate": job})
    yield resource("Pod", "shop/flaky", spec=pod_spec(flaky, volumes=[{"name": "data"}]))
    yield resource("Pod", "shop/two", {"tier": "db"}, spec=two)
    yield resource("Pod", "shop-old/nowhere", spec=sleeps | {"nodeSelector": {"disk": "none"}})
    yield resource("PodTemplate", "shop/spare", template={"spec": sleeps})
    spec = {"scaleTargetRef": scaled, "minReplicas": 2, "maxReplicas": 3}
    yield _of("autoscaling/v2", "HorizontalPodAutoscaler", "shop/web", spec=spec)
    spec = {"minAvailable": 1, "selector": {"matchLabels": {"app": "web"}}}
    yield _of("policy/v1", "PodDisruptionBudget", "shop/web", spec=spec)
    yield _of("node.k8s.io/v1", "RuntimeClass", "sandboxed", handler="runsc")
    yield resource("ConfigMap", "shop/settings", data={"a": "1"}, binaryData={"b": "AAEC"})
    yield resource("Secret", "shop/login", stringData={"user": "clerk", "password": "k3!" * 9})


def _network():
    group = "networking.k8s.io/v1"
    backend = {"service": {"name": "web", "port": {"number": 80}}}
    paths = [{"path": "/", "pathType": "Prefix", "backend": backend}]
    rules = [{"host": "shop.invalid", "http": {"paths": paths}}]
    yield service("shop/web", type="NodePort")
    yield _of(group, "IngressClass", "edge", spec={"controller": "farm.invalid/edge"})
    yield _of(group, "Ingress", "shop/web", spec={"rules": rules})
    yield _of(group, "NetworkPolicy", "shop/db", spec={"podSelector": {"matchLabels": {"a": "b"}}})


def _storage():
    group = "storage.k8s.io/v1"
    both = {"accessModes": ["ReadWriteOnce"], "storageClassName": "slow"}
    volume = {"capacity": {"storage": "1Gi"}, "hostPath": {"path": "/run/volume"}}
    claim = {"resources": {"requests": {"storage": "1Gi"}}, "volumeName": "disk"}
    attached = {"attacher": "disk.invalid", "source": {"persistentVolumeName": "disk"}}
    default = _of(group, "StorageClass", "slow", provisioner="disk.invalid")
    default["metadata"]["annotations"] = {"storageclass.kubernetes.io/is-default-class": "true"}
    yield default
    yield _of(group, "CSIDriver", "disk.invalid", spec={"podInfoOnMount": True})
    yield _of(group, "VolumeAttachment", "disk", spec=attached | {"nodeName": "node-1"})
    yield resource("PersistentVolume", "disk", spec=both | volume)
    yield resource("PersistentVolumeClaim", "shop/disk", spec=both | claim)


def _rules(lab):
    hard = {"count/secrets": "5", "limits.ephemeral-storage": "1Gi"}
    yield resource("ResourceQuota", "default/small", spec={"hard": hard})
    limits = [{"type": "Container", "max": {"memory": "1Gi"}}]
    yield resource("LimitRange", "default/small", spec={"limits": limits})
    hook = {
        "name": "check.farm.invalid",
        "admissionReviewVersions": ["v1"],
        "sideEffects": "None",
        "clientConfig": {"service": {"namespace": "shop", "name": "web"}},
    }
    group = "admissionregistration.k8s.io/v1"
    yield _of(group, "ValidatingWebhookConfiguration", "check", webhooks=[hook])
    key = ("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", "/dev/null")
    request = lab.run("openssl", "req", "-new", *key, "-subj", "/CN=clerk").stdout
    spec = {
        "request": b64encode(request.encode()).decode(),
        "signerName": "farm.invalid/clerks",
        "usages": ["client auth"],
        "expirationSeconds": 86400,
    }
    yield _of("certificates.k8s.io/v1", "CertificateSigningRequest", "clerk", spec=spec)


def _definition():
    colour = {"type": "object", "properties": {"colour": {"type": "string"}}}
    version = {
        "name": "v1",
        "served": True,
        "storage": True,
        "schema": {"openAPIV3Schema": {"type": "object", "properties": {"spec": colour}}},
        "selectableFields": [{"jsonPath": ".spec.colour"}],
        "additionalPrinterColumns": [
            {"name": "Colour", "type": "string", "jsonPath": ".spec.colour"},
            {"name": "Born", "type": "date", "jsonPath": ".metadata.creationTimestamp"},
            {"name": "Edit", "type": "integer", "jsonPath": ".metadata.generation", "priority": 1},
        ],
    }
    names = {"kind": "Goose", "plural": "geese", "shortNames": ["gs"], "categories": ["birds"]}
    spec = {"group": "farm.invalid", "names": names, "scope": "Namespaced", "versions": [version]}
    return resource("CustomResourceDefinition", "geese.farm.invalid", spec=spec)


def _goose(path, colour):
    return _of("farm.invalid/v1", "Goose", path, spec={"colour": colour})
