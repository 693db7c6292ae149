"""Collecting from a real API server and a real kubelet, beside kubectl and a bare download."""

import json
import sys
import tarfile
from itertools import islice
from pathlib import Path
from statistics import median

import polars as pl

from tests.benchmarks.large_cluster import LargeCluster
from tests.benchmarks.measuring import PRODUCT, RUNS, Row, costs, shell
from tests.lab import Lab, chatter
from tests.lab.manifests import resource
from tests.queries import many_faults
from tests.support.dumps import Imported

PODS = 20_000
LOG_BYTES = 200_000_000

_COLLECT = [PRODUCT, "collect", "--force", "-o", "site.zip"]
_PODS_BY_IMAGE = "select image, count(*) from containers group by image order by 2 desc, 1 limit 5"
_THE_SAME_IN_JQ = (
    "[.items[].spec.containers[].image] | group_by(.) | map([.[0], length])"
    ' | sort_by(-.[1], .[0])[:5][] | join(",")'
)


def pods(folder):
    with Lab() as lab:
        create_pods(lab, PODS)
        ours, kubectl, bare = costs(
            _COLLECT,
            shell("kubectl get pods -A -o json >pods.json"),
            wire(lab, "download_pods"),
            lab=lab,
        )
        assert Imported(lab.folder / "site.zip").counts["Pod"] == len(_listed(lab)) > PODS
        served = list(_served(lab))
        for name in ("site.zip", "pods.json"):
            (folder / name).write_bytes((lab.folder / name).read_bytes())
    faster = kubectl.seconds / ours.seconds
    yield Row(
        f"Collect {PODS:,} pods, {int(bare.output) / 1e6:.0f} MB",
        ours,
        f"`kubectl get`: {kubectl}; bare download: {bare.seconds:.1f} s",
        f"{faster:.1f}x faster, {ours.seconds / bare.seconds:.2f}x the download",
        "4x, 1.5x, under 500 MB",
        faster >= 4 and ours.seconds <= 1.5 * bare.seconds and ours.megabytes < 500,
    )
    ours, jq = costs(
        [PRODUCT, "sql", folder / "site.zip", _PODS_BY_IMAGE, "--format=csv"],
        ["jq", "-r", _THE_SAME_IN_JQ, folder / "pods.json"],
    )
    assert ours.output.splitlines()[1:] == jq.output.splitlines()
    faster = jq.seconds / ours.seconds
    yield Row(
        "One `sql` question on them",
        ours,
        f"`jq`: {jq}",
        f"{faster:.1f}x faster",
        "4x",
        faster >= 4,
    )
    yield from served


def _served(lab):
    serve = [PRODUCT, "serve", "site.zip", "--"]
    [ready] = costs([*serve, "kubectl", "get", "--raw=/api/v1/namespaces/default"], lab=lab)
    yield Row("`serve` them: start, one request, end", ready, "", "", "2 s", ready.seconds <= 2)
    # In pages, kubectl waits on its own limit of five requests a second.
    for words in ("pods -A", "pods -A --chunk-size=0", "--raw /api/v1/pods"):
        # The client's time alone, on a server that has answered nothing before.
        timed = shell(f"/usr/bin/time -f %e kubectl get {words} 2>&1 >listed; wc -c <listed")
        runs = [costs([*serve, *timed], timed, runs=1, lab=lab) for _ in range(RUNS)]
        sizes = [int(each.output.split()[1]) for run in runs for each in run]
        assert min(sizes) > 0.9 * max(sizes) > PODS * 50  # ages and `kind` fields differ
        ours, real = (
            median(float(each.output.split()[0]) for each in side)
            for side in zip(*runs, strict=True)
        )
        yield Row(
            f"`kubectl get {words}` from `serve`",
            f"{ours:.2f} s, {runs[-1][0].megabytes:,.0f} MB",
            f"from the API server: {real:.2f} s",
            f"{ours / real:.2f}x the time",
            "no slower",
            ours <= real,
        )


