from tests.support.nodes import hub
from tests.support.objects import container, endpoint_slice, node, pod, resource, service
from tests.support.rule_cases import fires, quiet

EDGE = node(labels={"openyurt.io/is-edge-worker": "true"})
WAITING = "waiting for the master to sign the yurthub client certificate"
REFUSED = "can not cache for virt-handler list virtualmachines: /apis/kubevirt.io/v1"
PANIC = (
    "github.com/openyurtio/openyurt/pkg/yurthub/filter/servicetopology.reassembleEndpointSlice(0x1)"
)


@fires("edge/hub-awaits-certificate", "approve csr-x", "the approver runs on an edge node")
def test_a_request_that_nothing_approves(site):
    request = resource(
        "CertificateSigningRequest", "csr-x", spec={"username": "system:bootstrap:a"}
    )
    site.add(EDGE, request, pod("kube-system/yurt-manager-1"))
    site.host().journal("yurthub", (3, WAITING), (0.1, WAITING))


@quiet("edge/hub-awaits-certificate")
def test_a_first_start_and_a_wait_that_ended(site):
    site.host().journal("yurthub", (0.3, WAITING), (0.1, WAITING))
    site.host("node-2").journal("yurthub", (9, WAITING), (5, WAITING))


def external_backend(site):
    annotations = {"openyurt.io/topologyKeys": "openyurt.io/nodepool"}
    site.add(service("shop/db", selector=None, metadata={"annotations": annotations}))
    site.add(endpoint_slice("shop/db", endpoints=[{"addresses": ["192.0.2.9"]}]))


@fires("edge/topology-filter-panics", "no nodeName for 192.0.2.9, so yurthub panics on node-1")
def test_an_endpoint_without_a_node(site):
    external_backend(site)
    site.host().journal("yurthub", "panic: runtime error: invalid memory address", PANIC)


@quiet("edge/topology-filter-panics")
def test_a_hub_that_copes_without_the_node(site):
    external_backend(site)
    hub(site.host())


@fires("edge/client-not-cached", "Add virt-handler to cache_agents", "for virtualmachines")
def test_an_unknown_client_while_offline(site):
    hub(site.host(), silent_for=30).journal("yurthub", REFUSED)


@quiet("edge/client-not-cached")
def test_refusals_before_the_hub_reconnected(site):
    hub(site.host()).journal("yurthub", REFUSED)


def proxied(name, bypass, program="kube-proxy", **spec):
    values = {"HTTPS_PROXY": "http://proxy.invalid:3128", "no_proxy": bypass}
    env = [{"name": key, "value": value} for key, value in values.items()]
    return pod(f"kube-system/{name}", spec={"containers": [container(program, env=env)], **spec})


@fires("edge/proxy-hides-hub", "no_proxy=10.0.0.0/8,.svc,169.254.2.1", confidence="confirmed")
def test_kube_proxy_behind_a_proxy(site):
    site.add(EDGE, proxy := proxied("kube-proxy-a", "10.0.0.0/8,.svc"))
    line = 'Get "https://169.254.2.1:10268/api/v1/services": Service Unavailable'
    site.log(proxy, line, container="kube-proxy")


@quiet("edge/proxy-hides-hub")
def test_proxies_that_do_no_harm(site):
    site.add(EDGE, node("cloud"), proxied("a", "x, 169.254.0.0/16"), proxied("b", "169.254.2.1"))
    site.add(proxied("c", "", nodeName="cloud"), proxied("d", "", program="app"))


def gateway(name, **endpoint):
    active = {"activeEndpoints": [{"nodeName": f"{name}-1", "type": "tunnel"} | endpoint]}
    return resource("Gateway", name, api_version="raven.openyurt.io/v1beta1", status=active)


@fires("edge/gateway-without-public-ip", "endpoint on shop-1")
def test_a_gateway_that_found_no_address(site):
    site.add(gateway("cloud", publicIP="192.0.2.1"), gateway("shop"))


@quiet("edge/gateway-without-public-ip")
def test_a_proxy_endpoint_needs_no_address(site):
    site.add(gateway("cloud", publicIP="192.0.2.1"), gateway("shop", type="proxy"))


FULL = "could not cache object, write /etc/kubernetes/cache/kubelet/x: no space left on device"


@fires("edge/cache-write-fails", "cannot write its cache: no space left on device")
def test_a_full_disk_under_the_cache(site):
    hub(site.host()).journal("yurthub", FULL)


@quiet("edge/cache-write-fails")
def test_what_a_healthy_hub_logs(site):
    noise = ["could not cache, specified key is under accessing", "could not decode: EOF"]
    hub(site.host()).journal("yurthub", (60, FULL), *noise, "hub is not ready for kubelet")
