import pytest
from msgspec.structs import replace

from kubecoroner.analysis.database import catalog
from kubecoroner.snapshot.bundle.schema import Coverage
from tests.support.objects import (
    container,
    endpoint_slice,
    event,
    exited,
    node,
    pod,
    pod_of,
    requires,
    resource,
    service,
    status,
    taint,
    workload,
)

CONTRACT = {
    "objects": "api_group, kind, namespace, name, json",
    "nodes": "name, architecture, ready",
    "pods": "namespace, name, node, phase, ready",
    "containers": "namespace, pod, name, image, restarts",
    "services": "namespace, name, type, ip_families",
    "endpoints": "namespace, service, address, ready, pod, node",
    "events": "namespace, kind, name, type, reason, message, count, last_seen",
    "logs": "time, node, namespace, pod, container, unit, previous, level, message",
    "yurthub_cache": "node, component, resource, namespace, name, json",
    "coverage": "source, target, status, detail, api_group, kind, namespace, node, name",
}


def test_every_view_works_on_a_bundle_with_nothing_in_it(site):
    site.visits.clear()
    with site.opened() as bundle:
        for view in catalog.definitions("views"):
            rows = bundle.query(f"SELECT {CONTRACT.get(view, '*')} FROM {view}").fetchall()
            assert [row for row in rows if any(row)] == []


def test_fields_of_the_wrong_type_cost_only_themselves(site):
    odd = {"containers": "none", "nodeName": "node-1", "tolerations": {"a": 1}}
    site.add(resource("Pod", "shop/odd", spec=odd, status={"conditions": 7}))
    assert site.rows("SELECT name, node, ready FROM pods") == [("odd", "node-1", None)]


def test_a_custom_kind_called_node_is_no_node(site):
    site.add(node(), resource("Node", "storage/disk", api_version="longhorn.io/v1"))
    assert site.rows("SELECT name FROM nodes") == [("node-1",)]


def test_containers_include_init_containers(site):
    spec = {"initContainers": [container("setup", image="tools:2")]}
    site.add(pod("shop/web", spec=spec, init=[status(exited(0), name="setup", restarts=2)]))
    assert site.rows("SELECT name, init, restarts, state FROM containers ORDER BY name") == [
        ("app", False, 0, "running"),
        ("setup", True, 2, "terminated"),
    ]


def test_endpoints_come_from_slices_or_else_from_endpoints(site):
    def legacy(path):
        addresses = {"addresses": [{"ip": "10.0.0.1"}], "notReadyAddresses": [{"ip": "10.0.0.2"}]}
        ports = [{"name": "a", "port": 1}, {"name": "b", "port": 2}]
        return resource("Endpoints", path, subsets=[addresses | {"ports": ports}])

    web = pod("shop/web-1", addresses=["10.244.0.5"])
    site.add(endpoint_slice("shop/web", web), endpoint_slice("shop/web", web, suffix="moved"))
    site.add(legacy("shop/web"), legacy("shop/old"))
    assert site.rows("SELECT service, address, ready, pod, node FROM endpoints ORDER BY ALL") == [
        ("old", "10.0.0.1", True, None, None),
        ("old", "10.0.0.2", False, None, None),
        ("web", "10.244.0.5", True, "web-1", "node-1"),
    ]
    ports = "SELECT service, count(*) FROM endpoint_ports GROUP BY ALL ORDER BY ALL"
    assert site.rows(ports) == [("old", 4), ("web", 1)]


def test_the_family_of_an_old_service(site):
    site.add(service("shop/a", ipFamilies=None, ipFamily="IPv6", clusterIP="None"))
    site.add(service("shop/b", ipFamilies=None))
    assert site.rows("SELECT ip_families FROM services ORDER BY name") == [(["IPv6"],), (["IPv4"],)]


def test_a_selector_needs_every_label_in_its_own_namespace(site):
    labels = {"app": "web", "tier": "front"}
    site.add(
        service("shop/web", selector=labels),
        service("shop/manual", selector=None),
        pod("shop/all", labels=labels | {"extra": "x"}),
        pod("shop/half", labels={"app": "web"}),
        pod("shop/done", labels=labels, phase="Succeeded"),
        pod("other/all", labels=labels),
    )
    assert site.rows("SELECT namespace, service, pod FROM service_pods") == [("shop", "web", "all")]


def test_the_owner_chain_and_the_workload(site):
    shop = resource("Shop", "main", api_version="example.invalid/v1")
    web = workload("Deployment", "shop/web", owner=shop)
    replicas = workload("ReplicaSet", "shop/web-5d4", owner=web)
    site.add(shop, web, replicas, pod_of(replicas))
    chain = "SELECT owner_kind, owner.namespace FROM owners WHERE kind = 'Pod' ORDER BY depth"
    assert site.rows(chain) == [("ReplicaSet", "shop"), ("Deployment", "shop"), ("Shop", "")]
    assert site.rows("SELECT named(workload) FROM pods") == [("Deployment shop/web",)]
    assert site.rows("SELECT kind FROM workloads") == [("Deployment",)]


def either(*affinities):
    key = "requiredDuringSchedulingIgnoredDuringExecution"
    terms = [each["nodeAffinity"][key]["nodeSelectorTerms"][0] for each in affinities]
    return {"nodeAffinity": {key: {"nodeSelectorTerms": terms}}}


