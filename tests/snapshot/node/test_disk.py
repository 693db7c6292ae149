"""`--root`: a dead node's disk."""

import hashlib
import os
import ssl
from base64 import b64encode
from datetime import UTC, datetime, timedelta
from importlib.resources import files

import pytest

from kubecoroner.snapshot.cluster.options import ClusterOptions
from kubecoroner.snapshot.node.options import NodeOptions
from tests.snapshot.bundles import Contents
from tests.snapshot.node.disk import NEW_YEAR, content, key_and_certificate, status
from tests.support.command import kubecoroner, kubecoroner_process

pytestmark = pytest.mark.long

CACHE = "/etc/kubernetes/cache"


def test_links_resolve_inside_the_disk(disk, shell):
    outside = disk.root.with_name("outside")
    (outside / "net.d").mkdir(parents=True)
    for name in ("file", "net.d/10.conf"):
        (outside / name).write_text("OUTSIDE")
    disk.link("/etc/resolv.conf", outside / "file")
    disk.link("/etc/containerd/config.toml", "../../../outside/file")
    disk.link("/etc/cni", outside)
    disk.link(f"{CACHE}/kubelet/pods", outside)
    disk.link(f"{CACHE}/version", outside / "file")
    disk.link("/var/log/pods/shop_web_1/app/0.log", outside / "file")
    disk.link("/etc/docker/daemon.json", "daemon.json")
    os.mkfifo(disk.path("/etc/crictl.yaml"))
    disk.write("/etc/default/kubelet", "ARGS=--config=/../outside/file")
    disk.link("/var/lib/kubelet", "/data/kubelet")
    disk.link("/data/kubelet/config.yaml", "../../../../../data/real.yaml")
    disk.write("/data/real.yaml", "inside: true\n")
    tar = disk.tar(shell=shell)
    assert b"OUTSIDE" not in tar
    bundle = disk.imported(tar)
    assert (
        content(bundle, "kubelet-config", path="/var/lib/kubelet/config.yaml") == "inside: true\n"
    )
    assert status(bundle, "runtime-config") == "unsupported"


def test_nothing_on_the_disk_is_executed(disk):
    sprung = disk.root.with_name("sprung")
    for folder in ("/usr/bin", "/opt/kube/bin", "/var/lib/rancher/rke2/bin"):
        for name in ("sh", "awk", "cat", "stat", "kubelet", "ctr", "conntrack", "journalctl"):
            disk.write(f"{folder}/{name}", f"#!/bin/sh\n: >'{sprung}'\n").chmod(0o755)
    disk.write("/etc/default/kubelet", f"A=$(: >'{sprung}') --config=`: >'{sprung}'`")
    disk.write("/var/log/journal/1/system.journal", "")
    output = disk.root.with_name("out.zip")
    path = f".:{disk.root}/usr/bin:{os.environ['PATH']}"
    options = {"cwd": disk.root / "usr/bin", "env": os.environ | {"PATH": path}}
    kubecoroner_process("collect-node", "--root", disk.root, "-o", output, **options)
    assert not sprung.exists()
    programs = content(Contents.of(output), "programs").splitlines()
    assert {"conntrack\t/usr/bin/conntrack", "socat\t"} <= set(programs)


def test_the_capture_is_dated_by_the_newest_log_in_the_disks_zone(disk):
    disk.write("/usr/share/zoneinfo/CST", (files("tzdata") / "zoneinfo/Asia/Shanghai").read_bytes())
    disk.link("/etc/localtime", "/usr/share/zoneinfo/CST")
    disk.write("/usr/bin/dash", b"\x7fELF\x02\x01\x01" + bytes(9) + b"\x03\x00\xb7\x00")
    disk.link("/bin/sh", "/usr/bin/dash")
    disk.write("/var/log/kubelet.log", "I1231 23:00:00.000000 1 a\nE0101 08:30:00.000000 1 b\n")
    bundle = disk.capture()
    (capture,) = bundle.manifest["captures"]
    expected = {"source": "node", "node": "edge-7", "time_inferred": True, "utc_offset": 28800}
    assert (expected | {"started": "2025-01-01T00:30:00Z"}).items() <= capture.items()
    assert bundle.row("logs", line=1)["time"] == datetime(2024, 12, 31, 15, tzinfo=UTC)
    assert content(bundle, "host") == "hostname=Edge-7\nmachine=aarch64\nutc_offset=+0800\n"
    assert status(bundle, "iptables") == "skipped"


