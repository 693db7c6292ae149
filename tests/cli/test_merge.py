import json

import pytest

from kubecoroner.snapshot.bundle.manifest import Cluster
from tests.support.command import kubecoroner
from tests.support.objects import node
from tests.support.site import Site


@pytest.fixture
def parts(tmp_path):
    def write(api_identity, node_identity):
        cluster, edge = Site(tmp_path / "cluster.zip"), Site(tmp_path / "edge.zip")
        cluster.add(node())
        cluster.capture.cluster = api_identity
        edge.without_api()
        edge.host(age=90, machine="aarch64").capture.cluster = node_identity
        return cluster.write(), edge.write(), "-o", tmp_path / "merged.zip"

    return write


def rows(bundle, query):
    return json.loads(kubecoroner("sql", bundle, query, "--format=json").stdout)


def test_each_part_keeps_its_time_and_is_taken_once(parts):
    arguments = parts(Cluster(uid="u", ca_sha256="a"), Cluster(ca_sha256="a"))
    assert "Warning" not in kubecoroner("merge", arguments[0], *arguments).stderr
    assert rows(arguments[-1], "SELECT source, time FROM captures") == [
        {"source": "node", "time": "2025-03-14T10:30:00Z"},
        {"source": "api", "time": "2025-03-14T12:00:00Z"},
    ]
    joined = "SELECT hosts.architecture FROM nodes JOIN hosts ON node = name"
    assert rows(arguments[-1], joined) == [{"architecture": "arm64"}]


@pytest.mark.parametrize(
    ("other", "sign"), [(Cluster(uid="v"), "kube-system"), (Cluster(ca_sha256="b"), "authorities")]
)
def test_parts_of_different_clusters_are_refused(parts, other, sign):
    arguments = parts(Cluster(uid="u", ca_sha256="a"), other)
    assert sign in kubecoroner("merge", *arguments, expect=2).stderr
    assert not arguments[-1].exists()


def test_an_unknown_cluster_gets_a_warning(parts):
    warning = kubecoroner("merge", *parts(Cluster(uid="u"), Cluster())).stderr
    assert "Cannot tell whether" in warning
    assert "edge.zip" in warning


def test_the_kubernetes_service_tells_clusters_apart(parts):
    arguments = parts(Cluster(uid="u", service_uid="s"), Cluster(service_uid="t"))
    assert "default/kubernetes" in kubecoroner("merge", *arguments, expect=2).stderr


@pytest.mark.parametrize(
    "edge", [Cluster(service_uid="s"), Cluster(ca_sha256="a", service_uid="recreated")]
)
def test_the_kubernetes_service_decides_only_where_nothing_else_can(parts, edge):
    arguments = parts(Cluster(uid="u", ca_sha256="a", service_uid="s"), edge)
    assert "Warning" not in kubecoroner("merge", *arguments).stderr
