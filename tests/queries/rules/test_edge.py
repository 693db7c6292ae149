from tests.support.nodes import changed, cni_result, hub
from tests.support.objects import endpoint_slice, node, pod, service
from tests.support.rule_cases import fires, quiet

WEB = {"app": "web"}
OLD = pod("shop/web-old", labels=WEB, addresses=["10.244.1.5"], spec={"nodeName": "node-2"})
NEW = pod("shop/web-new", labels=WEB, addresses=["10.244.1.6"], spec={"nodeName": "node-2"})
LOCAL = pod("shop/web-here", labels=WEB, addresses=["10.244.0.7"])
MULTIPLEXER = "multiplexer-proxy-node-1"
IN_FLIGHT = 'node_yurthub_in_flight_requests_collector{{client="{}",resource="{}",verb="watch"}} {}'


def topology(key):
    return service("shop/web", metadata={"annotations": {"openyurt.io/topologyKeys": key}})


def pod_replaced(site, *, minutes_ago, node_captured=0, silent_for=30, component="kube-proxy"):
    site.add(
        node(), NEW, service("shop/web"), changed(endpoint_slice("shop/web", NEW), minutes_ago)
    )
    host = hub(site.host(age=node_captured), silent_for)
    host.cache(component, service("shop/web"), endpoint_slice("shop/web", OLD))
    return host


@fires("edge/hub-cut-off", "last heartbeat was 30 minutes before", confidence="likely")
def test_an_old_lease_on_a_node_alone(site):
    site.without_api()
    hub(site.host(), silent_for=30)


@fires("edge/hub-cut-off", "https://cloud:6443", confidence="confirmed")
def test_the_hub_says_so(site):
    site.host().file(
        "yurthub-metrics", 'node_yurthub_server_healthy_status{server="https://cloud:6443"} 0'
    )


@quiet("edge/hub-cut-off")
def test_an_outage_that_is_over(site):
    hub(site.host()).journal("yurthub", "remote server becomes unhealthy from 11:00", age=50)


@fires("edge/stale-cache", "2025-03-14 11:30:00 UTC", "stale in endpoints.addresses")
def test_the_cluster_changed_while_the_node_was_cut_off(site):
    pod_replaced(site, minutes_ago=10)


@fires("edge/stale-cache", "although the hub is connected")
def test_a_connected_hub_that_missed_a_change(site):
    pod_replaced(site, minutes_ago=10, silent_for=0.1)


@quiet("edge/stale-cache")
def test_a_change_after_the_node_was_captured(site):
    pod_replaced(site, minutes_ago=10, node_captured=20)


@quiet("edge/stale-cache")
def test_filtering_is_not_staleness(site):
    site.add(
        node(),
        LOCAL,
        NEW,
        topology("kubernetes.io/hostname"),
        endpoint_slice("shop/web", LOCAL, NEW),
    )
    host = hub(site.host(), silent_for=30)
    host.cache("kube-proxy", topology("kubernetes.io/hostname"), endpoint_slice("shop/web", LOCAL))


@quiet("edge/stale-cache")
def test_leftovers_from_before_the_multiplexer(site):
    host = pod_replaced(site, minutes_ago=10, silent_for=0.1)
    host.cache(MULTIPLEXER, service("shop/web"), changed(endpoint_slice("shop/web", NEW), 10))


@fires(
    "edge/dead-cached-endpoints",
    "dead: 10.244.1.5; the API server has 10.244.1.6",
    severity="critical",
)
def test_dead_addresses_behind_the_multiplexer(site):
    pod_replaced(site, minutes_ago=10, component=MULTIPLEXER)


@fires("edge/dead-cached-endpoints", "now have 10.244.0.99", "rebooted without the cloud")
def test_an_offline_reboot_that_the_api_server_has_not_seen(site):
    site.add(node(), LOCAL, service("shop/web"), endpoint_slice("shop/web", LOCAL))
    host = hub(site.host(booted=10), silent_for=30)
    host.cache("kube-proxy", endpoint_slice("shop/web", LOCAL))
    host.file("cni-results", cni_result(LOCAL, "10.244.0.7"), "/before-the-reboot", age=100)
    host.file("cni-results", cni_result(LOCAL, "10.244.0.99"), "/after-it", age=9)


@quiet("edge/dead-cached-endpoints")
def test_pods_replaced_after_the_node_was_captured(site):
    pod_replaced(site, minutes_ago=10, node_captured=20)


@fires("edge/dead-cached-endpoints", "dead: 10.244.1.5")
def test_a_write_between_the_captures_does_not_hide_an_old_replacement(site):
    pod_replaced(site, minutes_ago=10, node_captured=20, silent_for=600)


@fires("edge/topology-not-applied", "10.244.0.7 and 10.244.1.6, where the topology")
def test_an_annotation_that_was_added_later(site):
    both = endpoint_slice("shop/web", LOCAL, NEW)
    site.add(topology("kubernetes.io/hostname"), both)
    hub(site.host()).cache("kube-proxy", both)


@quiet("edge/topology-not-applied")
def test_a_filter_that_was_applied(site):
    site.add(topology("kubernetes.io/hostname"), endpoint_slice("shop/web", LOCAL, NEW))
    hub(site.host()).cache("kube-proxy", endpoint_slice("shop/web", LOCAL))


def filtered_by_pool(site, *members):
    pool = {"apps.openyurt.io/nodepool": "north"}
    site.add(*(node(name, labels=pool if name in members else {}) for name in ("node-1", "node-2")))
    site.add(NEW, topology("openyurt.io/nodepool"), endpoint_slice("shop/web", NEW))
    hub(site.host()).cache(MULTIPLEXER, endpoint_slice("shop/web", NEW))


@fires("edge/topology-leaves-no-endpoints", "in the pool north", "its pods are on node-2")
def test_the_only_pod_is_outside_the_pool(site):
    filtered_by_pool(site, "node-1")


@fires("edge/topology-leaves-no-endpoints", "which is in no pool")
def test_a_node_that_never_joined_its_pool(site):
    filtered_by_pool(site, "node-2")


@quiet("edge/topology-leaves-no-endpoints")
def test_a_pod_elsewhere_in_the_pool(site):
    filtered_by_pool(site, "node-1", "node-2")


@fires("edge/corrupt-cache", "1 damaged file: kubelet/pods.v1.core/shop/web")
def test_an_empty_file(site):
    site.host().cache_file("kubelet/pods.v1.core/shop/web", problem="empty")


@quiet("edge/corrupt-cache")
def test_files_that_are_withheld_or_being_written(site):
    host = site.host()
    host.cache_file("kubelet/secrets.v1.core/shop/key", problem="withheld")
    host.cache_file("kubelet/pods.v1.core/shop/tmp_web", problem="empty")
    host.cache_file("kubelet/pods.v1.core/shop/web", problem="empty", age=0)
    host.cache_file("_internal/restmapper/cache-crd-restmapper.conf", problem="empty")


@fires("edge/requests-piling-up", "kube-proxy has 41 watch requests for endpointslices")
def test_watches_that_are_never_released(site):
    site.host().file("yurthub-metrics", IN_FLIGHT.format("kube-proxy", "endpointslices", 41))


@quiet("edge/requests-piling-up")
def test_open_watches_and_a_growing_byte_counter(site):
    traffic = 'node_yurthub_proxy_traffic_collector{client="coredns",verb="watch"} 1.189629e+06'
    watches = [
        IN_FLIGHT.format("coredns", "services", 1),
        IN_FLIGHT.format("kubelet", "secrets", 30),
    ]
    site.host().file("yurthub-metrics", "\n".join([traffic, *watches]))