@pytest.mark.parametrize("newest", [f"{CACHE}/kubelet/nodes/edge-7", "/etc/resolv.conf"])
def test_a_disk_without_logs_is_dated_by_its_newest_file(disk, newest):
    disk.write(f"{CACHE}/version", "{}")
    disk.write(newest, "{}", modified=NEW_YEAR + 60)
    (capture,) = disk.capture().manifest["captures"]
    assert capture["started"] == capture["ended"] == "2025-01-01T01:01:00Z"


@pytest.mark.parametrize("leases", ["leases", "leases.v1.coordination.k8s.io"])
def test_the_cached_lease_names_the_node(disk, shell, leases):
    disk.path("/etc/hostname").unlink()
    disk.write(f"{CACHE}/kubelet/{leases}/kube-node-lease/before", "{}", modified=NEW_YEAR - 60)
    disk.write(f"{CACHE}/kubelet/{leases}/kube-node-lease/edge-9", "{}")
    assert disk.capture(shell=shell).manifest["captures"][0]["node"] == "edge-9"


def test_the_cluster_is_known_by_its_cached_service(disk):
    for path, text in {
        "coredns/services/default/kubernetes": "[]",
        "kubelet/services.v1.core/default/kubernetes": '{"metadata":{"uid":"s"}}',
        "kubelet/services.v1.core/shop/kubernetes": '{"metadata":{"uid":"other"}}',
        "kubelet/endpoints.v1.core/default/kubernetes": '{"metadata":{"uid":"other"}}',
    }.items():
        disk.write(f"{CACHE}/{path}", text)
    assert disk.capture().manifest["cluster"]["service_uid"] == "s"


def test_the_node_goes_by_its_kubernetes_name(disk, shell):
    def name(*arguments):
        return disk.capture(*arguments, shell=shell).manifest["captures"][0]["node"]

    disk.write("/etc/kubernetes/kubelet.conf", "    user: system:node:from-user\n")
    assert name() == "from-user"
    _, certificate = key_and_certificate("/O=system:nodes/CN=system:node:from-certificate")
    embedded = b64encode(certificate.encode()).decode()
    disk.write("/etc/kubernetes/kubelet.conf", f"    client-certificate-data: {embedded}")
    assert name() == "from-certificate"
    unit = "ExecStart=kubelet \\\n#  --hostname-override=old\n  --hostname-override=10.0.0.7 \\\n"
    disk.write("/etc/systemd/system/kubelet.service", unit)
    assert name() == "10.0.0.7"
    assert name("--node-name", "given") == "given"


def test_the_cluster_is_known_by_its_ca(disk):
    _, certificate = key_and_certificate("/CN=k3s-server-ca")
    disk.write("/var/lib/rancher/k3s/agent/client-ca.crt", key_and_certificate("/CN=client")[1])
    disk.write("/var/lib/rancher/k3s/agent/server-ca.crt", certificate)
    fingerprint = hashlib.sha256(ssl.PEM_cert_to_DER_cert(certificate)).hexdigest()
    assert disk.capture().manifest["cluster"]["ca_sha256"] == fingerprint


def test_the_kubelets_drop_ins_are_taken(disk, shell):
    flags = "--config-dir=/etc/kubelet.d --config=/etc/kubelet.yaml"
    disk.write("/etc/default/kubelet", f'ARGS="{flags}"')
    read = ["/etc/kubelet.yaml", "/etc/kubelet.d/10-swap.conf", "/etc/kubelet.d/site/20.conf"]
    for path in (*read, "/etc/kubelet.d/10-swap.conf.old"):
        disk.write(path, "failSwapOn: false\n")
    rows = disk.capture(shell=shell).rows("files", probe="kubelet-config")
    assert {row["path"] for row in rows} == {"/etc/default/kubelet", *read}


