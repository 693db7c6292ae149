"""Importing inputs of awkward shapes, and reading a gigabyte of one log."""

import json

import polars as pl
import yaml

from tests.benchmarks.large_cluster import LargeCluster
from tests.benchmarks.measuring import PRODUCT, Row, costs
from tests.snapshot.importers.inputs import as_json, listing, write
from tests.support import objects as make
from tests.support.dumps import Imported
from tests.support.log_text import log_lines

APPLICATIONS = 3000

_YAML_BYTES = 28 * 10**6
_JOURNAL_BYTES = 10**9
_LINES_AT_ONCE = 200_000


def files(folder):
    for work, beside in (
        ("a saved log", _saved_log),
        ("a log of /var/log/pods", _log_of_a_node),
        ("a file of yurthub's cache", _cache_file),
    ):
        inputs = (
            _applications(folder / f"{beside.__name__}-{number}", size, extra)
            for number, (size, extra) in enumerate(
                [(APPLICATIONS, beside), (APPLICATIONS // 10, beside), (APPLICATIONS, None)]
            )
        )
        whole, tenth, alone = costs(*map(_import, inputs))
        growth, ratio = whole.seconds / tenth.seconds, whole.seconds / alone.seconds
        yield Row(
            f"Import {APPLICATIONS:,} applications, each with {work}",
            whole,
            f"a tenth: {tenth}; the objects alone: {alone}",
            f"{growth:.1f}x the tenth, {ratio:.1f}x the objects",
            "10x, 4x",
            growth <= 10 and ratio <= 4,
        )


def aliases(folder):
    items, size = [], 0
    for item in LargeCluster(1000):
        items.append(yaml.dump([json.loads(json.dumps(item))], Dumper=yaml.CSafeDumper))
        if (size := size + len(items[-1])) > _YAML_BYTES:
            break
    settings = make.resource("ConfigMap", "shop/settings", data={"a.yml": "a: &a 1\nb: *a\n"})
    texts = {"plain": items, "alias": [*items, yaml.safe_dump([settings])]}
    inputs = [
        write(folder / name, {"all.yaml": f"apiVersion: v1\nitems:\n{''.join(each)}kind: List\n"})
        for name, each in texts.items()
    ]
    plain, ours = costs(*map(_import, inputs))
    assert "ConfigMap shop/settings" in Imported(inputs[1].with_suffix(".zip")).names
    ratio = ours.seconds / plain.seconds
    work = "Import 28 MB of YAML, in which one string has `&a` and `*a`"
    yield Row(work, ours, f"without it: {plain}", f"{ratio:.1f}x", "2x", ratio <= 2)


def journal(folder):
    path, bundle = folder / "journal.log", folder / "journal.zip"
    lines = _write_journal(path)
    [ours] = costs(_import(path), runs=1)
    assert f"{lines:,} log lines" in ours.output
    yield Row("Import one journal of 1 GB", ours, "", "", "700 MB", ours.megabytes <= 700)

    for name, *options in (("timeline",), ("logs", "-A", "--patterns")):
        [ours] = costs([PRODUCT, name, bundle, *options])
        assert "the card was declined" in ours.output
        met = ours.seconds <= 15 and ours.megabytes <= 1500
        yield Row(f"`{' '.join([name, *options])}` on it", ours, "", "", "15 s, 1.5 GB", met)
    yield html_beside_text("it", bundle)


def html_beside_text(what, bundle):
    ours, text = costs([PRODUCT, "analyze", bundle, "--format=html"], [PRODUCT, "analyze", bundle])
    ratio = ours.seconds / text.seconds
    work = f"`analyze --format html` of {what}"
    return Row(work, ours, f"as text: {text}", f"{ratio:.2f}x", "1.5x", ratio <= 1.5)


def _import(path):
    return [PRODUCT, "import", path, "--output", path.with_suffix(".zip"), "--force"]


def _applications(folder, count, beside):
    objects, others = [make.node()], {}
    variables = [{"name": f"SETTING_{number}", "value": "on"} for number in range(15)]
    for number in range(count):
        path, spec = f"shop/app-{number}", {"containers": [make.container(env=variables)]}
        deployment = make.workload("Deployment", path, spec=spec)
        replicas = make.workload("ReplicaSet", f"{path}-5d", spec=spec, owner=deployment)
        pod, service = make.pod_of(replicas), make.service(path)
        objects += [deployment, replicas, pod, service, make.endpoint_slice(path, pod)]
        others |= beside(pod["metadata"]["name"], service) if beside else {}
    return write(folder, {"all.json": as_json(listing(*objects)), **others})


def _saved_log(pod, _service):
    return {f"{pod}.log": "I0314 11:59:00.000000 1 server.go:7] served a page\n" * 20}


def _log_of_a_node(pod, _service):
    return {f"pods/shop_{pod}_1/app/0.log": f"{make.ago(1)} stdout F served a page\n" * 20}


def _cache_file(_pod, service):
    folder = f"{make.NODE}/cache/kube-proxy/services.v1.core"
    return {f"{folder}/{make.path_of(service)}": json.dumps(service)}


def _write_journal(path):
    """Three units of one host, a line every 10 ms. Returns how many lines it has."""
    senders = {"klog": "kubelet[812]", "logfmt": "containerd[640]", "json": "etcd[977]"}
    lines = 0
    with path.open("wb") as file:
        while file.tell() < _JOURNAL_BYTES:
            for style, sender in senders.items():
                millis = (pl.int_range(pl.len()) + lines) * 10 + 1_741_900_000_000
                clock = millis.cast(pl.Datetime("ms")).dt.strftime("%b %d %T")
                line = pl.format(f"{{}} edge-7 {sender}: {{}}", clock, "message")
                messages = log_lines(style, _LINES_AT_ONCE // 3, seed=lines).to_frame()
                messages.select(line).write_csv(file, include_header=False, quote_style="never")
                lines += len(messages)
    return lines
