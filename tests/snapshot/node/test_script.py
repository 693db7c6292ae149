"""The script is portable, bounded, and writes a tar that any tool reads."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from kubecoroner.snapshot.node.probes import NODE_PROBES, Probe
from kubecoroner.snapshot.node.script import render
from tests.snapshot.node.disk import SHELLS, content, members, status
from tests.support.command import kubecoroner

needs_root = pytest.mark.skipif(os.name != "posix" or os.geteuid() != 0, reason="needs root")
AFTER = Probe("swap", "", "save after echo still here")


@pytest.mark.skipif(not shutil.which("shellcheck"), reason="shellcheck is not installed")
def test_it_passes_shellcheck():
    script = kubecoroner("script").stdout
    done = subprocess.run(["shellcheck", "-"], input=script, capture_output=True, text=True)
    assert script.startswith("#!/bin/sh\n")
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.parametrize("shell", SHELLS, indirect=True)
def test_files_arrive_byte_for_byte_under_any_name(disk, shell):
    texts = ["", "no newline", "two\n\n", "\n", "x" * 512, "中文\r\n\t%s \\n\n", "y" * 300_000]
    folder = "/etc/containerd/certs.d/" + "long näme " * 15
    for number, text in enumerate(texts):
        disk.write(f"/var/lib/cni/results/{number}", text)
    disk.write(f"{folder}/hosts.toml", "server = 1\n")
    tar = disk.tar(shell=shell)
    bundle = disk.imported(tar)
    assert [row["content"] for row in bundle.rows("files", probe="cni-results")] == texts
    assert content(bundle, "registry-config", path=f"{folder}/hosts.toml") == "server = 1\n"
    listed = subprocess.run(["tar", "t"], input=tar, capture_output=True, check=True)
    assert listed.stderr == b""
    assert b"kubecoroner-unredacted/cni-results/var/lib/cni/results/6\n" in listed.stdout


def test_every_probe_has_one_row(disk):
    rows = disk.capture().rows("coverage", source="node", node="edge-7", name=None)
    assert [row["target"] for row in rows] == [probe.name for probe in NODE_PROBES]


def test_the_tar_is_private_and_labelled(disk):
    script, tar = disk.root.with_name("capture.sh"), disk.root.with_name("node.tar")
    script.write_text(render())
    with tar.open("wb") as file:
        tar.chmod(0o644)
        subprocess.run(["dash", script, "--root", disk.root], stdout=file, check=True)
    assert tar.stat().st_mode & 0o777 == 0o600
    assert next(iter(members(tar.read_bytes()).values())).startswith(b"NOT YET REDACTED")


@pytest.mark.parametrize("shell", SHELLS, indirect=True)
@pytest.mark.long
def test_a_probe_that_hangs_is_ended_and_keeps_what_it_gave(disk, shell):
    pid_file = disk.root / "pid"
    # Unless it is ended, it outlasts the time that `capture` gives the script.
    hang = f"save slow sh -c 'echo first; echo $$ >\"{pid_file}\"; exec sleep 500'"
    bundle = disk.capture(shell=shell, probes=[Probe("routes", "", hang, seconds=3), AFTER])
    row = bundle.row("coverage", target="routes")
    assert (row["status"], row["detail"]) == ("truncated", "no answer within 3 s")
    assert (content(bundle, "routes"), content(bundle, "swap")) == ("first\n", "still here\n")
    state = Path(f"/proc/{pid_file.read_text().strip()}/stat")
    assert not state.exists() or ") Z " in state.read_text()


def test_a_probe_that_never_stops_printing_is_cut(disk, shell):
    endless = Probe("routes", "", "save endless yes 123456789", megabytes=1, seconds=50)
    bundle = disk.capture(shell=shell, probes=[endless, AFTER])
    row = bundle.row("coverage", target="routes")
    assert (row["status"], row["detail"]) == ("truncated", "larger than 1 MB")
    assert content(bundle, "routes") == "123456789\n" * 100_000
    assert status(bundle, "swap") == "complete"


@pytest.mark.parametrize(
    ("last_error", "expected"), [("Permission denied", "forbidden"), ("no such table", "failed")]
)
def test_a_failed_command_never_passes_for_an_empty_answer(disk, last_error, expected):
    failing = Probe("iptables", "", f"save rules sh -c 'echo {last_error} >&2; exit 4'")
    bundle = disk.capture(probes=[failing])
    row = bundle.row("coverage", target="iptables")
    assert (row["status"], row["detail"]) == (expected, last_error)
    assert bundle.rows("files") == []


@needs_root
def test_without_root_it_records_what_it_could_not_read(disk, shell):
    disk.write("/etc/kubernetes/manifests/etcd.yaml", "kind: Pod\n").chmod(0o600)
    disk.write("/etc/cni/net.d/10-open.conf", "{}")
    disk.write("/etc/cni/net.d/20-closed.conf", "{}").chmod(0o600)
    disk.write("/var/lib/cni/networks/pods/10.0.0.2", "").parent.chmod(0o700)
    disk.write("/etc/kubernetes/cache/kubelet/pods/shop/web", "{}").chmod(0o600)
    disk.write("/var/log/pods/shop_web_1/app/0.log", "").parents[2].chmod(0o750)
    bundle = disk.capture(shell=shell, user="nobody", group=65534, extra_groups=[], cwd="/")
    assert {
        "static-pods": "forbidden",
        "cni-config": "truncated",
        "cni-reservations": "forbidden",
        "yurthub-cache": "forbidden",
        "pod-logs": "forbidden",
    }.items() <= bundle.gaps().items()
    assert bundle.rows("yurthub_cache") == []


@needs_root
def test_it_needs_nowhere_to_write(disk, shell):
    disk.write("/var/log/kubelet.log", "a line\n" * 15_000)
    read_only = 'for m in / /tmp /var/tmp /dev/shm; do mount -o remount,bind,ro "$m" 2>&-; done'
    prefix = ["unshare", "--mount", "sh", "-c", f'{read_only}; [ ! -w /tmp ] && exec "$@"', "-"]
    assert members(disk.tar(shell=shell, prefix=prefix)) == members(disk.tar(shell=shell))


def test_a_full_disk_under_the_tar_is_an_error(disk):
    with Path("/dev/full").open("wb") as full:
        command = ["dash", "-s", "--", "--root", disk.root]
        done = subprocess.run(command, input=render().encode(), stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2
    assert b"Error: cannot write the tar." in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--bogus"], "unknown option --bogus"),
        (["--tail", "many"], "--tail needs a number"),
        (["--node-name"], "--node-name needs a value"),
        (["--root", "/no/such/folder"], "cannot open the folder /no/such/folder"),
        (["--cluster"], "cannot be used together"),
    ],
)
def test_bad_options_are_explained(disk, arguments, message):
    command = ["dash", "-s", "--", "--root", disk.root, *arguments]
    done = subprocess.run(command, input=render(), capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
