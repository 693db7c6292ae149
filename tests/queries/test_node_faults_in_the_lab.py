"""Node rules against a real containerd and kube-proxy. Each test breaks the node further."""

import pytest

import kubecoroner
from tests.lab.images import PAUSE
from tests.lab.manifests import container, pod_spec, resource, service, web_server, workload
from tests.snapshot.cluster.command import collect
from tests.support.rule_cases import text_of


def examined(lab):
    run = collect(lab, "--with-node")
    assert run.process.returncode == 0, run.process.stderr
    return kubecoroner.open(run.output)


def roots(lab):
    with examined(lab) as case:
        faults = [each for each in case.findings() if each.severity != "info"]
    return {each.rule: text_of(each) for each in faults if not each.caused_by}


def switch_proxy_to_nftables(lab):
    config = lab.get("configmap", "kube-proxy", "kube-system")["data"]["config.conf"]
    changed = {"data": {"config.conf": config.replace("mode: iptables", "mode: nftables")}}
    lab.patch("configmap", "kube-proxy", changed, "--namespace=kube-system")
    lab.kubectl("delete", "pods", "--namespace=kube-system", "--selector=k8s-app=kube-proxy")
    lab.wait("nftables rules", lambda: "default/web" in lab.run("nft", "list", "ruleset").stdout)


@pytest.mark.lab(destructive=True)
def test_routes_then_faults(lab):
    dual_stack = {"ipFamilyPolicy": "RequireDualStack"}
    web = workload("Deployment", "default/web", pod_spec(web_server("web")), replicas=2)
    lab.apply(web, service("default/web", **dual_stack), service("default/idle"))
    lab.wait_until_ready("default", "deployment/web")

    switch_proxy_to_nftables(lab)
    with examined(lab) as case:
        paths = case.sql("FROM service_paths WHERE service = 'web'")
        actions = case.sql("SELECT service, action FROM packet_routes WHERE backend = 'nftables'")
    assert paths["routed"].list.len().to_list() == [2, 2]
    assert paths["routed"].to_list() == paths["selected"].to_list()
    assert set(actions.rows()) >= {("web", "forward"), ("idle", "reject")}

    lab.stop("kube-proxy")
    lab.kubectl("scale", "deployment/web", "--replicas=3")
    lab.load_image("registry.invalid/foreign:1", architecture="arm64")
    foreign = container("app", "sleep infinity", image="registry.invalid/foreign:1")
    lab.apply(resource("Pod", "default/foreign", spec=pod_spec(foreign)))
    lab.wait_until_ready("default", "deployment/web")
    lab.run("ctr", "--namespace=k8s.io", "images", "tag", PAUSE, "registry.invalid/old/pause:0")
    lab.run("ctr", "--namespace=k8s.io", "images", "remove", PAUSE)

    found = lab.wait("stale rules", lambda: "proxy/rules-disagree" in (r := roots(lab)) and r, 30)
    assert "Service default/web" in found["proxy/rules-disagree"]
    assert "built for arm64, but node-1 is amd64" in found["image/wrong-architecture"]
    assert f"tag registry.invalid/old/pause:0 {PAUSE}" in found["image/missing-pause"]
