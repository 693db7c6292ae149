"""A part of the cluster that is down is a recorded gap, and the rest is still collected."""

import pytest

from tests.lab import VERSIONS, Lab
from tests.lab.manifests import resource
from tests.snapshot.cluster import specimens
from tests.snapshot.cluster.command import collect

METRICS = "/apis/metrics.k8s.io/v1beta1"


# Two faults in one test, since each destructive test costs a lab.
@pytest.mark.lab(specimens, destructive=True)
@pytest.mark.parametrize("lab", VERSIONS, indirect=True)
def test_a_dead_aggregated_api_and_a_stopped_kubelet(lab: Lab) -> None:
    _register_metrics_without_a_server(lab)
    lab.stop("kubelet")

    run = collect(lab)
    api_line, kubelet_line = run.gap_lines
    assert run.bundle.gaps(source="objects") == {}
    assert len(run.bundle.rows("objects", kind="Pod")) == len(lab.pods())

    assert run.bundle.gaps(source="discovery") == {METRICS: "failed"}
    assert run.bundle.row("coverage", target=METRICS)["api_group"] == "metrics.k8s.io"
    assert api_line.startswith(f"failed: {METRICS}: ")
    assert "unavailable" in api_line.lower()

    logs = run.bundle.rows("coverage", source="logs")
    assert {(row["status"], row["node"]) for row in logs} == {("failed", lab.node)}
    assert kubelet_line.startswith(f"failed: {len(logs)} logs (")
    assert f"on {lab.node}: the kubelet is unreachable" in kubelet_line


def _register_metrics_without_a_server(lab: Lab) -> None:
    spec = {
        "group": "metrics.k8s.io",
        "version": "v1beta1",
        "service": {"namespace": "kube-system", "name": "metrics-server"},
        "groupPriorityMinimum": 100,
        "versionPriority": 100,
    }
    name = "v1beta1.metrics.k8s.io"
    lab.apply(resource("APIService", name, apiVersion="apiregistration.k8s.io/v1", spec=spec))
    lab.wait("the API to be listed", lambda: "metrics.k8s.io" in lab.kubectl("get", "--raw=/apis"))
