"""`--redact`, `--no-redact`, `redact`, and what `info` tells a reviewer."""

import io
import json
import os
import re
import tempfile
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from typer.testing import CliRunner

from kubecoroner.cli import app
from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.bundle.schema import Coverage, LogStream
from kubecoroner.snapshot.bundle.spool import Spool
from tests.snapshot.bundles import Contents
from tests.snapshot.redact.planted import (
    HELM_RELEASE,
    IN_OBJECTS,
    IN_TEXT,
    OF_A_FIXED_SHAPE,
    VALUE,
    encoded,
)
from tests.support.command import SAMPLES, kubecoroner
from tests.support.dumps import VARIABLE, Imported
from tests.support.objects import pod, resource

IN_A_SECRET = "Only-in-a-Secret-77"
TRACES = [VALUE, *(part for _, part in OF_A_FIXED_SHAPE)]


def run(*arguments):
    done = CliRunner().invoke(app, [str(each) for each in arguments], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done


def diagnosis(path):
    return [(each.id, each.severity, each.summary) for each in Imported(path).findings]


@pytest.fixture
def dump(tmp_path):
    """Every planted credential, in objects, logs and a yurthub cache."""
    texts = IN_TEXT + [text for text, _ in OF_A_FIXED_SHAPE]
    settings = resource("ConfigMap", "shop/settings", data={f"{n}": t for n, t in enumerate(texts)})
    items = [
        settings,
        pod("shop/web", spec={"containers": IN_OBJECTS}),
        resource("Secret", "shop/login", data={"pin": encoded(IN_A_SECRET)}),
        resource("Secret", "shop/release.v1", data={"release": encoded(HELM_RELEASE)}),
        resource("ConfigMap", "shop/release.v2", data={"release": HELM_RELEASE}),
    ]
    lines = [f"saw {IN_A_SECRET}", *"\n".join(texts).splitlines()]
    files = {
        "objects.json": json.dumps({"apiVersion": "v1", "kind": "List", "items": items}),
        "kubelet.log": "".join(f"2025-03-14T12:00:00Z {line}\n" for line in lines),
        "cache/kubelet/configmaps.v1.core/shop/settings": json.dumps(settings),
    }
    for name, text in files.items():
        (tmp_path / "dump" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "dump" / name).write_text(text)
    return tmp_path / "dump"


@pytest.fixture
def on_disk(monkeypatch, tmp_path):
    """What the nameless spools held, decoded, and every other temporary file after each write."""
    seen, temporary = [], tmp_path / "tmp"
    temporary.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    write = Spool.write

    def watched(spool, rows):
        write(spool, rows)
        seen.extend(str(path.read_bytes()) for path in temporary.rglob("*") if path.is_file())

    def read_back(spool, member=Spool.member.func):
        finished = member(spool)
        spool.file.seek(0)
        seen.append(str(pq.read_table(io.BytesIO(spool.file.read())).to_pylist()))
        return finished

    monkeypatch.setattr(Spool, "write", watched)
    monkeypatch.setattr(Spool.member, "func", read_back)
    return seen


def test_no_planted_credential_reaches_the_disk(dump, on_disk, tmp_path):
    run("import", dump, "-o", tmp_path / "out.zip", "--note", f"tried password={VALUE}")
    bundle = Contents.of(tmp_path / "out.zip")
    assert all(bundle.tables[name] for name in ("objects", "logs", "yurthub_cache"))
    assert "release.v2" in str(on_disk)
    for trace in [*TRACES, IN_A_SECRET, encoded(IN_A_SECRET)]:
        assert bundle.places_of(trace) == set()
        assert trace not in str(on_disk)
    assert list((tmp_path / "tmp").iterdir()) == []


def test_no_redact_is_loud_and_redact_repairs_it(dump, tmp_path):
    raw, repaired = tmp_path / "raw.zip", tmp_path / "repaired.zip"
    assert "NOT redacted" in run("import", dump, "-o", raw, "--no-redact").stderr
    assert "NOT REDACTED" in run("info", raw).stdout
    assert "NOT redacted" in run("merge", raw, "-o", tmp_path / "merged.zip").stderr
    before = Contents.of(raw)
    assert before.places_of(VALUE) == {"objects.json", "logs.message", "yurthub_cache.json"}
    assert before.places_of(IN_A_SECRET) == before.places_of(encoded(IN_A_SECRET)) == set()

    run("redact", raw, "-o", repaired)
    after = Contents.of(repaired)
    assert [trace for trace in TRACES if after.places_of(trace)] == []
    assert "NOT" not in run("info", repaired).stdout
    assert after.document("Secret", "login") == before.document("Secret", "login")
    assert after.tables["coverage"] == before.tables["coverage"]
    [earlier], [later] = before.manifest["captures"], after.manifest["captures"]
    assert all(
        each in later["redactions"] for each in earlier["redactions"] if each["place"] == "Secret"
    )
    assert (later["id"], later["ended"]) == (earlier["id"], earlier["ended"])


def test_redacting_twice_changes_nothing(dump, tmp_path):
    run("import", dump, "-o", tmp_path / "once.zip")
    run("redact", tmp_path / "once.zip", "-o", tmp_path / "twice.zip")
    once, twice = (Contents.of(tmp_path / name) for name in ("once.zip", "twice.zip"))
    assert twice.tables == once.tables
    assert twice.manifest["captures"] == once.manifest["captures"]


def test_info_names_the_places_and_no_value(dump, tmp_path):
    out = tmp_path / "out.zip"
    run("import", dump, "-o", out, "--redact", "shop")
    few, every = (" ".join(run("info", out, *flag).stdout.split()) for flag in ([], ["--all"]))
    for place in (r"Pod \S+/web: \d", "log unit/kubelet", r"yurthub cache \S+/settings"):
        assert re.search(place, few)
    assert "your pattern 1:" in few
    assert re.search(r"Secret \S+/login", every)
    assert "shop" not in every
    assert VALUE not in every


def test_a_name_goes_everywhere_and_joins_still_work(tmp_path):
    sample, out = SAMPLES / "c-yurthub.zip", tmp_path / "out.zip"
    before = Contents.of(sample)
    node = before.rows("yurthub_cache")[0]["node"]
    (tmp_path / "names").write_text(f"# the site\n\n{node}\n")
    done = run(
        *("redact", sample, "-o", out, "--redact-file", tmp_path / "names"),
        *("--redact", "kube-(?P<value>system)", "--redact", "not-in-this-bundle"),
    )
    assert "Nothing matched your pattern 2." in done.stderr
    after = Contents.of(out)
    assert {"manifest.captures", "logs.node", "coverage.node"} <= before.places_of(node)
    for word in (node, "kube-system", "not-in-this-bundle"):
        assert after.places_of(word) == set()
    joined = """
        SELECT count(*), count(DISTINCT pods.name)
        FROM logs
        JOIN pods ON (pods.namespace, pods.name) = (logs.namespace, logs.pod)
        JOIN nodes ON nodes.name = pods.node
    """
    assert Imported(out).sql(joined) == Imported(sample).sql(joined) != [(0, 0)]


def test_collect_node_takes_patterns(tmp_path):
    (tmp_path / "disk/etc").mkdir(parents=True)
    (tmp_path / "disk/etc/resolv.conf").write_text("search acme.invalid\n")
    run(
        *("collect-node", "--root", tmp_path / "disk", "--node-name", "acme-1"),
        *("--note", "at Acme", "--redact", "(?i)acme", "-o", tmp_path / "out.zip"),
    )
    bundle = Contents.of(tmp_path / "out.zip")
    assert bundle.places_of("acme") == bundle.places_of("Acme") == set()
    assert {"files.content", "files.node", "manifest.note"} <= bundle.places_of("[redacted:")


@pytest.mark.parametrize(
    "command", [["collect"], ["collect-node"], ["import", "x"], ["redact", "x"]]
)
@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--redact", "a", "--redact", "(b"], "number 2 is not a regular expression: missing"),
        (["--redact", "a*"], "matches the empty string"),
        (["--redact", r"\b"], "matches the empty string"),
        (["--redact-file", "absent"], "Cannot read absent"),
    ],
)
def test_a_bad_pattern_is_refused_before_any_work(tmp_path, command, options, message):
    with pytest.raises(KubecoronerError, match=message):
        run(*command, "-o", tmp_path / "out.zip", *options)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.zip")), ids=lambda path: path.stem)
