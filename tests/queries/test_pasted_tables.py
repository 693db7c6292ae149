"""Objects that only a table shows, joined to the rest of a transcript."""

import pytest

from tests.snapshot.importers.printed.test_diagnoses import imported

pytestmark = pytest.mark.long

REPLICAS = """\
$ kubectl get pods -n shop
NAME                   READY   STATUS             RESTARTS   AGE
api-5d8f7c9b44-b2x7q   0/1     {0:19}{1}          9m
api-{2}-w9d4p   0/1     {0:19}{1}          9m
"""
PULL = """\
$ kubectl get events -n shop
LAST SEEN TYPE REASON OBJECT MESSAGE
1m Warning Failed pod/api-5d8f7c9b44-b2x7q Failed to pull image "api:9": manifest unknown
"""
LOG = """\
$ kubectl logs -n shop api-5d8f7c9b44-b2x7q
Defaulted container "api" out of: api, setup (init)
FATAL: the ledger is locked
"""
INGRESS = """\
$ kubectl get svc -n shop
NAME   TYPE       CLUSTER-IP   EXTERNAL-IP   PORT(S)          AGE
api    NodePort   10.96.0.7    <none>        8000:31000/TCP   4d
$ kubectl get ingress front -n shop -o yaml
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: front
  namespace: shop
spec:
  defaultBackend:
    service:
      name: api
      port:
        {}
"""
STATIC_POD = """\
root@cp1:~# crictl ps -a
CONTAINER       IMAGE           CREATED         STATE    NAME             ATTEMPT   POD ID
0a1b2c3d4e5f6   1111111111111   2 minutes ago   Exited   kube-scheduler   4         2222222222222
root@cp1:~# crictl logs 0a1b2c3d4e5f6
F0304 08:00:01.000000       1 server.go:1] cannot go on
"""


def roots(tmp_path, text):
    findings = imported(tmp_path, text).findings
    return [each for each in findings if not each.caused_by and each.severity != "info"]


def test_replicas_wait_for_one_image(tmp_path):
    [root] = roots(tmp_path, REPLICAS.format("ImagePullBackOff", 0, "5d8f7c9b44") + PULL)
    assert "api:9" in root.summary
    assert sum(ref.kind == "Pod" for ref in root.affected) == 2


def test_another_revision_may_wait_for_another_image(tmp_path):
    assert len(roots(tmp_path, REPLICAS.format("ImagePullBackOff", 0, "7c6b5d4f88") + PULL)) == 2


def test_a_log_that_names_its_container(tmp_path):
    [root] = roots(tmp_path, REPLICAS.format("CrashLoopBackOff", 5, "5d8f7c9b44") + LOG)
    assert "the ledger is locked" in root.summary


def test_a_known_fault_needs_no_exit_code(tmp_path):
    error = "failed to get default interface: Unable to find default route"
    log = LOG.replace("the ledger is locked", error)
    [root] = roots(tmp_path, REPLICAS.format("CrashLoopBackOff", 5, "5d8f7c9b44") + log)
    assert "--iface" in root.fix


def test_an_ingress_names_the_node_port(tmp_path):
    [root] = roots(tmp_path, INGRESS.format("number: 31000"))
    assert "31000 is the nodePort of its port 8000" in root.summary


@pytest.mark.parametrize("port", ["number: 8000", "name: http"])
def test_a_port_that_the_service_may_have(tmp_path, port):
    assert roots(tmp_path, INGRESS.format(port)) == []


def test_a_static_pod_is_no_unit(tmp_path):
    fixes = " ".join(each.fix for each in roots(tmp_path, STATIC_POD))
    assert "/etc/kubernetes/manifests" in fixes
    assert "systemctl" not in fixes
