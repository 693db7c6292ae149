"""All rules together: which finding is given as the cause of which."""

import pytest

from tests.queries.rules.admission.builders import CALL_FAILED, pods_refused, webhook
from tests.queries.rules.builders import CRASHING, MOUNTS, claim, deleted, lease, web_pod
from tests.queries.rules.conftest import commands_quote_the_clusters_text  # noqa: F401
from tests.queries.rules.container.builders import BACK_OFF, REFUSED
from tests.queries.rules.control_plane.builders import SCRAPE_ERROR, api_service
from tests.queries.rules.deletion.builders import terminating_namespace
from tests.queries.rules.dns.builders import policies
from tests.queries.rules.image.builders import DIGEST, cannot_pull
from tests.queries.rules.log.builders import repeated_errors
from tests.queries.rules.network.builders import NO_SUBNET_FILE, flannel, sandbox_fails
from tests.queries.rules.node.builders import certificate, evicted, under_disk_pressure
from tests.queries.rules.service.builders import targeting
from tests.queries.rules.workload.builders import rolled_out
from tests.support.objects import (
    IMAGE,
    ago,
    condition,
    endpoint_slice,
    event,
    exited,
    node,
    pod,
    pod_of,
    resource,
    service,
    status,
    unscheduled,
    waiting,
    workload,
)
from tests.support.rule_cases import chains

pytestmark = pytest.mark.long

SILENT = condition("Ready", "Unknown")


def test_from_a_missing_image_to_another_namespace(site):
    gate = workload("Deployment", "policy/gate", ready=0)
    stuck = pod_of(gate, status(waiting("ImagePullBackOff", "not found")), phase="Pending")
    site.add(gate, stuck, service("policy/gate"), webhook())
    pods_refused(site, CALL_FAILED)
    down = ("image/pull-failed", "workload/unavailable", "service/no-endpoints")
    assert chains(site.report().findings) == {
        (*down, "admission/webhook-down", "workload/pods-refused")
    }


def test_unwritten_endpoints_nest_under_the_missing_leader(site):
    held = {"renewTime": ago(30), "holderIdentity": "node-1"}
    leader = resource("Lease", "kube-system/kube-controller-manager", spec=held)
    site.add(targeting(8080), web_pod(), endpoint_slice("shop/web"), leader)
    expected = ("control-plane/no-leader", "service/endpoints-not-written")
    assert expected in chains(site.report().findings)


def test_sandboxes_nest_under_the_crashing_agent(site):
    flannel(site, "10.224.0.0/16", CRASHING)
    sandbox_fails(site, NO_SUBNET_FILE)
    expected = ("network/flannel-range-mismatch", "container/crash-loop", "network/agent-absent")
    assert expected in chains(site.report().findings)


def test_a_failed_lookup_nests_under_the_policy(site):
    policies(site, [])
    client = pod("shop/client", CRASHING)
    site.add(client)
    site.log(client, "error: lookup db on 10.96.0.10:53: i/o timeout", previous=True)
    assert ("dns/blocked-by-policy", "container/crash-loop") in chains(site.report().findings)


def test_a_liveness_probe_explains_the_crash_loop(site):
    web = pod("shop/web", status(BACK_OFF, exited(137), restarts=6))
    killing = "Container app failed liveness probe, will be restarted"
    site.add(web, event(web, "Unhealthy", f"Liveness {REFUSED}", container="app"))
    site.add(event(web, "Killing", killing, type="Normal", container="app"))
    assert chains(site.report().findings) == {("container/probe-failing", "container/crash-loop")}


def test_the_failed_pull_nests_beneath_the_digest(site):
    site.add(node(status={"images": [{"names": [IMAGE]}]}))
    cannot_pull(site, f"{IMAGE}@{DIGEST}")
    assert chains(site.report().findings) == {("image/digest-mismatch", "image/pull-failed")}


def test_the_errors_of_an_unready_pod_nest_beneath_it(site):
    site.add(node(), web := pod("shop/web", status(ready=False)))
    site.log(web, *repeated_errors("no database"))
    assert ("pod/not-ready", "log/repeating-errors") in chains(site.report().findings)


