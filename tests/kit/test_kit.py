"""The kit as `make kit` left it. These tests share the lab's need for root."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from kit import binaries
from kit.runtime import PACKAGES
from kit.target import GLIBC
from tests.snapshot.cluster import specimens
from tests.support.command import ROOT, SAMPLES

pytestmark = pytest.mark.lab(specimens)

ENTER = """
mount --rbind /dev "$0/dev" && mount -t proc proc "$0/proc"
exec chroot --userspec=65534:65534 "$0" /bin/env -i "PATH=/bin:/media/my stick" /bin/sh -ec "$1"
"""


def as_nobody(lab, root, script):
    return lab.run(
        "unshare", "--mount", "sh", "-ec", ENTER, root, f"cd /tmp; {script}", check=False
    )


def test_an_ordinary_user_collects_and_analyzes_on_a_bare_system(lab, bare_root):
    root = bare_root("2.28")
    shutil.copy(lab.kubeconfig, root / "etc/kubeconfig")
    (root / "etc/kubeconfig").chmod(0o644)
    shutil.copy(SAMPLES / "c-yurthub.zip", root / "tmp/edge.zip")
    (root / "tmp/edge.zip").chmod(0o644)
    done = as_nobody(
        lab,
        root,
        """
        ! command -v python3
        kubecoroner collect -o site.zip --kubeconfig /etc/kubeconfig --with-node
        kubecoroner analyze site.zip --format json -o report.json
        kubecoroner info site.zip
        kubecoroner merge edge.zip -o merged.zip
        ln -s '/media/my stick/kubectl-coroner' .
        ./kubectl-coroner analyze merged.zip
        ./kubectl-coroner --help
        """,
    )
    assert done.returncode == 0, done.stderr
    report = json.loads((root / "tmp/report.json").read_text())
    assert report["site"]["pods"] == len(lab.pods())
    assert report["rules_checked"] > 15
    assert "cut off from the cloud" in done.stdout
    assert "Usage: kubectl coroner" in done.stdout


def test_no_command_misses_what_was_left_out(kit, tmp_path):
    shutil.copy(SAMPLES / "b-kube-dns.zip", tmp_path / "a.zip")
    script = """
        kubecoroner redact a.zip -o b.zip --redact node-1 --max-size 95kB
        kubecoroner verify b.zip
        ssh-keygen -q -t ed25519 -N '' -f key
        kubecoroner merge a.zip -o a.zip.age --encrypt-to key.pub
        kubecoroner verify a.zip.age --identity key
        age -d -i key a.zip.age >/dev/null
        kubecoroner analyze b.zip -o report.html
        kubecoroner diff a.zip b.zip
        kubecoroner export a.zip -o lake --view pods
        kubecoroner export a.zip -o a.duckdb --view pods
        kubecoroner get a.zip nodes -o yaml
        kubecoroner logs a.zip --level error --patterns
        kubecoroner timeline a.zip
        kubecoroner sql a.zip b.zip --saved node-health
        printf 'select 6 * 7;\\n.quit\\n' | PAGER= script -qec 'kubecoroner sql a.zip' /dev/null
    """
    environment = {"PATH": f"{kit}:{os.defpath}", "HOME": str(tmp_path)}
    done = subprocess.run(
        ["sh", "-ec", script], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert "42" in done.stdout.partition("sql>")[2]


def test_an_old_glibc_is_sent_to_the_capture_script(lab, bare_root):
    root = bare_root("2.17")
    refused = as_nobody(lab, root, "kubecoroner --version")
    assert refused.returncode == 2
    assert "needs glibc 2.28 or later, and this host has 2.17" in refused.stderr
    assert "capture.sh" in refused.stderr
    assert "--cluster" in as_nobody(lab, root, "capture.sh --help").stdout


def test_another_architecture_is_sent_there_too(kit):
    refused = subprocess.run(["linux32", kit / "kubecoroner"], capture_output=True, text=True)
    assert refused.returncode == 2
    assert "this host is i686" in refused.stderr
    assert "capture.sh" in refused.stderr


def test_no_binary_needs_a_newer_glibc(kit):
    assert max(map(binaries.newest_glibc, binaries.elf_files(kit))) <= GLIBC
    assert binaries.newest_glibc(Path(shutil.which("ls"))) > GLIBC  # so the check can fail


def test_it_runs_on_a_processor_without_avx(kit, tmp_path):
    def emulated(*arguments):
        python = ["qemu-x86_64", "-cpu", "Nehalem", kit / "runtime/bin/python", "-I"]
        command = [*python, kit / "runtime/start.py", "kubecoroner", *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        assert "CPU" not in done.stderr
        return done.stdout

    (tmp_path / "disk/var/log").mkdir(parents=True)
    (tmp_path / "disk/var/log/kubelet.log").write_text("E0314 11:59:00.000000 1 a.go:1] gone\n")
    emulated("collect-node", "--root=disk", "--node-name=old", "-o", "node.zip")
    assert "kubelet  error" in emulated("sql", "node.zip", "SELECT unit, level FROM logs")


def test_the_rules_give_the_same_on_the_kits_duckdb(kit, tmp_path):
    packages = kit / "runtime" / PACKAGES
    for part in (*packages.glob("*duckdb*"), packages / "pytz"):
        (tmp_path / part.name).symlink_to(part)
    assert (tmp_path / "duckdb").exists()
    tests = ["tests/queries/test_every_rule.py", "tests/queries/test_samples.py"]
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    subprocess.run([sys.executable, "-m", "pytest", *tests], cwd=ROOT, env=environment, check=True)


def test_programs_that_it_starts_get_the_users_own_environment(kit, tmp_path):
    plugin = {"apiVersion": "v1", "command": "sh", "args": ["-c", f"env >{tmp_path}/env; exit 1"]}
    config = {
        "current-context": "a",
        "contexts": [{"name": "a", "context": {"cluster": "a", "user": "a"}}],
        "clusters": [{"name": "a", "cluster": {"server": "https://127.0.0.1:1"}}],
        "users": [{"name": "a", "user": {"exec": plugin}}],
    }
    (tmp_path / "config").write_text(json.dumps(config))
    own = {"PATH": os.defpath, "LD_LIBRARY_PATH": "/opt/site", "PYTHONHOME": sys.base_prefix}
    command = [kit / "kubecoroner", "collect", "-o", "x.zip", "--kubeconfig", "config"]
    subprocess.run(command, cwd=tmp_path, env=own, capture_output=True)
    inherited = (tmp_path / "env").read_text()
    assert {f"{name}={value}" for name, value in own.items()} <= set(inherited.splitlines())
    assert str(kit) not in inherited


def test_it_holds_what_the_operator_needs(kit):
    subprocess.run(["sha256sum", "--quiet", "--strict", "-c", "SHA256SUMS"], cwd=kit, check=True)
    files = [path for path in kit.rglob("*") if not path.is_dir()]
    assert len((kit / "SHA256SUMS").read_text().splitlines()) == len(files) - 1
    assert not any(map(Path.is_symlink, files))
    assert len(list(kit.glob("rbac/*.yaml"))) == 4
    for guide in ("GUIDE.txt", "GUIDE.zh-CN.txt"):
        assert len((kit / guide).read_bytes().splitlines()) <= 75
    libraries = "duckdb polars pyarrow kubernetes asn1crypto PySocks faust-cchardet"
    for part in ("python", "openssl", *libraries.split()):
        assert any(text.stat().st_size > 500 for text in kit.glob(f"licenses/{part}-*/*")), part
