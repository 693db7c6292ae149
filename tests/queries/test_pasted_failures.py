"""Failures that a pasted terminal shows only through a command's output or a few lines."""

import pytest

import kubecoroner

pytestmark = pytest.mark.long

PODS = """\
$ kubectl -n mill get pods --show-labels
NAME                     READY   STATUS    RESTARTS   AGE   LABELS
grain-6d5f7c8b9d-x7k2p   1/1     Running   0          3h    app=grain
oven-7b8c9d5f6d-q4w8z    1/1     Running   0          3h    app=oven,team=bakers
$ kubectl -n mill get svc
NAME    TYPE        CLUSTER-IP   EXTERNAL-IP   PORT(S)    AGE
grain   ClusterIP   10.96.7.7    <none>        9000/TCP   3h
"""
POLICY = """\
$ kubectl -n mill describe networkpolicy
Name:         to-grain
Namespace:    mill
Created on:   2025-03-01 10:00:00 +0000 UTC
Labels:       <none>
Annotations:  <none>
Spec:
  PodSelector:     app=grain
  Allowing ingress traffic:
    To Port: 9000/TCP
    From:
      PodSelector: team=baker
  Not affecting egress traffic
  Policy Types: Ingress
"""
EXEC = "$ kubectl exec -n mill deploy/oven -- "
TIMES_OUT = f"{EXEC}wget -T 3 -qO- grain:9000\nwget: download timed out\n"
NO_PLUGIN = """\
$ kubectl get nodes
NAME   STATUS     ROLES    AGE   VERSION
solo   NotReady   <none>   50m   v1.30.1
$ kubectl get pods -A
NAMESPACE     NAME                       READY   STATUS             RESTARTS   AGE
kube-system   cilium-x7k2p               0/1     ImagePullBackOff   0          50m
kube-system   coredns-7b8c9d5f6d-q4w8z   0/1     Pending            0          50m
"""


def opened(tmp_path, text):
    (tmp_path / "paste.txt").write_text(text)
    return kubecoroner.open(tmp_path / "paste.txt")


def roots(case):
    return [each for each in case.findings() if not each.caused_by and each.severity != "info"]


@pytest.mark.parametrize(
    ("typed", "calls"),
    [
        (TIMES_OUT, [("oven", "grain", 9000)]),
        (
            f"{EXEC}sh\n/ # nc -zv -w 2 10.96.7.7 9000\nnc: timed out\n",
            [("oven", "10.96.7.7", 9000)],
        ),
        (
            "root@oven-7b8c9d5f6d-q4w8z:/# curl -m 5 -H 'Host: a.b' https://gran/x\n"
            "curl: (6) Could not resolve host: gran\n",
            [("oven", "gran", 443)],
        ),
        (f"{TIMES_OUT}{EXEC}curl grain:9000\nfine\n", []),
        (f"{EXEC}curl grain:9000/errors\nlast error: connection refused\n", []),
        (f"{EXEC}nslookup grain\n** server can't find grain.svc: NXDOMAIN\nName: grain.mill\n", []),
    ],
)
def test_a_command_that_failed_is_a_call_of_its_pod(tmp_path, typed, calls):
    with opened(tmp_path, PODS + typed) as case:
        assert case.sql("SELECT pod.name[:4], host, port FROM _typed_calls").rows() == calls


def test_a_policy_explains_it(tmp_path):
    with opened(tmp_path, PODS + TIMES_OUT + POLICY) as case:
        [root] = roots(case)
    assert "pods with team=bakers; it has team=baker instead" in root.summary


def test_a_policy_that_admits_the_client_does_not(tmp_path):
    with opened(tmp_path, PODS + TIMES_OUT + POLICY.replace("=baker", "=bakers")) as case:
        assert roots(case) == []


def test_a_network_plugin_that_does_not_start_explains_its_node(tmp_path):
    with opened(tmp_path, NO_PLUGIN) as case:
        assert [each.rule for each in roots(case)] == ["image/pull-failed"]


@pytest.mark.parametrize(("times", "found"), [(3, 1), (1, 0)])
def test_the_last_lines_of_a_slow_etcd(tmp_path, times, found):
    line = '{"level":"warn","ts":"2025-03-01T10:0%d:00Z","msg":"slow fdatasync","took":"3.25s"}\n'
    text = "$ kubectl -n kube-system logs etcd-a\n" + "".join(line % n for n in range(times))
    with opened(tmp_path, text) as case:
        assert ["on etcd-a (up to 3.2 s" in f.summary for f in roots(case)] == [True] * found


def test_a_failed_command_without_a_cause_is_not_called_healthy(tmp_path):
    with opened(tmp_path, PODS + TIMES_OUT) as case:
        assert "Errors go on in ReplicaSet mill/oven" in case.report().verdict.summary
