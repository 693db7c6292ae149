"""What a manifest, kubectl's text, a redaction or an undated log does not show stays unknown."""

import json

import pytest

import kubecoroner
from kubecoroner.analysis.database.signatures.matching import built_in_matcher
from tests.queries.rules.admission.builders import CALL_FAILED, pods_refused
from tests.support.nodes import iptables_save
from tests.support.objects import (
    container,
    endpoint_slice,
    merged,
    node,
    pod,
    pod_of,
    service,
    workload,
)

pytestmark = pytest.mark.long

REFUSED = "dial tcp 10.0.0.1:80: connect: connection refused"
CHATTER = [f"served request {number}" for number in range(60)]


def manifest(item):
    given_by_server = dict.fromkeys(["uid", "resourceVersion", "creationTimestamp"])
    return merged(item, {"status": None, "metadata": given_by_server})


def printed(kind, name, **fields):
    metadata = {"name": name, "annotations": {"kubecoroner/partial": "table"}}
    metadata |= {} if kind == "Node" else {"namespace": "shop"}
    return {"apiVersion": "v1", "kind": kind, "metadata": metadata, **fields}


def alarms(report):
    return [(each.rule, each.severity) for each in report.findings if each.severity != "info"]


def undated_log(site, writer, *lines):
    site.add(writer)
    site.log(writer, *lines)
    chunk = site.records[-2]
    site.records[-2] = type(chunk)(chunk.stream, 1, "\n".join([*lines, ""]).encode())


def test_a_manifest_has_no_counts_and_is_not_down(site):
    site.add(manifest(workload("Deployment", "shop/web", 2)), manifest(service("shop/web")))
    site.add(manifest(pod("shop/tool")))
    assert site.rows("SELECT desired, ready, updated FROM workloads") == [(2, None, None)]
    assert site.rows("SELECT ready, restarts FROM pods") == [(None, None)]
    assert site.report().findings == []


def test_manifests_that_disagree_are_a_warning(site):
    ports = {"containers": [container(ports=[{"name": "http", "containerPort": 80}])]}
    items = [
        workload("Deployment", "shop/web", pod_labels={"app": "wbe"}),
        service("shop/web"),
        workload("Deployment", "shop/api", spec=ports),
        service("shop/api", ports=[{"port": 80, "targetPort": "web"}]),
    ]
    site.add(*map(manifest, items))
    assert sorted(alarms(site.report())) == [
        ("service/selector-matches-nothing", "warning"),
        ("service/unknown-port-name", "warning"),
    ]


def test_what_kubectl_did_not_print_is_null(site):
    ready = {"phase": "Running", "containerStatuses": [{"name": "app", "ready": True}]}
    site.add(printed("Pod", "web-1", status=ready), printed("Node", "node-1"), service("shop/web"))
    assert site.rows("""
        SELECT pod.partial, pod.labels, pod.ready, pod.host_network, container.name,
            node.ready, node.taints, node.pod_cidrs
        FROM _pods AS pod, _containers AS container, _nodes AS node
    """) == [(["table"], None, True, None, "app", None, None, None)]
    assert site.report().findings == []


def test_a_node_without_an_architecture_is_not_excluded(site):
    selector = {"nodeSelector": {"kubernetes.io/arch": "arm64"}}
    site.add(node(architecture=None), workload("DaemonSet", "shop/agent", 0, spec=selector))
    assert alarms(site.report()) == []


def test_a_list_that_its_controller_contradicts_is_not_complete(tmp_path):
    web, db = workload("Deployment", "shop/web"), workload("StatefulSet", "shop/db")
    lists = [("PodList", "v1", [pod_of(db)]), ("List", "v1", [web, db, service("shop/web")])]
    for kind, version, items in lists:
        document = {"kind": kind, "apiVersion": version, "items": items}
        (tmp_path / f"{kind}.json").write_text(json.dumps(document))
    with kubecoroner.open(tmp_path) as case:
        assert case.sql("SELECT reason FROM _contradicted_lists WHERE kind = 'Pod'").rows() == [
            ("Deployment shop/web has 1 ready, and the list has 0",)
        ]
        assert set(case.sql("FROM coverage WHERE kind = 'Pod'")["status"]) == {"truncated"}
        assert not case.sql("SELECT collected('', 'Pod', 'shop')").item()
        assert alarms(case.report()) == []


