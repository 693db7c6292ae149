"""Reports on pasted text: they quote its lines, and say what to ask for next."""

import os
from pathlib import Path

import pytest

import kubecoroner
from tests.support.dumps import VARIABLE
from tests.support.rule_cases import chains, text_of

pytestmark = pytest.mark.long

TABLES = """\
$ kubectl get pods -n shop
NAME     READY   STATUS             RESTARTS     AGE
cart-0   0/1     CrashLoopBackOff   7 (2m ago)   20m
web-0    0/1     ImagePullBackOff   0            20m
db-0     0/1     Pending            0            20m
big-0    0/1     OOMKilled          5 (9s ago)   20m
ok-0     1/1     Running            0            20m
$ kubectl get nodes
NAME    STATUS     ROLES    AGE   VERSION
oak-2   NotReady   <none>   9d    v1.30.1
$ kubectl -n shop describe pod web-0 | tail -4
Events:
  Type     Reason  Age   From     Message
  ----     ------  ----  ----     -------
  Warning  Failed  1m    kubelet  Failed to pull image "web:9": dial tcp: i/o timeout
$ kubectl -n shop describe pod cart-0
Name:         cart-0
Namespace:    shop
Node:         oak-1/192.0.2.11
Status:       Running
Containers:
  app:
    Image:          cart:1
    State:          Waiting
      Reason:       CrashLoopBackOff
    Ready:          False
    Restart Count:  7
Events:             <none>

The controller manager says:
E0310 11:59:00.000000 1 a.go:7] there are no remaining CIDRs left to allocate
"""
CRASH = (
    'Mar 10 11:59:0{n} oak-1 kubelet[9]: E0310 11:59:0{n}.000000 9 a.go:1] "Error syncing pod" '
    'err="failed to \\"StartContainer\\" for \\"app\\" with CrashLoopBackOff" pod="shop/web-{n}"\n'
)


def report_on(path):
    with kubecoroner.open(path) as case:
        report = case.report()
    assert report.broken_rules == []
    return report


def report_on_text(text, tmp_path):
    (path := tmp_path / "ticket.txt").write_text(text)
    return report_on(path)


def roots(report):
    return [each for each in report.findings if not each.caused_by and each.severity != "info"]


def test_findings_quote_the_pasted_line_and_ask_for_what_is_missing(tmp_path):
    found = {each.subject.name: text_of(each) for each in roots(report_on_text(TABLES, tmp_path))}
    expected = {
        "cart-0": ["ticket.txt, line 25: Reason:  CrashLoopBackOff", "logs --previous -c app"],
        "docker.io/library/web:9": ["(ticket.txt, line 15): Failed to pull", "is unreachable"],
        "db-0": ["ticket.txt, line 5: db-0  0/1  Pending", "-n shop describe pod/db-0"],
        "big-0": ["ticket.txt, line 6: big-0", "-n shop describe pod/big-0"],
        "oak-2": ["ticket.txt, line 10: oak-2  NotReady", "describe node/oak-2", "-u kubelet"],
        "cni/no-pod-cidr": ["no block left", "$ kubectl describe nodes"],
    }
    assert found.keys() == expected.keys()
    for name, phrases in expected.items():
        assert [phrase for phrase in phrases if phrase not in found[name]] == [], found[name]
    assert "no limit" not in found["big-0"]


def test_a_kubelets_log_names_each_failing_pod(tmp_path):
    [finding] = report_on_text(CRASH.format(n=0) + CRASH.format(n=1), tmp_path).findings
    assert "Pod shop/web-0 and Pod shop/web-1: a container is in a crash loop" in finding.summary
    assert "$ kubectl -n shop logs --previous pod/web-0" in finding.fix


def test_an_error_that_no_signature_knows_leads_the_report(tmp_path):
    line = (
        "Mar 10 11:59:00 oak-1 agent[9]: F0310 11:59:00.000000 9 a.go:1] the widget is upside down"
    )
    text = f"It cannot start.\nWe use Kubernetes 1.30.\n\n{line}\n"
    [finding] = roots(report_on_text(text, tmp_path))
    assert finding.summary == "The log of agent on oak-1 shows an error: the widget is upside down"
    assert "$ systemctl status -l agent" in finding.fix