@pytest.mark.parametrize(
    ("path", "setting"),
    [
        ("/etc/rancher/k3s/config.yaml.d/disk.yaml", 'data-dir: "/data/k3s/"  # the large disk\n'),
        ("/etc/systemd/system/k3s.service", "ExecStart=k3s \\\n\t'-d' \\\n\t'/data/k3s' \\\n"),
    ],
    ids=["config", "unit"],
)
def test_the_data_dir_of_k3s_is_followed(disk, shell, path, setting):
    disk.write("/etc/rancher/k3s/config.yaml", "data-dir: /overridden\n")
    disk.write(path, setting)
    disk.write("/data/k3s/agent/etc/containerd/config.toml", "version = 2\n")
    disk.write("/data/k3s/agent/containerd/containerd.log", "started\n")
    disk.write("/data/k3s/agent/server-ca.crt", key_and_certificate("/CN=k3s-server-ca")[1])
    disk.write("/data/k3s/data/current/bin/conntrack", "")
    bundle = disk.capture(shell=shell)
    assert content(bundle, "runtime-config") == "version = 2\n"
    assert bundle.messages("unit/containerd") == ["started"]
    assert bundle.manifest["cluster"]["ca_sha256"]
    assert "conntrack\t/data/k3s/data/current/bin/conntrack\n" in content(bundle, "programs")


def test_a_data_dir_that_is_not_mounted_is_a_gap(disk):
    disk.write("/etc/rancher/rke2/config.yaml", "data-dir: /data/rke2\n")
    bundle = disk.capture()
    for probe in ("certificates", "cni-binaries"):
        row = bundle.row("coverage", target=probe)
        assert (row["status"], row["detail"]) == ("failed", "the data-dir /data/rke2 was not found")


def test_an_empty_folder_is_evidence_and_a_missing_one_is_not(disk):
    disk.path("/etc/cni/net.d").mkdir()
    disk.path("/opt/cni/bin").mkdir()
    for name in ("10.0.0.2", "fd00::2", "lock", "last_reserved_ip.0"):
        disk.write(f"/var/lib/cni/networks/pods/{name}", "")
    bundle = disk.capture()
    assert (status(bundle, "cni-config"), status(bundle, "cni-binaries")) == ("complete",) * 2
    assert (status(bundle, "static-pods"), status(bundle, "yurthub-cache")) == ("unsupported",) * 2
    assert content(bundle, "cni-binaries") == ""
    assert content(bundle, "cni-reservations") == (
        "/var/lib/cni/networks/pods/10.0.0.2\n/var/lib/cni/networks/pods/fd00::2\n"
    )


def test_the_cache_is_read_from_where_the_hub_keeps_it(disk, shell):
    disk.write("/etc/kubernetes/manifests/yurthub.yaml", "- --disk-cache-path=/data/hub/\n")
    for path, text in {
        "version": '{"major": "1"}\n',
        "kubelet/pods.v1.core/shop/web": '{"kind":"Pod"}',
        "kubelet/pods.v1.core/shop/empty": "",
        "kubelet/pods.v1.core/shop/zeroed": "\0" * 40,
        "kubelet/pods.v1.core/shop/half": '{"kind":',
    }.items():
        disk.write(f"/data/hub/{path}", text)
    bundle = disk.capture(shell=shell)
    rows = {row["path"].rpartition("/")[2]: row for row in bundle.rows("yurthub_cache")}
    assert (rows["version"]["component"], rows["version"]["json"]) == (None, '{"major": "1"}')
    assert (rows["web"]["component"], rows["web"]["size"]) == ("kubelet", 14)
    assert rows["web"]["modified"].timestamp() == NEW_YEAR
    problems = {name: row["problem"][:9] for name, row in rows.items() if row["json"] is None}
    assert problems == {"empty": "empty", "zeroed": "not JSON:", "half": "not JSON:"}
    assert status(bundle, "yurthub-cache") == "complete"


def test_logs_keep_their_newest_lines(disk, shell):
    disk.write("/var/log/kubelet.log", "1\n2\n3\n4\n")
    disk.write("/var/log/containerd.log", "1\n2\n3\n")
    disk.write(
        "/var/log/messages",
        "Dec 31 23:59:58 edge-7 k3s[7]: from syslog\nDec 31 23:59:59 edge-7 sshd[9]: private\n"
        "Dec 31 23:59:59 edge-7 kubelet: only if it has no file\n",
    )
    bundle = disk.capture("--tail", "3", shell=shell)
    streams = {row["target"]: row["status"] for row in bundle.rows("coverage", source="logs")}
    assert {name: (bundle.messages(name), ending) for name, ending in streams.items()} == {
        "unit/kubelet": (["2", "3", "4"], "truncated"),
        "unit/containerd": (["1", "2", "3"], "complete"),
        "unit/k3s": (["from syslog"], "complete"),
    }