def test_digits_in_a_marker_are_no_port():
    marker = "[redacted:123456:0123456789:8B]"
    fields = built_in_matcher().match(REFUSED.replace("10.0.0.1", marker)).fields
    assert (fields["host"], fields["port"]) == (marker, "80")


def test_an_undated_line_is_judged_by_its_place_or_its_own_time(site):
    logs = {
        "alone": ["started", REFUSED],
        "over": [*[REFUSED] * 5, *CHATTER],
        "rare": [REFUSED, *CHATTER] * 3,
        "stated": [f"2025/03/14 10:00:0{n} {REFUSED}" for n in range(5)],
        "to-the-end": ["started", *[REFUSED] * 5],
    }
    for name, lines in logs.items():
        undated_log(site, pod(f"shop/{name}"), *lines)
    assert site.rows("SELECT pod, ongoing, round(minutes_old) FROM _log_errors ORDER BY 1") == [
        ("alone", None, 60),
        ("over", False, 60),
        ("rare", True, 0),
        ("stated", False, 120),
        ("to-the-end", True, 0),
    ]


def test_errors_from_before_a_container_was_ready_are_over(site):
    site.add(web := pod("shop/web", age=1))
    site.log(web, (1.3, REFUSED), (1.2, REFUSED))
    assert site.rows("SELECT ongoing FROM errors") == [(False,)]


def test_undated_lines_are_weighed_against_the_rest(site):
    timeout = "[ERROR] plugin/errors: 2 a.example. A: read udp 10.244.0.5:40000->192.0.2.53:53: i/o timeout"  # noqa: E501
    dns = pod("kube-system/coredns-1")
    undated_log(site, dns, *["watch ended with: etcdserver: no leader", timeout] * 6)
    assert alarms(site.report()) == [("dns/upstream-unreachable", "warning")]


@pytest.mark.parametrize("target", ["[unsupported revision]", "--to-destination :0 --persistent"])
def test_a_target_that_iptables_could_not_print(site, target):
    web = pod("shop/web-1", labels={"app": "web"}, addresses=["10.244.0.5"])
    site.add(web, service("shop/web"), endpoint_slice("shop/web", web))
    rules = iptables_save("shop/web", "10.96.0.20", "10.244.0.5")
    site.host().file("iptables", rules.replace("--to-destination 10.244.0.5:8080", target))
    assert site.rows("SELECT routed, action FROM service_paths") == [(None, "forward")]
    assert ("node:iptables",) in site.rows("FROM _incomplete_evidence")


def test_nftables_that_nobody_read_may_hold_the_rules(site):
    site.add(service("shop/web"))
    host = site.host()
    host.file("processes", "/usr/bin/kube-proxy")
    host.file("iptables", "*mangle\n:KUBE-IPTABLES-HINT - [0:0]\nCOMMIT\n", "iptables-nft-save")
    assert site.rows("SELECT routed FROM service_paths") == [(None,)]


def test_a_refusal_alone_shows_a_webhook_down_and_the_rule_is_partly_checked(site):
    pods_refused(site, CALL_FAILED)
    site.withhold("Service", "ValidatingWebhookConfiguration", "MutatingWebhookConfiguration")
    report = site.report()
    assert "admission/webhook-down" in dict(alarms(report))
    [listed] = [each for each in report.not_checked if each.rule == "admission/webhook-down"]
    assert listed.partly
    assert "Service" in listed.missing


@pytest.mark.parametrize("labels", [{}, {"openyurt.io/is-edge-worker": "true"}])
def test_openyurt_is_listed_as_not_checked_only_where_it_runs(site, labels):
    site.add(node(labels=labels))
    listed = {each.rule for each in site.report().not_checked}
    assert ("edge/hub-cut-off" in listed) == bool(labels)
