"""Analysis: of the samples, of a fleet of them, and of clusters at Kubernetes' limits."""

import json
import shutil
import subprocess
import sys
import zipfile
from itertools import cycle, islice

import polars as pl

from tests.benchmarks.large_bundle import LAST_WORDS, write_bundle
from tests.benchmarks.large_cluster import LargeCluster
from tests.benchmarks.measuring import PRODUCT, Row, costs, shell
from tests.support.command import ROOT, SAMPLES

NODES = 5000
SITES = 100

_CACHE = ROOT / "build/bench"
_RECORDED = SAMPLES / "f-night.zip"  # it is analyzed once more for each incident
_SNAPSHOTS = sorted(set(SAMPLES.glob("*.zip")) - {_RECORDED})
_LOG_BYTES_A_NODE = 200_000
_RULE_FOR = {
    "crash": "container/crash-loop",
    "oom": "container/out-of-memory",
    "pull": "image/pull-failed",
    "config": "reference/missing-for-pod",
    "unschedulable": "scheduling/unschedulable",
    "unready": "container/probe-failing",
}


def samples(folder):
    paths = _SNAPSHOTS
    help, *each = costs([PRODUCT, "--help"], *([PRODUCT, "analyze", p] for p in paths), runs=5)
    yield Row("`--help`", help, "", "", "0.3 s", help.seconds <= 0.3)
    quickest, *_, slowest = sorted(each, key=lambda cost: cost.seconds)
    result = f"the quickest of {len(paths)}: {quickest.seconds:.2f} s"
    yield Row("`analyze`, the slowest sample", slowest, "", result, "1.3 s", slowest.seconds <= 1.3)
    [night] = costs([PRODUCT, "analyze", _RECORDED])
    yield Row("`analyze`, the recorded sample's four incidents", night, "", "", "none", True)


def fleet(folder):
    originals = islice(cycle(_SNAPSHOTS), SITES)
    sites = [shutil.copy(each, folder / f"site-{n}.zip") for n, each in enumerate(originals)]
    [ours] = costs([PRODUCT, "analyze", *sites, "--format=json"], runs=1)
    checked = [site["rules_checked"] for site in json.loads(ours.output)["sites"]]
    assert len(checked) == SITES
    assert all(checked)
    yield Row(f"`analyze`, {SITES} copies of the samples", ours, "", "", "30 s", ours.seconds <= 30)


def limit(folder):
    whole, tenth = costs(_analyze(NODES), _analyze(NODES // 10))
    _check_faults(whole, NODES)
    ratio = whole.seconds / tenth.seconds
    yield Row(
        f"`analyze`, {NODES:,} nodes, {30 * NODES:,} pods, 1 GB of logs",
        whole,
        f"a tenth: {tenth}",
        f"{ratio:.1f}x the tenth",
        "25 s, 2 GB, 12x",
        whole.seconds <= 25 and whole.megabytes <= 2000 and ratio <= 12,
    )
    [tight] = costs(["env", "KUBECORONER_MEMORY_LIMIT=1GB", *_analyze(NODES)], runs=1)
    same = tight.output == whole.output
    result = "the same report" if same else "another report"
    yield Row(
        "The same, limited to 1 GB", tight, "", result, "fits", same and tight.megabytes <= 1000
    )


def shapes(folder):
    for shape, words in (("one_namespace", "in one namespace"), ("all_pending", "Pending")):
        sizes = NODES // 2, NODES // 20
        large, tenth = costs(*(_analyze(nodes, shape) for nodes in sizes), runs=1)
        _check_faults(large, sizes[0], shape)
        ratio = large.seconds / tenth.seconds
        work = f"`analyze`, {sizes[0]:,} nodes, few logs, all applications' pods {words}"
        yield Row(work, large, f"a tenth: {tenth}", f"{ratio:.1f}x the tenth", "12x", ratio <= 12)


def search(folder):
    bundle = _generated(NODES)
    needle = LAST_WORDS.partition(": ")[0]
    query = f"select count(*) from logs where contains(message, '{needle}')"
    ours, grep = costs(
        [PRODUCT, "sql", bundle, query, "--format=csv"],
        shell(f"tar xzOf {_logs_as_tar_gz(bundle)} | grep -cF '{needle}'"),
    )
    assert ours.output.split()[-1] == grep.output.strip() != "0"
    faster = grep.seconds / ours.seconds
    beside = f"`tar xzOf` and `grep`: {grep.seconds:.2f} s"
    yield Row("Search 1 GB of logs", ours, beside, f"{faster:.1f}x faster", "3x", faster >= 3)

    log = _lines(bundle).slice(4_000_000, 1).collect().row(0, named=True)
    whose = [log["pod"], "-n", log["namespace"], "-c", log["container"]]
    [ours] = costs([PRODUCT, "logs", bundle, *whose])
    assert log["message"] in ours.output.splitlines()
    yield Row("One container's log out of those", ours, "", "", "1 s", ours.seconds <= 1)


def _analyze(nodes, *shape):
    return [PRODUCT, "analyze", _generated(nodes, *shape), "--format=json"]


def _check_faults(cost, nodes, *shape):
    """A quick answer counts only if it is right: every rule ran, and just the faults are named."""
    report = json.loads(cost.output)
    assert not [each for each in report["not_checked"] if "broken" in each["missing"]]
    planted = json.loads(_generated(nodes, *shape).with_suffix(".json").read_text())
    expected = {(deployment, _RULE_FOR[fault]) for deployment, fault in planted.items()}
    named = {
        (deployment, finding["rule"])
        for finding in report["findings"]
        if not finding["caused_by"] and finding["severity"] != "info"
        for deployment in _deployments(finding) or [finding["id"]]
    }
    assert named == expected, named ^ expected


def _deployments(finding):
    refs = finding["subject"], *finding["affected"]
    return [f"{ref['namespace']}/{ref['name']}" for ref in refs if ref["kind"] == "Deployment"]


def _generated(nodes, *shape):
    path = _CACHE / ("-".join([str(nodes), *shape]) + ".zip")
    if not path.with_suffix(".json").exists():
        print(f"Generating {path.relative_to(ROOT)}, once", file=sys.stderr)
        _CACHE.mkdir(parents=True, exist_ok=True)
        cluster = LargeCluster(nodes, **dict.fromkeys(shape, True))
        write_bundle(path, cluster, nodes * _LOG_BYTES_A_NODE // (100 if shape else 1))
        path.with_suffix(".json").write_text(json.dumps(cluster.faults))
    return path


def _lines(bundle):
    with zipfile.ZipFile(bundle) as archive:
        return pl.scan_parquet(archive.read("logs.parquet"))


def _logs_as_tar_gz(bundle):
    path, text = bundle.with_suffix(".tgz"), bundle.with_suffix(".log")
    if not path.exists() or path.stat().st_mtime < bundle.stat().st_mtime:
        lines = _lines(bundle).select(pl.col("time").dt.strftime("%FT%T%.6fZ"), "message")
        lines.sink_csv(text, include_header=False, separator=" ", quote_style="never")
        subprocess.run(["tar", "czf", path, "-C", text.parent, text.name], check=True)
        text.unlink()
    return path
