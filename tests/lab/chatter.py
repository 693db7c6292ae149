"""Healthy pods that fill the node with logs."""

from itertools import cycle

from tests.lab.cluster import Lab
from tests.lab.manifests import container, host_paths, pod_spec, resource
from tests.support.log_text import STYLES, log_text

NAMESPACE = "chatter"

_TEXTS = "/var/log/chatter"
_EACH = 6_250_000  # with the runtime's prefixes, still short of the kubelet's rotation at 10 MiB
_CONTAINERS_A_POD = 8


def plant(lab: Lab, total_bytes: int) -> None:
    """Returns when the node's disk holds all of it."""
    names = [f"talker-{number}" for number in range(total_bytes // _EACH)]
    for seed, (name, style) in enumerate(zip(names, cycle(STYLES))):
        lab.write(f"{_TEXTS}/{name}", log_text(style, _EACH, seed))
    volumes, mounts = host_paths(_TEXTS)
    script = "cat {0}/{1} && echo finished && exec sleep 999999"
    containers = [container(n, script.format(_TEXTS, n), volumeMounts=mounts) for n in names]
    lab.create_namespaces(NAMESPACE)
    for start in range(0, len(names), _CONTAINERS_A_POD):
        spec = pod_spec(*containers[start : start + _CONTAINERS_A_POD], volumes=volumes)
        lab.apply(resource("Pod", f"{NAMESPACE}/talkers-{start}", spec=spec))

    def finished() -> int:
        tails = lab.run("sh", "-c", f"tail -qn1 /var/log/pods/{NAMESPACE}_*/*/0.log").stdout
        return tails.count(" finished\n")

    lab.wait("the logs to be written", lambda: finished() == len(names), timeout=300)
    lab.kubectl("wait", "--for=condition=Ready", "pods", "--all", f"--namespace={NAMESPACE}")