def logs(folder):
    with Lab() as lab:
        chatter.plant(lab, LOG_BYTES)
        dump = "kubectl cluster-info dump -A --output-directory=dump; tar czf dump.tgz dump"
        anonymize = [*_COLLECT[:-1], "anonymous.zip", "--anonymize", "site.map"]
        ours, anonymous, kubectl, bare = costs(
            _COLLECT, anonymize, shell(dump), wire(lab, "download_logs"), lab=lab
        )
        assert set(Imported(lab.folder / "anonymous.zip").table("coverage")["status"]) == {
            "complete"
        }
        bundle = Imported(lab.folder / "site.zip")
        assert set(bundle.table("coverage")["status"]) == {"complete"}
        size, as_tar = bundle.path.stat().st_size, _as_tar_gz(bundle, folder).stat().st_size
    slower, saved = ours.seconds / bare.seconds, 1 - size / as_tar
    yield Row(
        f"Collect {LOG_BYTES / 1e6:.0f} MB of logs",
        ours,
        f"`cluster-info dump` and `tar`: {kubectl}; bare download: {bare.seconds:.1f} s",
        f"{slower:.2f}x the download",
        "1.2x, under 600 MB",
        slower <= 1.2 and ours.megabytes < 600,
    )
    yield Row(
        "That bundle's size",
        f"{size / 1e6:.1f} MB",
        f"tar.gz of the same: {as_tar / 1e6:.1f} MB",
        f"{saved:.0%} smaller",
        "15%",
        saved >= 0.15,
    )
    slower = anonymous.seconds / ours.seconds
    yield Row(
        "Collect those logs with `--anonymize`",
        anonymous,
        f"without: {ours}",
        f"{slower:.2f}x the time",
        "1.5x",
        slower <= 1.5,
    )


def budget(folder):
    with Lab() as lab:
        chatter.plant(lab, LOG_BYTES)
        many_faults.plant(lab)
        costs([*_COLLECT, "--with-node"], runs=1, lab=lab)
        # From one capture, since faults come and go between two.
        cut = [PRODUCT, "merge", "site.zip", "-o", "cut.zip", "--max-size=2MB"]
        [ours] = costs(cut, runs=1, lab=lab)
        whole, kept = (_root_causes(lab.folder / name) for name in ("site.zip", "cut.zip"))
        assert whole
        size = (lab.folder / "cut.zip").stat().st_size
    yield Row(
        "`merge --max-size 2MB` on as many logs, among dozens of faults",
        f"{ours}; {size:,} bytes",
        f"uncut: {len(whole)} root causes",
        f"{len(whole ^ kept)} differ",
        "the same causes",
        whole == kept and size <= 2_000_000,
    )


def wire(lab, work):
    script = Path(__file__).with_name("wire.py")
    return [sys.executable, script, lab.kubeconfig_for("admin"), work]


def create_pods(lab, count):
    """With the controllers stopped, which would delete pods that have no node or owner."""
    made = (each for each in LargeCluster(count // 28) if each["kind"] == "Pod")
    wanted = list(islice(made, count))
    namespaces = sorted({pod["metadata"]["namespace"] for pod in wanted})
    for name in ("kube-scheduler", "kube-controller-manager"):
        lab.stop(name)
    lab.apply(*(resource("Namespace", name) for name in namespaces))
    lab.apply(*(resource("ServiceAccount", f"{name}/default") for name in namespaces))
    for pod in wanted:
        for assigned in ("uid", "resourceVersion", "managedFields"):
            del pod["metadata"][assigned]
    lines = "".join(f"{json.dumps(pod)}\n" for pod in wanted)
    lab.run(*wire(lab, "create_pods"), input=lines, timeout=600)


def _listed(lab):
    return json.loads((lab.folder / "pods.json").read_bytes())["items"]


def _as_tar_gz(bundle, folder):
    """Its objects, and each log with the times that the bundle keeps, at gzip's default level."""
    stamp = pl.col("time").dt.strftime("%FT%T%.6fZ")
    streams = (
        bundle.table("logs")
        .sort("stream", "line")
        .group_by("stream")
        .agg(text=pl.format("{} {}\n", stamp, "message").str.join(""))
    )
    texts = [*streams["text"], *bundle.table("files")["content"]]
    with tarfile.open(folder / "same.tgz", "w:gz", compresslevel=6) as archive:
        for number, text in enumerate([*texts, "\n".join(bundle.table("objects")["json"])]):
            (folder / "member").write_text(text)
            archive.add(folder / "member", str(number))
    return folder / "same.tgz"


def _root_causes(path):
    findings = Imported(path).findings
    return {each.id for each in findings if not each.caused_by and each.severity != "info"}
