from tests.support.objects import (
    container,
    endpoint_slice,
    node,
    pod,
    pod_of,
    service,
    status,
    workload,
)
from tests.support.rule_cases import fires, quiet

WEB = {"app": "web"}


@fires(
    "service/ip-family-mismatch", "only an IPv4 address", "node-1 has no IPv6", severity="critical"
)
def test_ipv6_service_over_a_host_network_pod(site):
    on_host = pod("shop/web-1", labels=WEB, addresses=["192.0.2.10"], spec={"hostNetwork": True})
    site.add(node(), on_host, service("shop/web", ipFamilies=["IPv6"], clusterIP="fd00::1"))


@fires(
    "service/ip-family-mismatch", "no IPv6 endpoints", severity="warning", never=["host network"]
)
def test_only_the_second_family_is_empty(site):
    site.add(pod("shop/web-1", labels=WEB), service("shop/web", ipFamilies=["IPv4", "IPv6"]))


@quiet("service/ip-family-mismatch")
def test_one_pod_has_the_family(site):
    site.add(
        pod("shop/web-1", labels=WEB),
        pod("shop/web-2", labels=WEB, addresses=["10.244.0.9", "fd00:1::9"]),
        service("shop/web", ipFamilies=["IPv6"]),
    )


@quiet("service/ip-family-mismatch")
def test_addresses_that_another_tool_hid(site):
    site.add(pod("shop/web-1", labels=WEB, addresses=["***HIDDEN***"]), service("shop/web"))


@fires("service/no-endpoints", "Deployment shop/web has no ready pod", severity="critical")
def test_no_pod_is_ready(site):
    web = workload("Deployment", "shop/web", ready=0)
    unready = pod_of(web, status(ready=False))
    site.add(web, unready, service("shop/web"), endpoint_slice("shop/web", unready))


@quiet("service/no-endpoints")
def test_scaled_to_zero(site):
    site.add(workload("Deployment", "shop/web", desired=0), service("shop/web"))


@quiet("service/no-endpoints")
def test_pods_that_are_just_starting(site):
    web = workload("Deployment", "shop/web", ready=0, age=1)
    site.add(web, pod_of(web, status(ready=False), age=1), service("shop/web"))


@quiet("service/no-endpoints")
def test_endpoints_that_were_not_collected(site):
    web = workload("Deployment", "shop/web")
    site.add(web, pod_of(web), service("shop/web"))
    site.withhold("Endpoints", "EndpointSlice")


@fires(
    "service/selector-matches-nothing",
    "have tier=frontend",
    """patch service/shopfront -p '{"spec":{"selector":{"tier":"frontend"}}}'""",
    severity="critical",
    confidence="confirmed",
)
def test_a_misspelt_label(site):
    web = workload("Deployment", "shop/web", pod_labels={"app": "web", "tier": "frontend"})
    site.add(
        web, pod_of(web), service("shop/shopfront", selector={"app": "web", "tier": "frontnd"})
    )


@fires("service/selector-matches-nothing", "Deployment shop/web", confidence="likely")
def test_a_pod_with_no_service_serves_the_port(site):
    ports = [{"containerPort": 8080}]
    web = workload("Deployment", "shop/web", spec={"containers": [container(ports=ports)]})
    site.add(web, pod_of(web), service("shop/shopfront"))


@quiet("service/selector-matches-nothing")
def test_a_service_for_a_role_that_no_pod_has(site):
    db = workload("StatefulSet", "shop/db", pod_labels={"app": "db", "role": "primary"})
    site.add(db, pod_of(db), service("shop/db"))
    site.add(service("shop/db-replicas", selector={"app": "db", "role": "replica"}))


@quiet("service/selector-matches-nothing")
def test_the_right_template_without_pods(site):
    site.add(workload("Deployment", "shop/web", ready=0), service("shop/web"))