@pytest.mark.parametrize(
    ("kind", "spec", "taints", "failed"),
    [
        ("Deployment", {}, [], []),
        ("Deployment", {"nodeSelector": {"disk": "ssd"}}, [], ["selector"]),
        ("Deployment", {"nodeSelector": {"kubernetes.io/arch": "arm64"}}, [], ["architecture"]),
        ("Deployment", {"nodeName": "node-2"}, [], ["selector"]),
        ("Deployment", {"affinity": requires(("disk", "NotIn", "ssd"))}, [], []),
        ("Deployment", {"affinity": requires(("cores", "Gt", "9"))}, [], ["affinity"]),
        ("Deployment", {"affinity": requires(("cores", "Lt", "10"))}, [], []),
        ("Deployment", {"affinity": requires(("cores", "DoesNotExist"))}, [], ["affinity"]),
        (
            "Deployment",
            {"affinity": either(requires(("disk", "Exists")), requires(("cores", "Exists")))},
            [],
            [],
        ),
        ("Deployment", {}, [taint("db")], ["taint"]),
        ("Deployment", {}, [taint("db", "PreferNoSchedule")], []),
        ("Deployment", {"tolerations": [{"operator": "Exists"}]}, [taint("db", value="x")], []),
        ("Deployment", {"tolerations": [{"key": "db"}]}, [taint("db", value="x")], ["taint"]),
        ("DaemonSet", {}, [taint("node.kubernetes.io/unschedulable")], []),
        ("DaemonSet", {}, [taint("node.kubernetes.io/not-ready")], ["taint"]),
    ],
)
def test_node_fit(site, kind, spec, taints, failed):
    site.add(node(labels={"cores": "8"}, spec={"taints": taints}), workload(kind, "a/b", spec=spec))
    assert site.rows("SELECT fits, failed_tests FROM node_fit") == [(not failed, failed)]


def test_an_event_in_a_series(site):
    series = {"count": 9, "lastObservedTime": "2025-03-14T19:59:00.5+08:00"}
    site.add(event(node(), "Rebooted", "", count=None, lastTimestamp=None, series=series))
    assert site.rows("SELECT namespace, kind, count, last_seen::VARCHAR FROM events") == [
        ("", "Node", 9, "2025-03-14 11:59:00.5+00")
    ]


def test_log_levels(site):
    levels = {
        "E0314 11:59:00.000000       1 proxier.go:12] info lost": "error",
        'time="2025-03-14" level=warning msg="an ERROR is near"': "warning",
        '{"ts":1,"level":"fatal","msg":"bye"}': "fatal",
        "[INFO] plugin/reload: Running": "info",
        "2025/03/14 11:59:00 [error] 7#7: open() failed": "error",
        "panic: runtime error": "fatal",
        "GET /errors 200": None,
    }
    site.log(pod("shop/web"), *levels)
    assert dict(site.rows("SELECT message, level FROM logs")) == levels


def test_views_take_the_newest_capture_of_each_scope(site):
    web = pod("shop/web")
    before = site.earlier(age=30)
    before.add(pod("shop/gone"), pod("shop/web", phase="Pending"), node())
    before.log(web, "old")
    site.add(web)
    site.log(web, "new")
    site.withhold("Node")
    assert site.rows("SELECT name, phase FROM pods") == [("web", "Running")]
    assert site.rows("SELECT name FROM nodes") == [("node-1",)]
    assert site.rows("SELECT message FROM logs") == [("new",)]


def test_a_cut_log_hides_only_the_lines_that_it_repeats(site):
    web = pod("shop/web")
    site.earlier(age=5).log(web, (20, "first"), (10, "second"))
    site.log(web, (10, "second"), (1, "third"))
    site.records[-1] = replace(site.records[-1], status="truncated")
    assert site.rows("SELECT message FROM logs ORDER BY time") == [
        ("first",),
        ("second",),
        ("third",),
    ]


def test_a_pod_finds_its_deployment_without_the_replica_set(site):
    labels = {"pod-template-hash": "5d4"}
    site.add(workload("Deployment", "shop/web"))
    site.add(pod_of(workload("ReplicaSet", "shop/web-5d4", pod_labels=labels)))
    assert site.rows("SELECT named(workload) FROM pods") == [("Deployment shop/web",)]


def test_an_address_on_which_no_port_resolved_is_not_ready(site):
    site.add(service("shop/web"), endpoint_slice("shop/web", pod("shop/web-1"), ports=None))
    assert site.rows("SELECT ready FROM endpoints") == [(False,)]


def test_an_excluded_namespace_is_not_collected(site):
    site.records.append(
        Coverage(source="objects", target="vault", namespace="vault", status="skipped")
    )
    asked = "SELECT collected('', 'Pod', 'shop'), collected('', 'Pod', 'vault')"
    assert site.rows(asked) == [(True, False)]


@pytest.mark.parametrize(
    ("written", "full"),
    [
        ("nginx", "docker.io/library/nginx:latest"),
        ("index.docker.io/istio/proxy:1.9", "docker.io/istio/proxy:1.9"),
        ("localhost/app", "localhost/app:latest"),
        ("10.0.0.1:5000/app", "10.0.0.1:5000/app:latest"),
        ("quay.invalid/a/b:1@sha256:abc", "quay.invalid/a/b@sha256:abc"),
    ],
)
def test_full_image_names(site, written, full):
    assert site.rows(f"SELECT full_image_name('{written}')") == [(full,)]


def test_words_are_quoted_for_the_shell(site):
    assert site.rows("SELECT quoted('web-1'), quoted('it''s; rm')") == [("web-1", r"'it'\''s; rm'")]


def test_the_macros_are_split_as_the_tokenizer_would():
    files = sorted((catalog.QUERIES / "macros").glob("*.sql"))
    parsed = [each for path in files for each in catalog.parse_definitions(path.read_text())]
    found = catalog.definitions("macros").values()
    assert [(each.name, each.sql) for each in found] == [(each.name, each.sql) for each in parsed]
