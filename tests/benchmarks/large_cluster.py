"""A made-up cluster of any size: 30 pods and 2 Services a node, with a few hundredths failing.

Each application calls up to six others of its namespace.
"""

import base64
import random
import uuid
from collections import Counter, defaultdict
from ipaddress import ip_address
from itertools import count

from tests.support import objects as make
from tests.support.objects import ago, condition

FAULTS = ("crash", "oom", "pull", "config", "unschedulable", "unready")

_WORDS = [
    *("api", "auth", "billing", "cart", "catalog", "chat", "export", "feed", "gateway", "index"),
    *("ledger", "mail", "media", "metrics", "orders", "payments", "pricing", "profile", "queue"),
    *("render", "report", "search", "session", "stock", "sync", "web", "worker"),
]
_AGENTS = ("kube-proxy", "cni-agent", "node-exporter")
_SHARE_FAILING = 0.03
_NAME_LETTERS = "bcdfghjklmnpqrstvwxz2456789"


def _managed(fields):
    """What the API server keeps in managedFields: the shape of the fields, with no values."""
    if isinstance(fields, dict):
        return {f"f:{key}": _managed(value) for key, value in fields.items()}
    if isinstance(fields, list) and fields and isinstance(fields[0], dict):
        key = next((key for key in ("name", "type") if key in fields[0]), None)
        if key:
            return {f'k:{{"{key}":"{each[key]}"}}': _managed(each) for each in fields}
    return {}