def test_prose_is_no_error(tmp_path):
    report = report_on_text("kubectl failed to do it, and pods cannot start.\n", tmp_path)
    assert report.findings == []
    assert "Ask for the output of `kubectl get nodes" in report.verdict.summary


def outside(path):
    if not (dumps := os.environ.get(VARIABLE)) or not (Path(dumps).parent / path).exists():
        pytest.skip(f"there is no {path} beside the folder that {VARIABLE} names")
    return report_on(Path(dumps).parent / path)


@pytest.mark.parametrize(
    ("name", "said", "never"),
    [
        (
            "a-dual-stack",
            [
                ("dao-2048-ipv6", "no address of its IP family", "hostNetwork"),
                ("no block left", "describe nodes"),
                ("Pod default/dao-2048-dao-2048-manual", "crash loop", "--previous"),
            ],
            "selector",
        ),
        (
            "b-kube-dns",
            [("FailedCreate", "describe replicaset"), ("conntrack program",)],
            "iptables",
        ),
        ("c-yurthub", [], "stale"),
        ("d-flannel-arm64", [], "slow"),
        (
            "e-kind-images",
            [("init container", "unreachable", "kind load docker-image"), ("TokenRequest",)],
            "rate limit",
        ),
    ],
)
def test_the_five_incidents(name, said, never):
    report = outside(f"incidents/{name}.txt")
    texts = [text_of(finding) for finding in roots(report)]
    assert len(texts) == len(said), texts
    for phrases in said:
        assert any(all(phrase in text for phrase in phrases) for text in texts), (phrases, texts)
    assert not any(never in finding.summary for finding in report.findings)
    assert said or "Ask for the output of" in report.verdict.summary
    if name == "b-kube-dns":
        assert chains(report.findings) == {
            ("workload/pods-refused", "service/no-endpoints", "proxy/rejects-service"),
            ("proxy/conntrack-missing",),
        }


@pytest.mark.parametrize(
    ("name", "error", "command"),
    [
        ("edgecore-meets-kube-proxy", "while kube-proxy runs", "edit daemonset/kube-proxy"),
        ("etcd-damaged-by-power-cut", "database file is damaged", "snapshot restore"),
        ("flannel-lease-clock", "lease", "timedatectl"),
        ("forward-policy-drop", "FORWARD is DROP", "iptables -P FORWARD ACCEPT"),
        ("provisioner-lacks-rbac", "may not get endpoints", "auth can-i"),
        ("rke2-cni-images-not-loaded", "mirrored-calico-operator", "crictl images"),
        ("yurthub-old-credentials", "CSINode", "-u kubelet"),
    ],
)
def test_public_reports_lead_with_their_error(name, error, command):
    first = roots(outside(f"cases/reports/{name}/ticket.txt"))[0]
    assert error in first.summary
    assert command in first.fix


@pytest.mark.parametrize(("age", "blamed"), [("9m", False), ("1m", True)])
def test_a_pod_that_was_placed_later_shows_that_the_scheduler_works(tmp_path, age, blamed):
    (paste := tmp_path / "ticket.txt").write_text(f"""\
$ kubectl get pods -A
NAMESPACE     NAME                   READY   STATUS    RESTARTS   AGE
kube-system   kube-apiserver-oak-1   1/1     Running   0          31m
shop          web-6d9f7c5b8-h2x7q    0/1     Pending   0          {age}
shop          cart-6d9f7c5b8-k8d2m   1/1     Running   0          8m
""")
    with kubecoroner.open(paste) as case:
        rules = {finding.rule for finding in case.findings()}
    assert ("control-plane/component-absent" in rules) == blamed


def test_crictl_ps_names_the_container_of_a_log(tmp_path):
    (paste := tmp_path / "ticket.txt").write_text("""\
root@oak-1:~# crictl ps -a
CONTAINER       IMAGE           CREATED         STATE    NAME   ATTEMPT   POD ID          POD
0123456789abc   aaaaaaaaaaaaa   2 minutes ago   Exited   etcd   9         bbbbbbbbbbbbb   etcd-oak-1
root@oak-1:~# crictl logs --tail 1 0123456789abc
panic: freepages: failed to get all reachable pages
""")
    assert kubecoroner.open(paste).sql(
        "SELECT node, unit FROM logs WHERE message LIKE 'panic%'"
    ).rows() == [("oak-1", "etcd")]
