"""Where `install.sh` puts the lab's programs, and whether this machine can run them."""

import os
import platform
import shutil
import sys
from pathlib import Path

VERSIONS = {"1.34": "v1.34.3", "1.18": "v1.18.8"}
SYSTEM_PATH = "/usr/sbin:/usr/bin:/sbin:/bin"
CNI_PLUGINS = "/usr/lib/cni"

_SYSTEM_PROGRAMS = (
    "busybox",
    "conntrack",
    "containerd",
    "ctr",
    "ip",
    "iptables",
    "nsenter",
    "openssl",
    "runc",
    "unshare",
    f"{CNI_PLUGINS}/bridge",
)


def home() -> Path:
    return Path(os.environ.get("KUBECORONER_LAB_HOME") or Path.home() / ".cache/kubecoroner-lab")


def kubernetes(version: str) -> Path:
    return home() / f"kubernetes-{version}"


def etcd() -> Path:
    return home() / "etcd"


def docker() -> Path:
    """The client alone."""
    return home() / "docker"


def helm() -> Path:
    return home() / "helm"


def client(name: str) -> Path:
    """kubectl, k9s or stern."""
    return (kubernetes("1.34") if name == "kubectl" else home() / "clients") / "bin" / name


def yurthub(release: str) -> Path:
    """The hub of this release. The lab does not install one; a variable gives its path."""
    return Path(os.environ[_yurthub_variable(release)])


def unavailable(yurthub_release: str | None = None) -> str | None:
    """Say why the lab cannot run on this machine, or None if it can."""
    if sys.platform != "linux" or platform.machine() != "x86_64":
        return "the lab needs Linux on x86-64"
    if os.geteuid() != 0:
        return "the lab needs root, to create namespaces and run containers"
    missing = [name for name in _SYSTEM_PROGRAMS if not shutil.which(name, path=SYSTEM_PATH)]
    prefixes = [etcd(), helm(), *map(kubernetes, VERSIONS)]
    missing += [prefix.name for prefix in prefixes if not (prefix / ".installed").exists()]
    if missing:
        return f"the lab lacks {', '.join(missing)}: run tests/lab/install.sh"
    if yurthub_release:
        variable = _yurthub_variable(yurthub_release)
        if not Path(os.environ.get(variable, "")).is_file():
            return f"the lab lacks yurthub {yurthub_release}: set {variable} to the program's path"
    return None


def _yurthub_variable(release: str) -> str:
    return f"KUBECORONER_LAB_YURTHUB_{release.replace('.', '_')}"