def test_pod_logs_take_the_apis_names(disk, shell):
    line = "2025-01-01T00:00:00Z stdout F {}\n".format
    for run in (2, 9, 10):
        disk.write(f"/var/log/pods/shop_web_new/app/{run}.log", line(f"run {run}"))
    disk.write("/var/log/pods/shop_web_new/app/10.log.20250101-000000.gz", "")
    disk.write("/var/lib/docker/containers/1/1-json.log", '{"log":"namesake\\n"}\n')
    disk.link("/var/log/pods/shop_web_old/app/0.log", "/var/lib/docker/containers/1/1-json.log")
    os.utime(disk.path("/var/log/pods/shop_web_old"), (0, 0))
    bundle = disk.capture(shell=shell)
    rows = bundle.rows("logs", node="edge-7", namespace="shop", pod="web", container="app")
    assert {row["stream"]: (row["message"], row["pod_uid"], row["previous"]) for row in rows} == {
        "shop/web/app": ("run 10", "new", False),
        "shop/web/app/previous": ("run 9", "new", True),
        "shop/web@old/app": ("namesake", "old", False),
    }
    assert bundle.gaps(source="logs") == {"shop/web/app": "truncated"}
    assert disk.capture("--logs-from-api", "edge-1,edge-7").rows("logs") == []


@pytest.mark.parametrize(
    ("narrowed", "kept"),
    [
        (ClusterOptions(), {"shop", "bank", "old"}),
        (ClusterOptions(namespaces=("shop",)), {"shop", "old"}),
        (ClusterOptions(exclude_namespaces=("shop",)), {"bank"}),
        (ClusterOptions(exclude_kinds=("ConfigMap",), since=timedelta(hours=2)), {"shop"}),
    ],
)
def test_what_the_operator_left_out_does_not_leave_through_a_node(disk, narrowed, kept):
    disk.write(f"{CACHE}/kubelet/configmaps.v1.core/bank/a", '"planted bank"')
    disk.write(
        "/var/log/pods/shop_web_1/app/0.log",
        "2024-12-01T00:00:00Z stdout F planted old\n2025-01-01T00:00:00Z stdout F planted shop\n",
    )
    bundle = disk.imported(disk.tar(), NodeOptions(cluster=narrowed))
    assert {word for word in ("shop", "bank", "old") if bundle.places_of(f"planted {word}")} == kept
    assert (status(bundle, "yurthub-cache") == "complete") == ("bank" in kept)


def test_a_folder_that_is_no_disk_is_refused(tmp_path):
    done = kubecoroner("collect-node", "--root", tmp_path, "-o", tmp_path / "out.zip", expect=2)
    assert "has no etc or var" in done.stderr


def test_a_disk_with_no_name_asks_for_one(disk):
    disk.path("/etc/hostname").unlink()
    command = ("collect-node", "--root", disk.root, "-o", disk.root.with_name("out.zip"))
    error = " ".join(kubecoroner(*command, expect=2).stderr.split())
    assert f"{disk.root}: the node's name was not found; pass --node-name" in error
    assert "is not a node's name" in kubecoroner(*command, "--node-name", "a b", expect=2).stderr


def test_a_log_that_was_just_rotated_keeps_its_older_lines(disk, shell):
    line = "2025-01-01T00:00:00Z stdout F {}\n".format
    disk.write("/var/log/pods/shop_web_uid/app/0.log.20250101-000000", line("older"))
    disk.write("/var/log/pods/shop_web_uid/app/0.log", line("newer"))
    disk.write("/var/log/kubeedge/edgecore.log.1", "before\n")
    disk.write("/var/log/kubeedge/edgecore.log", "")
    disk.write("/etc/hosts", "10.0.0.5 api.site\n")
    disk.write("/etc/kubeedge/config/edgecore.yaml", "edgeHub:\n  token: LEAK\n  heartbeat: 15\n")
    tar = disk.tar(shell=shell)
    assert b"LEAK" not in tar and b"heartbeat: 15" in tar
    bundle = disk.imported(tar)
    assert [row["message"] for row in bundle.rows("logs", pod="web")] == ["older", "newer"]
    assert [row["message"] for row in bundle.rows("logs", unit="edgecore")] == ["before"]
    assert content(bundle, "etc-hosts") == "10.0.0.5 api.site\n"