class LargeCluster:
    """Iterate over it once for its objects. Then, by Deployment, `faults` holds what was planted,
    and `refused` what its pods log because a Service that they call is down.
    """

    def __init__(self, nodes, *, one_namespace=False, all_pending=False, seed=0):
        self.faults, self.refused = {}, {}
        self._services = defaultdict(list)  # by namespace: name and address
        self._random = random.Random(seed)
        self._nodes = [f"worker-{n:04}-{self._suffix(4)}" for n in range(nodes)]
        teams = 1 if one_namespace else max(nodes // 10, 1)
        self._namespaces = [f"{self._random.choice(_WORDS)}-team-{n}" for n in range(teams)]
        self._all_pending = all_pending
        self._pods_on = Counter()
        self._versions = count(1_000_000, 7)

    def __iter__(self):
        for item in self._objects():
            written = {key: item[key] for key in ("spec", "status", "data") if key in item}
            item["metadata"] |= {
                "resourceVersion": str(next(self._versions)),
                "managedFields": [
                    {"manager": f"{key}-writer", "time": ago(60), "fieldsV1": _managed(fields)}
                    for key, fields in written.items()
                ],
            }
            yield item

    def _objects(self):
        for namespace in ("kube-system", *self._namespaces):
            yield self._own(make.resource("Namespace", namespace))
            yield self._own(make.resource("ServiceAccount", f"{namespace}/default"))
            for name in ("db", "queue", "cache", "mail"):
                password = base64.b64encode(self._hex(24).encode()).decode()
                data = {"password": password}
                yield self._own(make.resource("Secret", f"{namespace}/{name}", data=data))
        for number, name in enumerate(self._nodes):
            yield from self._node(number, name)
        for name in _AGENTS:
            spec = self._pod_spec(name, []) | {"tolerations": [{"operator": "Exists"}]}
            agents = make.workload("DaemonSet", f"kube-system/{name}", len(self._nodes), spec=spec)
            yield from (self._own(agents), self._settings(agents))
            yield from (self._pod(agents, node, None) for node in range(len(self._nodes)))
        # Most applications have a few replicas, and a few have hundreds.
        weights = [min(self._random.paretovariate(1.3), 60) for _ in range(2 * len(self._nodes))]
        pods_a_weight = 27 * len(self._nodes) / sum(weights)
        for number, weight in enumerate(weights):
            yield from self._application(number, round(weight * pods_a_weight))

    def _node(self, number, name):
        labels = {
            "kubernetes.io/os": "linux",
            "topology.kubernetes.io/zone": f"zone-{number % 3}",
            "pool": f"pool-{number % 12}",
        }
        images = [
            {"names": [f"registry.invalid/{word}@sha256:{self._hex(64)}"], "sizeBytes": 10**8}
            for word in self._random.sample(_WORDS, 12)
        ]
        pressures = ("MemoryPressure", "DiskPressure", "PIDPressure")
        yield self._own(
            make.node(
                name,
                "arm64" if number % 10 == 9 else "amd64",
                labels=labels,
                spec={"podCIDR": f"{self._address(number, 0)}/24"},
                status={
                    "conditions": [
                        *(condition(each, False) for each in pressures),
                        condition("Ready", True),
                    ],
                    "addresses": [
                        {"type": "InternalIP", "address": str(ip_address("172.16.0.10") + number)}
                    ],
                    "allocatable": {
                        "cpu": "64",
                        "memory": f"{self._random.randrange(250_000_000, 260_000_000)}Ki",
                    },
                    "images": images,
                },
            )
        )
        renewed = {"holderIdentity": name, "leaseDurationSeconds": 40, "renewTime": ago(0.1)}
        yield self._own(make.resource("Lease", f"kube-node-lease/{name}", spec=renewed))

    def _application(self, number, replicas):
        name = f"{'-'.join(self._random.sample(_WORDS, 2))}-{number}"
        namespace = self._random.choice(self._namespaces)
        path, cluster_ip = f"{namespace}/{name}", str(ip_address("10.0.0.20") + number)
        others = self._services[namespace]
        called = self._random.sample(others, min(self._random.randrange(1, 7), len(others)))
        others.append((name, cluster_ip))
        fault = self._random.choice(FAULTS) if self._random.random() < _SHARE_FAILING else None
        fault = "unschedulable" if self._all_pending else fault
        # With both, it would be unclear whether its own fault is a root cause.
        for service, address in () if fault else called:
            if f"{namespace}/{service}" in self.faults:
                refusal = f"dial tcp {address}:80: connect: connection refused"
                self.refused[path] = f'ERROR Get "http://{service}/items": {refusal}'
        spec = self._pod_spec(name, called)
        if fault == "unschedulable":
            spec["nodeSelector"] = {"pool": f"pool-{number % 12}"}
            spec["containers"][0]["resources"] = {"requests": {"cpu": f"{65_000 + number}m"}}
        labels = {"app": name, "tier": self._random.choice(("front", "back", "data"))}
        shape = {"desired": replicas, "ready": 0 if fault else replicas, "spec": spec}
        deployment = self._own(make.workload("Deployment", path, **shape, pod_labels=labels))
        revision = self._suffix(10)
        replica_set = make.workload(
            "ReplicaSet",
            f"{path}-{revision}",
            **shape,
            pod_labels=labels | {"pod-template-hash": revision},
            owner=deployment,
        )
        self._own(replica_set)
        nodes = self._random.choices(range(len(self._nodes)), k=replicas)
        pods = [self._pod(replica_set, node, fault) for node in nodes]
        yield from (deployment, replica_set, *pods)
        yield self._own(make.service(path, selector=labels, clusterIP=cluster_ip))
        addressed = [each for each in pods if each["status"]["podIPs"]]
        for start in range(0, max(len(addressed), 1), 100):
            some = addressed[start : start + 100]
            yield self._own(make.endpoint_slice(path, *some, suffix=self._suffix(5)))
        if fault != "config":
            yield self._settings(deployment)
        if fault:
            self.faults[path] = fault
        for pod in pods if fault else pods[:2]:
            yield self._own(_event(pod, fault))

    def _pod_spec(self, name, called):
        choose = self._random
        env = [
            {"name": f"{service.upper().replace('-', '_')}_URL", "value": f"http://{service}:80"}
            for service, _ in called
        ]
        secret = {"secretKeyRef": {"name": "db", "key": "password"}}
        app = make.container(
            image=f"registry.invalid/{name}:1.{choose.randrange(40)}.{choose.randrange(9)}",
            env=[*env, {"name": "DB_PASSWORD", "valueFrom": secret}],
            envFrom=[{"configMapRef": {"name": name}}],
            ports=[{"name": "http", "containerPort": 8080, "protocol": "TCP"}],
            resources={
                "requests": {"cpu": f"{choose.randrange(1, 9) * 50}m", "memory": "128Mi"},
                "limits": {"memory": f"{choose.randrange(2, 9) * 128}Mi"},
            },
            readinessProbe={"httpGet": {"path": "/healthz", "port": 8080}, "periodSeconds": 10},
        )
        proxy = make.container("proxy", image="registry.invalid/proxy:2.4.1", args=["--port=15001"])
        return {
            "containers": [app, proxy] if choose.random() < 0.2 else [app],
            "serviceAccountName": "default",
            "dnsPolicy": "ClusterFirst",
            "tolerations": [
                {"key": f"node.kubernetes.io/{state}", "operator": "Exists", "effect": "NoExecute"}
                for state in ("not-ready", "unreachable")
            ],
        }

    def _settings(self, workload):
        data = {
            f"{word}_limit": str(self._random.randrange(5000))
            for word in self._random.sample(_WORDS, 8)
        }
        return self._own(make.resource("ConfigMap", make.path_of(workload), data=data))

    def _pod(self, owner, node, fault):
        age = self._random.uniform(30, 20_000)
        number = self._suffix(5)
        if fault == "unschedulable":
            message = f"0/{len(self._nodes)} nodes are available: Insufficient cpu."
            return self._own(
                make.pod_of(owner, message, number=number, make=make.unscheduled, age=age)
            )
        self._pods_on[node] += 1
        statuses = [
            _status(each, None if position else fault, age)
            | {"image": each["image"], "containerID": f"containerd://{self._hex(64)}"}
            for position, each in enumerate(owner["spec"]["template"]["spec"]["containers"])
        ]
        token = {
            "name": f"kube-api-access-{self._suffix(5)}",
            "projected": {"sources": [{"serviceAccountToken": {"path": "token"}}]},
        }
        pod = make.pod_of(
            owner,
            *statuses,
            number=number,
            age=age,
            phase="Pending" if fault in ("pull", "config") else "Running",
            spec={"nodeName": self._nodes[node], "volumes": [token]},
            addresses=[self._address(node, self._pods_on[node] + 1)],
        )
        pod["status"]["conditions"] += [
            condition(each, True, age=age) for each in ("Initialized", "PodScheduled")
        ]
        return self._own(pod)

    def _own(self, item):
        item["metadata"]["uid"] = str(uuid.UUID(int=self._random.getrandbits(128), version=4))
        return item

    def _address(self, node, host):
        return str(ip_address("10.64.0.0") + node * 256 + host)

    def _hex(self, digits):
        return f"{self._random.getrandbits(4 * digits):0{digits}x}"

    def _suffix(self, letters):
        return "".join(self._random.choices(_NAME_LETTERS, k=letters))


def _status(container, fault, age):
    name, image = container["name"], container["image"]
    backing_off = make.waiting("CrashLoopBackOff", "back-off 5m0s restarting failed container")
    match fault:
        case "crash":
            return make.status(backing_off, make.exited(1), 40, name)
        case "oom":
            return make.status(backing_off, make.exited(137, "OOMKilled"), 12, name)
        case "pull":
            return make.status(
                make.waiting("ImagePullBackOff", f'Back-off pulling image "{image}"')
            )
        case "config":
            missing = container["envFrom"][0]["configMapRef"]["name"]
            return make.status(
                make.waiting("CreateContainerConfigError", f'configmap "{missing}" not found')
            )
        case _:
            return make.status(make.running(age), name=name, ready=fault is None)


def _event(pod, fault):
    image = pod["spec"]["containers"][0]["image"]
    reason, message = {
        None: ("Started", "Started container app"),
        "crash": ("BackOff", "Back-off restarting failed container app"),
        "oom": ("BackOff", "Back-off restarting failed container app"),
        "pull": ("Failed", f'Failed to pull image "{image}": {image}: not found'),
        "config": ("Failed", "Error: configmap not found"),
        "unschedulable": ("FailedScheduling", "no nodes are available: Insufficient cpu."),
        "unready": ("Unhealthy", "Readiness probe failed: HTTP probe failed with statuscode: 503"),
    }[fault]
    return make.event(pod, reason, message, type="Warning" if fault else "Normal", container="app")