def test_a_samples_findings_stay(sample, tmp_path):
    run("redact", sample, "-o", tmp_path / "out.zip")
    # Equal tables give equal findings, and are far quicker to compare.
    if Contents.of(tmp_path / "out.zip").tables != Contents.of(sample).tables:
        assert diagnosis(tmp_path / "out.zip") == diagnosis(sample)


@pytest.mark.parametrize(
    "name",
    ["troubleshoot-k3d.tar.gz", pytest.param("rancher-harvester.zip", marks=pytest.mark.slow)],
)
def test_a_real_dumps_findings_are_the_same_without_redaction(real_dump, name, tmp_path):
    redacted = real_dump(name)
    run("import", Path(os.environ[VARIABLE], name), "-o", tmp_path / "raw.zip", "--no-redact")
    assert diagnosis(tmp_path / "raw.zip") == diagnosis(redacted.path)


def test_the_summary_does_not_miss_a_log_that_a_node_gave(site, tmp_path):
    for name in ("web", "db"):
        failed = {"target": f"shop/{name}/app", "node": "node-1", "detail": "refused"}
        site.records.append(Coverage(source="logs", status="failed", **failed))
    site.host().write_log(LogStream("shop/web/app", node="node-1"), ["served"], age=1)
    said = kubecoroner("redact", site.write(), "-o", tmp_path / "new.zip").stderr
    assert ("shop/db/app" in said, "shop/web/app" in said) == (True, False)
