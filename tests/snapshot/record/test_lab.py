"""`record` beside a real cluster, in which things go wrong."""

import signal
import time
from datetime import UTC, datetime, timedelta

import pytest

import kubecoroner
from kubecoroner.snapshot.record.segments import read_segments
from tests.lab.manifests import resource
from tests.lab.recording import Recorder
from tests.lab.scenarios import f_night
from tests.support.command import COMMAND, ROOT

pytestmark = pytest.mark.lab("f-night")

SECOND = timedelta(seconds=1)


@pytest.fixture
def as_alice(lab):
    """With only the documented role."""
    binding = ("clusterrolebinding", "record", "--clusterrole=kubecoroner-record", "--user=alice")
    lab.kubectl("apply", "-f", ROOT / "rbac/record.yaml")
    lab.run("kubectl", "create", *binding, check=False)
    return f"--kubeconfig={lab.kubeconfig_for('alice')}"


def spooled_text(spool):
    files = (path for path in spool.glob("*/[0-9]*"))
    return "".join(str(rows.rows()) for path in files for rows in read_segments([path]))


def test_three_faults_that_are_over_are_named_with_their_times(lab, as_alice):
    with Recorder(lab, "-o", "night.zip", as_alice, "--with-node") as recorder:
        times = f_night.while_recording(lab)
        recorder.expect("Not recording")
        recorder.expect("Recording ")
        spooled = spooled_text(lab.folder / "night.zip.recording")
        recorder.finish()
    assert "login with [redacted:" in spooled
    assert f_night.PASSWORD not in spooled
    assert not (lab.folder / "night.zip.recording").exists()

    with kubecoroner.open(lab.folder / "night.zip") as case:
        report = case.report()
        assert case.sql("FROM events WHERE reason = 'Failed'").height
        assert case.sql("FROM coverage WHERE source = 'recording' AND status = 'failed'").height
        assert case.sql("FROM object_changes WHERE kind = 'Lease'").height < 20  # no heartbeats
    assert not [each for each in report.findings if each.subject.namespace == "shop"]
    in_shop = [each for each in report.incidents if each.affected[0].namespace == "shop"]
    causes = {
        "web": ("image/pull-failed", "registry.invalid/web:2.0"),
        "till": ("files/not-found", "ledger.cfg"),
        "prices": ("service/selector-matches-nothing", '"price"'),
    }
    assert [each.affected[0].name for each in in_shop] == list(causes)
    for incident, (name, (rule, changed)) in zip(in_shop, causes.items(), strict=True):
        caused, well_again = times[name]
        assert caused - SECOND <= incident.began < incident.ended <= well_again + SECOND
        assert incident.ended - incident.began >= 10 * SECOND
        assert incident.findings[0].rule == rule
        assert changed in incident.change.detail

    # The first fault made it capture the node again. The second came too soon after.
    with kubecoroner.open(lab.folder / "night.zip", at=in_shop[1].worst_moment) as case:
        assert case.report().incidents == []
        assert case.sql("FROM captures WHERE source = 'node'").height == 2


def test_the_next_run_recovers_what_a_killed_one_spooled(lab):
    options = ("-o", "killed.zip", "--no-logs", "-n", "shop")
    with Recorder(lab, *options) as first:
        second = lab.run(*COMMAND, "record", *options, check=False)
        lab.apply(resource("ConfigMap", "shop/brief"))
        time.sleep(2)
        then = datetime.now(UTC)
        time.sleep(3)  # a recording reaches as far as the API server's last answer
        first.signal(signal.SIGUSR1)
        first.expect("SHA-256")
    assert "Another `record` is writing" in second.stderr
    lab.kubectl("delete", "configmap", "brief", "-nshop")
    with Recorder(lab, *options) as next_run:
        next_run.finish()

    [dated] = lab.folder.glob("killed-*Z.zip")
    lab.run(*COMMAND, "merge", dated, "killed.zip", "-o", "both.zip")
    brief = "FROM objects WHERE name = 'brief'"
    for path in (dated, lab.folder / "killed.zip", lab.folder / "both.zip"):
        with kubecoroner.open(path, at=then) as case:
            assert case.sql(brief).height == 1
    with kubecoroner.open(lab.folder / "both.zip") as case:
        assert case.sql(brief).height == 0
        assert case.sql("FROM object_changes WHERE name = 'brief'").height == 1
        assert case.sql("FROM coverage WHERE detail = '`record` was not running'").height == 1


def test_a_user_who_may_not_watch_is_told(lab):
    as_bob = f"--kubeconfig={lab.kubeconfig_for('bob')}"
    done = lab.run(*COMMAND, "record", "-o", "none.zip", as_bob, check=False)
    assert (done.returncode, list(lab.folder.glob("none.*"))) == (2, [])
    assert "needs the verbs list and watch" in done.stderr


@pytest.mark.slow
def test_a_route_that_drops_every_packet_is_a_blind_period(lab):
    drop = ("OUTPUT", "-p", "tcp", "--dport", "6443", "-j", "DROP")
    with Recorder(lab, "-o", "cut.zip", "--no-logs") as recorder:
        lab.run("iptables", "-I", *drop)
        cut = datetime.now(UTC)
        try:
            recorder.expect("Not recording")
        finally:
            lab.run("iptables", "-D", *drop)
        recorder.expect("Recording ")
        recorder.finish()
    with pytest.raises(kubecoroner.KubecoronerError, match="does not cover"):
        kubecoroner.open(lab.folder / "cut.zip", at=cut + 2 * SECOND)