def test_an_expired_certificate_explains_the_kubelet_and_the_node(site):
    site.add(node(ready=SILENT))
    host = site.host()
    certificate(host, "/etc/kubernetes/kubelet.conf", -400, -35)
    host.journal(
        "kubelet",
        "part of the existing bootstrap client certificate in kubelet.conf is expired: 2025",
        '"command failed" err="failed to run Kubelet: unable to load bootstrap kubeconfig"',
    )
    expected = ("node/certificate-invalid", "node/kubelet-cannot-start", "node/not-ready")
    assert expected in chains(site.report().findings)


def test_a_skewed_clock_explains_a_rejected_certificate_on_its_node_only(site):
    site.add(node(), node("node-2"), lease(-10), pod("shop/web"))
    for name in ("node-1", "node-2"):
        site.host(name).journal("kubelet", "x509: certificate has expired or is not yet valid")
    assert {each.id: each.caused_by for each in site.report().findings} == {
        "node/clock-skew:Node/node-1": [],
        "control-plane/certificate-rejected:Certificates/node-1": ["node/clock-skew:Node/node-1"],
        "control-plane/certificate-rejected:Certificates/node-2": [],
    }


def test_pressure_explains_evictions_and_pending_pods(site):
    site.add(under_disk_pressure(), evicted(10), unscheduled("shop/db"))
    assert chains(site.report().findings) == {
        ("node/pressure", "node/evictions"),
        ("node/pressure", "scheduling/unschedulable"),
    }


def test_one_chain_from_a_scrape_to_a_namespace(site):
    deployment = workload("Deployment", "ops/metrics", ready=0)
    target = pod_of(deployment, status(ready=False))
    message = "unable to retrieve the complete list of server APIs: metrics.invalid/v1: stale"
    namespace = resource(
        "Namespace",
        "shop",
        metadata={"deletionTimestamp": ago(30)},
        status={"conditions": [condition("NamespaceDeletionDiscoveryFailure", True, "", message)]},
    )
    site.add(node(), deployment, target, service("ops/metrics"), namespace)
    site.add(api_service("MissingEndpoints"))
    site.log(target, SCRAPE_ERROR)
    assert (
        "control-plane/metrics-scrape-fails",
        "workload/unavailable",
        "service/no-endpoints",
        "control-plane/api-unavailable",
        "deletion/namespace-stuck",
    ) in chains(site.report().findings)


def test_a_lost_node_does_not_explain_an_older_fault(site):
    site.add(
        node(ready=condition("Ready", "Unknown", age=5)),
        pod("shop/web", status(ready=False), age=500),
    )
    assert {finding.rule for finding in site.report().findings} == {
        "node/not-ready",
        "pod/not-ready",
    }


def test_a_missing_class_explains_the_pending_pod(site):
    message = "0/1 nodes are available: pod has unbound immediate PersistentVolumeClaims."
    site.add(node(), claim(storageClassName="gone"), unscheduled("shop/db", message, MOUNTS))
    assert chains(site.report().findings) == {("volume/claim-unbound", "scheduling/unschedulable")}


def test_a_finalizer_explains_its_namespace(site):
    site.add(
        terminating_namespace(30),
        resource("ConfigMap", "shop/c", metadata=deleted(30, "a.invalid/b")),
    )
    expected = {("deletion/held-by-finalizer", "deletion/namespace-stuck")}
    assert chains(site.report().findings) == expected


def test_the_change_explains_a_crash(site):
    rolled_out(site, status(waiting("CrashLoopBackOff"), exited(1), restarts=3))
    assert chains(site.report().findings) == {("workload/rollout-stalled", "container/crash-loop")}


def test_a_missing_image_explains_the_stall(site):
    rolled_out(site, status(waiting("ImagePullBackOff", "not found")))
    assert chains(site.report().findings) == {("image/pull-failed", "workload/rollout-stalled")}
