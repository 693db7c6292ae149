"""Short transcripts in which the cause must come before its symptoms."""

import pytest

import kubecoroner

pytestmark = pytest.mark.long

PODS = "$ kubectl get pods -n {}\nNAME          READY   STATUS             RESTARTS   AGE\n"
RUNS = "{:14}1/1     Running            0          9d\n"
CRASHES = "{:14}0/1     CrashLoopBackOff   40         9d\n"
TIMEOUT = (
    "[ERROR] plugin/errors: 2 {}.example. A: read udp 10.1.0.3:40000->192.0.2.9:53: i/o timeout\n"
)
LOOKUPS = "".join(map(TIMEOUT.format, ["one", "two", "six"]))


@pytest.fixture
def findings(tmp_path):
    def analyze(*parts):
        (tmp_path / "ticket.txt").write_text("".join(parts))
        with kubecoroner.open(tmp_path / "ticket.txt") as case:
            return [each for each in case.findings() if each.severity != "info"]

    return analyze


@pytest.mark.parametrize(
    ("namespace", "first"),
    [("kube-system", "dns/upstream-unreachable"), ("shop", "container/crash-loop")],
)
def test_a_named_cause_leads_a_silent_crash_only_in_its_namespace(findings, namespace, first):
    found = findings(
        PODS.format(namespace) + CRASHES.format("agent"),
        "$ kubectl logs -n kube-system coredns-a\n" + LOOKUPS,
    )
    assert (len(found), found[0].rule) == (2, first)


@pytest.mark.parametrize(("server", "replaced"), [("192.0.2.77", True), ("127.0.0.53", False)])
def test_an_upstream_that_the_node_no_longer_lists(findings, server, replaced):
    [found] = findings(
        "root@w1:~# kubectl get pods -n kube-system -o wide\n",
        "NAME        READY   STATUS    RESTARTS   AGE   IP         NODE\n",
        "coredns-a   1/1     Running   0          9d    10.1.0.3   w1\n",
        "root@w1:~# kubectl logs -n kube-system coredns-a\n" + LOOKUPS,
        "root@w1:~# kubectl get cm -n kube-system coredns -o yaml\n",
        "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: coredns\n  namespace: kube-system\n",
        "data:\n  Corefile: |\n    .:53 {\n      kubernetes cluster.local\n",
        "      forward . /etc/resolv.conf\n    }\n",
        f"root@w1:~# cat /etc/resolv.conf\nnameserver {server}\n",
    )
    assert (f"lists {server} instead" in found.summary) == replaced


def test_a_lost_lease_follows_from_a_slow_disk(findings):
    slow = '{{"level":"warn","ts":"2026-03-04T08:00:{}Z","msg":"slow fdatasync","took":"{}s"}}\n'
    cause, effect = findings(
        PODS.format("kube-system") + RUNS.format("etcd-a") + CRASHES.format("operator"),
        "$ kubectl logs -n kube-system operator --previous\n",
        'E0304 08:00:20.000000 1 main.go:9] "problem running manager" err="leader election lost"\n',
        "$ kubectl logs -n kube-system etcd-a\n",
        *(slow.format(*each) for each in [(10, 2.5), (25, 14.5), (40, 1.5)]),
    )
    assert "up to 14.5 seconds" in cause.summary
    assert effect.caused_by == [cause.id]
    assert "leader election lost" in effect.summary


@pytest.mark.parametrize(("times", "count"), [(3, 1), (1, 0)])
def test_a_known_error_up_to_the_end_of_a_short_log(findings, times, count):
    line = "2026-03-04 08:0{}:00 ERROR java.net.UnknownHostException: rates.example\n"
    found = findings(
        PODS.format("shop") + RUNS.format("web"),
        "$ kubectl logs -n shop web\n",
        *map(line.format, range(times)),
    )
    assert ["rates.example" in each.summary for each in found] == [True] * count


@pytest.mark.parametrize(("mounted", "wrong"), [("/var/lib/kubelet", True), ("/data/k0s", False)])
def test_a_csi_plugin_with_another_kubelet_directory(findings, mounted, wrong):
    path = "/data/k0s/plugins/kubernetes.io/csi/disk.example/ab/globalmount"
    [found] = findings(
        PODS.format("shop") + "db-0          0/1     ContainerCreating  0          20m\n",
        "$ kubectl get events -n shop\nLAST SEEN TYPE REASON OBJECT MESSAGE\n",
        '1m Warning FailedMount pod/db-0 MountVolume.MountDevice failed for volume "pv" : ',
        f"mkdir {path}: no such file or directory\n",
        "$ kubectl get ds -n csi disk -o yaml\n",
        "apiVersion: apps/v1\nkind: DaemonSet\nmetadata:\n  name: disk\n  namespace: csi\n",
        "spec:\n  template:\n    spec:\n      volumes:\n      - name: registry\n",
        f"        hostPath:\n          path: {mounted}/plugins_registry\n",
    )
    assert ("as the kubelet's directory" in found.summary) == wrong
