"""The lab's addresses, and the ways in which one lab may differ from another."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from tests.lab.programs import VERSIONS

NODE = "node-1"
NODE_IPV4 = "192.0.2.10"
NODE_IPV6 = "2001:db8::10"
SERVER = f"https://{NODE_IPV4}:6443"
UPLINK_IPV4 = "192.0.2.100"
SERVICE_CIDRS = ("10.96.0.0/16", "fd00:10:96::/112")
API_SERVICE_IP = "10.96.0.1"
DNS_SERVICE_IP = "10.96.0.10"
REGISTRY = "registry.invalid"
DUAL_STACK = ("IPv4", "IPv6")


@dataclass(frozen=True)
class Settings:
    version: str = "1.34"

    cluster_cidrs: tuple[str, str] = ("10.244.0.0/16", "fd00:10:244::/56")
    """Each node takes a /24 and a /64 from these."""

    pod_families: tuple[str, ...] = DUAL_STACK
    """The addresses that pods get. With none there is no network plugin, and no Ready node."""

    node_ipv6: bool = True
    """Whether the node has an IPv6 address. A 1.18 kubelet reports only the IPv4 one."""

    token_request: bool = True
    """Whether the API server issues projected tokens. Only 1.18 starts without."""

    yurthub: str | None = None
    """The release of the hub that `yurthub.join` runs, such as "1.5". See `programs.yurthub`."""

    kubelet_config: Mapping[str, Any] = field(default_factory=dict)
    """Fields to override in the KubeletConfiguration."""

    flags: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """Flags to override in a static pod: `{"kube-apiserver": {"event-ttl": "5m"}}`."""

    def __post_init__(self) -> None:
        if self.version not in VERSIONS:
            raise ValueError(f"the lab runs Kubernetes {' or '.join(VERSIONS)}, not {self.version}")
        if not (self.token_request or self.legacy):
            raise ValueError(f"Kubernetes {self.version} does not start without TokenRequest")

    @property
    def legacy(self) -> bool:
        return self.version == "1.18"

    @property
    def feature_gates(self) -> dict[str, bool]:
        return {"IPv6DualStack": True} if self.legacy else {}

    def image(self, component: str) -> str:
        return f"{REGISTRY}/{component}:{VERSIONS[self.version]}"
