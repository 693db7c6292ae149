"""SQL reaches nothing but the bundle, and a run leaves nothing behind."""

import os
import signal
import subprocess
import sys
import tempfile
import time

import pytest

import kubecoroner
from kubecoroner.analysis.database.open_bundle import OpenBundle
from kubecoroner.analysis.diagnosis.diagnosis import diagnose
from kubecoroner.analysis.diagnosis.rulebook import Rulebook, find_rules
from tests.support.command import COMMAND, SAMPLES
from tests.support.processes import let_it_work

SAMPLE = SAMPLES / "b-kube-dns.zip"
HEADER = "".join(f"-- {key}: x\n" for key in ("title", "why", "look-alikes", "fix"))
FINDING = "SELECT node_ref('n') AS subject, 's' AS summary"


def write_rule(folder, name, select=FINDING, given="SELECT 1"):
    text = f"{HEADER}-- severity: info\n-- needs: Pod\n-- given: {given}\n{select}"
    (folder / f"{name}.sql").write_text(text)


def test_a_query_reaches_no_file_and_no_extension(tmp_path):
    (secret := tmp_path / "secret.csv").write_text("a\n1\n")
    with kubecoroner.open(SAMPLE) as case:
        for query in (
            f"FROM '{secret}'",
            f"FROM glob('{tmp_path}/*')",
            f"COPY nodes TO '{tmp_path}/out.csv'",
            f"ATTACH '{tmp_path}/out.db'",
            f"EXPORT DATABASE '{tmp_path}/out'",
            f"INSTALL '{secret}'",
            "LOAD inet",
            "SET enable_external_access = true",
            "SET autoload_known_extensions = true",
        ):
            with pytest.raises(kubecoroner.KubecoronerError, match=r"no other file|locked"):
                case.sql(query)
    assert list(tmp_path.iterdir()) == [secret]


def test_no_rule_spoils_the_evidence_for_the_others(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with OpenBundle(SAMPLE) as bundle:
        [logs] = tmp_path.glob("*/logs.parquet")
        before = logs.read_bytes()
        copy = f"COPY (SELECT 1) TO '{logs}' (USE_TMP_FILE false)"
        in_cte = f"WITH spoilt AS ({copy}) {FINDING}"
        as_text = f"FROM json_execute_serialized_sql(json_serialize_sql($${in_cte}$$))"
        attempts = [
            copy,
            in_cte,
            as_text,
            f'FROM "QUERY"/**/($a${as_text[:9]}$a$ || $a${as_text[9:]}$a$)',
            f"SELECT 1); {copy}; SELECT (1",
            f"WITH spoilt AS (DELETE FROM captures) {FINDING}",
            f"{FINDING} FROM read_text('{__file__}')",
        ]
        for number, sql in enumerate(attempts):
            write_rule(tmp_path, f"bad-select-{number}", select=sql)
            write_rule(tmp_path, f"bad-given-{number}", given=sql)
        write_rule(tmp_path, "sound", f"{FINDING} FROM (SELECT 'query(' AS query FROM captures)")
        own = [rule for rule in find_rules([tmp_path]).rules if "/" not in rule.id]
        report = diagnose(bundle, Rulebook(own, []))
        assert logs.read_bytes() == before
    assert len(report.broken_rules) == 2 * len(attempts)
    assert [finding.rule for finding in report.findings] == ["sound"]


def test_analyze_needs_no_network_no_home_and_no_data_frames(tmp_path):
    offline = ["unshare", "--map-root-user", "--net"]
    if sys.platform != "linux" or subprocess.run([*offline, "true"]).returncode:
        pytest.skip("no network namespaces here")
    done = subprocess.run(
        [*offline, *COMMAND, "analyze", SAMPLE],
        env=os.environ | {"HOME": str(tmp_path), "PYTHONPROFILEIMPORTTIME": "1"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert "root cause" in done.stdout
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert imported & {"duckdb", "polars"} == {"duckdb"}  # pyarrow checks the Parquet footers
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
@pytest.mark.parametrize(
    ("ending", "command", "more"),
    [
        (signal.SIGTERM, "analyze", []),
        (signal.SIGINT, "analyze", [SAMPLES / "healthy.zip"]),
        (signal.SIGHUP, "sql", []),
        (signal.SIGINT, "sql", []),
    ],
)
@pytest.mark.long
def test_a_signal_ends_a_long_query_and_removes_the_private_copy(tmp_path, ending, command, more):
    endless = f"{FINDING}, sum(range)::VARCHAR AS fix FROM range(10_000_000_000_000)"
    write_rule(tmp_path, "endless", endless)
    rest = [endless] if command == "sql" else ["--rules", tmp_path]
    with subprocess.Popen(
        [*COMMAND, command, SAMPLE, *more, *rest],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(ending, signal.SIG_DFL),  # the tests may run under nohup
    ) as process:
        try:
            while not (copies := list(tmp_path.glob("*/coverage.parquet"))):
                assert process.poll() is None
                time.sleep(0.02)
            assert copies[0].parent.stat().st_mode & 0o777 == 0o700
            let_it_work(process, 2.5 if command == "analyze" else 0.5)
            process.send_signal(ending)
            assert process.communicate(timeout=60) == (None, b"")
        finally:
            process.kill()
    assert process.returncode == 128 + ending
    assert list(tmp_path.glob("kubecoroner-*")) == []
