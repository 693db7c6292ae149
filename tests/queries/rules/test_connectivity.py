"""Service ports, sandboxes, network plugins, DNS and kube-proxy's start."""

import json

from tests.support.nodes import iptables_save
from tests.support.objects import (
    ago,
    container,
    endpoint_slice,
    event,
    exited,
    node,
    pod,
    pod_of,
    resource,
    service,
    status,
    waiting,
    workload,
)
from tests.support.rule_cases import chains, fires, quiet
from tests.support.site import Site

CRASHING = status(waiting("CrashLoopBackOff"), exited(1), restarts=7)
NETWORK = (
    "Failed to create pod sandbox: rpc error: code = Unknown desc = failed to setup network for"
    ' sandbox "{:064x}": plugin type="bridge" failed (add): '
)


def web(path="shop/web-1", port=8080, name="http", age=60, **fields):
    ports = [{"name": name, "containerPort": port}] if port else []
    spec = {"containers": [container(ports=ports, **fields)]}
    return pod(path, labels={"app": "web"}, spec=spec, age=age)


def targeting(target):
    return service("shop/web", ports=[{"name": "http", "port": 80, "targetPort": target}])


@fires("service/unknown-port-name", '"web"', "http:8080", severity="critical")
def test_a_port_name_that_no_pod_has(site):
    site.add(targeting("web"), web())


@quiet("service/unknown-port-name")
def test_a_port_name_that_the_new_revision_has(site):
    site.add(targeting("web"), web(), web("shop/web-2", name="web"))


@fires("service/wrong-target-port", "port 80/TCP", "http:9106", confidence="likely")
def test_a_defaulted_target_port(site):
    site.add(targeting(80), web(port=9106))


@fires("service/wrong-target-port", "connection refused", confidence="confirmed")
def test_a_client_is_refused_at_an_undeclared_port(site):
    client = pod("shop/client")
    site.add(targeting(80), web(port=9106, name="other"), client)
    site.log(client, "dial tcp 10.96.0.20:80: connect: connection refused")


@quiet("service/wrong-target-port")
def test_an_undeclared_port_that_the_arguments_name(site):
    site.add(targeting(9090), web(args=["--listen=:9090"]))


@quiet("service/wrong-target-port")
def test_several_undeclared_ports(site):
    ports = [{"name": "http", "port": 8383}, {"name": "https", "port": 8081}]
    site.add(service("shop/web", ports=ports), web())


@fires("service/selects-foreign-pods", "shop/worker", "1 in 2")
def test_a_worker_shares_the_labels(site):
    site.add(targeting(8080), web(), web("shop/worker", port=None, args=["work"]))


@quiet("service/selects-foreign-pods")
def test_a_canary_that_declares_no_port(site):
    site.add(targeting(8080), web(), web("shop/canary", port=None))


@fires("service/endpoints-not-written", "Service shop/web", "60 minutes")
def test_a_ready_pod_is_in_no_slice(site):
    site.add(targeting(8080), web(), endpoint_slice("shop/web"))


@quiet("service/endpoints-not-written")
def test_a_pod_that_just_turned_ready(site):
    site.add(targeting(8080), web(age=0.1), endpoint_slice("shop/web"))


@quiet("service/endpoints-not-written")
def test_the_controller_skips_an_unknown_port_name(site):
    site.add(targeting("web"), web(), endpoint_slice("shop/web", web(), ports=None))


def test_unwritten_endpoints_nest_under_the_missing_leader(tmp_path):
    site = Site(tmp_path / "site.zip")
    held = {"renewTime": ago(30), "holderIdentity": "node-1"}
    lease = resource("Lease", "kube-system/kube-controller-manager", spec=held)
    site.add(targeting(8080), web(), endpoint_slice("shop/web"), lease)
    expected = ("control-plane/no-leader", "service/endpoints-not-written")
    assert expected in chains(site.report().findings)


def stuck(site, error, number=1):
    creating = status(waiting("ContainerCreating"))
    victim = pod(f"shop/web-{number}", creating, phase="Pending", addresses=[])
    site.add(victim, event(victim, "FailedCreatePodSandBox", NETWORK.format(number) + error))


def recovered(site, error):
    victim = pod("shop/web-1", CRASHING)
    site.add(victim, event(victim, "FailedCreatePodSandBox", NETWORK.format(1) + error))


BRIDGE = 'failed to set bridge addr: "cni0" already has an IP address different from 10.244.1.1/24'
FULL = "no IP addresses available in range set: 10.244.0.1-10.244.0.{}"
PLUGIN = 'failed to find plugin "bridge" in path [/opt/cni/bin]'
FLANNEL = "open /run/flannel/subnet.env: no such file or directory"


@fires("network/sandbox-failing", "web-1 and Pod shop/web-2", "not supported")
def test_one_error_on_one_node_is_one_finding(site):
    for number in (1, 2):
        stuck(site, f"failed to make veth{number}a: operation not supported", number)


@quiet("network/sandbox-failing")
def test_a_sandbox_error_that_passed(site):
    recovered(site, "operation not supported")


@fires("network/stale-bridge", "10.244.7.1/24", "10.244.1.1/24", "ip link delete cni0")
def test_a_bridge_from_before_a_rejoin(site):
    stuck(site, BRIDGE)
    site.host().file("addresses", "4: cni0    inet 10.244.7.1/24 scope global cni0\n")


@quiet("network/stale-bridge")
def test_a_race_for_the_bridge(site):
    stuck(site, 'could not add IP address to "cni0": file exists')


@fires("network/addresses-exhausted", "leaked", "1 of 253", confidence="likely")
def test_leaked_reservations(site):
    stuck(site, FULL.format(254))
    site.add(pod("shop/db"))


@fires("network/addresses-exhausted", "5 pods fill the range", never=["leaked"])
def test_a_range_that_pods_fill(site):
    stuck(site, FULL.format(6))
    site.add(*(pod(f"shop/db-{number}") for number in range(5)))


@quiet("network/addresses-exhausted")
def test_an_address_came_free(site):
    recovered(site, FULL.format(254))


@fires("network/plugin-missing", '"bridge" is not in /opt/cni/bin on node-1')
def test_the_standard_plugins_are_absent(site):
    stuck(site, PLUGIN)


@quiet("network/plugin-missing")
def test_the_plugins_arrived_later(site):
    recovered(site, PLUGIN)


@fires("network/agent-absent", "no longer installed", "mv /etc/cni/net.d/10-flannel.conflist")
def test_the_file_of_a_removed_plugin(site):
    stuck(site, FLANNEL)
    config = json.dumps({"plugins": [{"type": "flannel"}]})
    site.host().file("cni-config", config, "/etc/cni/net.d/10-flannel.conflist")


@quiet("network/agent-absent")
def test_the_agent_started_later(site):
    recovered(site, FLANNEL)


def flannel(site, network, *statuses):
    agent = workload("DaemonSet", "kube-flannel/kube-flannel-ds", spec={"hostNetwork": True})
    data = {"net-conf.json": json.dumps({"Network": network})}
    config = resource("ConfigMap", "kube-flannel/kube-flannel-cfg", data=data)
    site.add(node(), agent, pod_of(agent, *statuses), config)


@fires("network/flannel-range-mismatch", "10.224.0.0/16", "node-1 (10.244.0.0/24)")
def test_a_typo_in_flannels_network(site):
    flannel(site, "10.224.0.0/16")


@quiet("network/flannel-range-mismatch")
def test_a_wider_flannel_network(site):
    flannel(site, "10.240.0.0/12")


def test_sandboxes_nest_under_the_crashing_agent(tmp_path):
    site = Site(tmp_path / "site.zip")
    flannel(site, "10.224.0.0/16", CRASHING)
    stuck(site, FLANNEL)
    expected = ("network/flannel-range-mismatch", "container/crash-loop", "network/agent-absent")
    assert expected in chains(site.report().findings)


def calico(site, address):
    for name, cidr in [("node-1", address), ("node-2", "192.0.2.11/24")]:
        site.add(node(name, metadata={"annotations": {"projectcalico.org/IPv4Address": cidr}}))
    agent = pod("kube-system/calico-node-1", status(ready=False))
    site.add(agent, event(agent, "Unhealthy", "BGP not established with 192.0.2.11"))


@fires("network/calico-wrong-interface", "node-1 (172.18.0.1, not 192.0.2.10)")
def test_calico_chose_a_docker_bridge(site):
    calico(site, "172.18.0.1/16")


@quiet("network/calico-wrong-interface")
def test_bgp_is_down_with_the_right_addresses(site):
    calico(site, "192.0.2.10/24")


def firewalled(site, address):
    client = pod("shop/web")
    site.add(client, service("default/kubernetes", clusterIP="10.96.0.1", selector=None))
    site.log(client, *[f"dial tcp {address}:443: connect: no route to host"] * 3)
    rules = "*filter\n-A FORWARD -j REJECT --reject-with icmp-host-prohibited\nCOMMIT\n"
    site.host().file("iptables", rules)


@fires("network/firewall-rejects-pods", "10.96.0.1", "icmp-host-prohibited")
def test_a_catch_all_reject(site):
    firewalled(site, "10.96.0.1")


@quiet("network/firewall-rejects-pods")
def test_no_route_to_a_pod_that_is_gone(site):
    firewalled(site, "10.244.9.9")


def without_br_netfilter(site, plugin):
    site.add(service("shop/web"), web())
    host = site.host()
    host.file("sysctls", "net.ipv4.ip_forward = 1\n")
    host.file("cni-config", json.dumps({"type": plugin}), "/etc/cni/net.d/10-net.conf")


@fires("network/bridge-bypasses-netfilter", "br_netfilter is not loaded", "shop/web")
def test_a_bridge_without_netfilter(site):
    without_br_netfilter(site, "bridge")


@quiet("network/bridge-bypasses-netfilter")
def test_a_routed_plugin_without_netfilter(site):
    without_br_netfilter(site, "calico")


def logging(site, name, *lines, crashing=False, **when):
    state = CRASHING if crashing else status()
    writer = pod(
        f"kube-system/{name}-1", state | {"name": name}, spec={"containers": [container(name)]}
    )
    site.add(writer)
    site.log(writer, *lines, container=name, **when)


LOOP = '[FATAL] plugin/loop: Loop (127.0.0.1:55953 -> :53) detected for zone "."'
TIMEOUT = (
    "[ERROR] plugin/errors: 2 a.example. {}: read udp 10.244.0.3:4->192.0.2.53:53: i/o timeout"
)


@fires("dns/bad-upstream", "to itself", "/etc/resolv.conf on node-1 lists 127.0.0.53")
def test_coredns_inherits_the_stub_resolver(site):
    logging(site, "coredns", LOOP, crashing=True, previous=True)
    site.host().file("resolv-conf", "nameserver 127.0.0.53\n", "/etc/resolv.conf")


@fires("dns/bad-upstream", "no upstream resolver")
def test_coredns_on_a_host_without_resolvers(site):
    logging(site, "coredns", "plugin/forward: no nameservers found", crashing=True)


@quiet("dns/bad-upstream")
def test_a_loop_that_was_mended(site):
    logging(site, "coredns", LOOP, previous=True)


@fires("dns/upstream-unreachable", "upstream 192.0.2.53", "6 failed lookups")
def test_an_upstream_times_out(site):
    logging(site, "coredns", *[TIMEOUT.format("A")] * 6)


@quiet("dns/upstream-unreachable")
def test_the_loop_probe_times_out(site):
    logging(site, "coredns", *[TIMEOUT.format("HINFO")] * 6)


def too_many_nameservers(site, age):
    message = "Nameserver limits were exceeded, the applied nameserver line is: 192.0.2.1"
    for name in ("node-1", "node-2"):
        victim = pod(f"shop/on-{name}", spec={"nodeName": name})
        site.add(victim, event(victim, "DNSConfigForming", message, age=age))


@fires("dns/resolver-limits", "node-1 and node-2", "more than 3 nameservers")
def test_two_nodes_with_four_nameservers(site):
    too_many_nameservers(site, 1)


@quiet("dns/resolver-limits")
def test_a_resolv_conf_that_was_shortened(site):
    too_many_nameservers(site, 50)


UDP = [{"protocol": "UDP", "port": 53}]
DNS_PODS = {"podSelector": {"matchLabels": {"app": "kube-dns"}}}
SYSTEM = {"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": "kube-system"}}}


def policies(site, *rule_lists, namespace="shop", direction="Egress"):
    server = pod("kube-system/coredns", labels={"app": "kube-dns"})
    site.add(web(), server, service("kube-system/kube-dns", ports=UDP))
    for number, rules in enumerate(rule_lists):
        spec = {"podSelector": {}, "policyTypes": [direction], direction.lower(): rules}
        site.add(resource("NetworkPolicy", f"{namespace}/policy-{number}", spec=spec))


@fires("dns/blocked-by-policy", "shop/policy-0", "shop/web-1", '"/spec/egress","value":[{')
def test_all_egress_is_denied(site):
    policies(site, [])


@fires("dns/blocked-by-policy", "/spec/egress/-")
def test_rules_that_narrowly_miss_dns(site):
    outside = {"ipBlock": {"cidr": "0.0.0.0/0", "except": ["10.0.0.0/8"]}}
    tcp = {"ports": [{"protocol": "TCP", "port": 53}]}
    policies(site, [tcp, {"ports": UDP, "to": [DNS_PODS]}, {"to": [outside]}])


@fires("dns/blocked-by-policy", "ingress of Pod kube-system/coredns", severity="critical")
def test_the_dns_pods_admit_nothing(site):
    policies(site, [], namespace="kube-system", direction="Ingress")


@quiet("dns/blocked-by-policy")
def test_a_second_policy_allows_dns(site):
    policies(site, [], [{"ports": UDP, "to": [DNS_PODS | SYSTEM]}])


@quiet("dns/blocked-by-policy")
def test_an_empty_namespace_selector_allows_dns(site):
    policies(site, [{"to": [{"namespaceSelector": {}}]}])


@quiet("dns/blocked-by-policy")
def test_only_ingress_is_denied(site):
    policies(site, [], direction="Ingress")


def test_a_failed_lookup_nests_under_the_policy(tmp_path):
    site = Site(tmp_path / "site.zip")
    policies(site, [])
    client = pod("shop/client", CRASHING)
    site.add(client)
    site.log(client, "error: lookup db on 10.96.0.10:53: i/o timeout", previous=True)
    assert ("dns/blocked-by-policy", "container/crash-loop") in chains(site.report().findings)


DENIED = "open /proc/sys/net/netfilter/nf_conntrack_max: permission denied"
UNREADABLE = "Failed to list IPVS destinations, error: parseIP Error ip=[10 244 0 3 0 0]"


@fires("proxy/conntrack-limit-denied", "node-1", "maxPerCore")
def test_kube_proxy_in_a_container_node(site):
    logging(site, "kube-proxy", DENIED, crashing=True, previous=True)


@quiet("proxy/conntrack-limit-denied")
def test_the_limit_was_turned_off_since(site):
    logging(site, "kube-proxy", DENIED, previous=True)


@fires("proxy/ipvs-unreadable", "node-1", "parseIP")
def test_ipvs_on_an_old_kernel(site):
    logging(site, "kube-proxy", UNREADABLE)


@quiet("proxy/ipvs-unreadable")
def test_ipvs_errors_that_stopped(site):
    logging(site, "kube-proxy", UNREADABLE, age=90)


@fires("proxy/ipvs-unavailable", "modules nf_conntrack_ipv4")
def test_the_ipvs_module_check_fails(site):
    line = "IPVS proxier will not be used because the following required kernel modules are not"
    logging(site, "kube-proxy", f"{line} loaded: [nf_conntrack_ipv4]")


@quiet("proxy/ipvs-unavailable")
def test_a_module_that_the_host_has_loaded(site):
    logging(site, "kube-proxy", "Failed to load kernel module ip_vs", "Using ipvs Proxier.")


def both_backends(site, legacy):
    backend = pod("shop/web-1", addresses=["10.244.0.5"])
    site.add(backend, endpoint_slice("shop/web", backend))
    host = site.host()
    current = iptables_save("shop/web", "10.96.0.20", "10.244.0.5")
    host.file("iptables", current, "iptables-nft-save")
    host.file("iptables", legacy, "iptables-legacy-save")


@fires("proxy/two-backends", "10.244.0.9", "iptables-legacy -t nat -F", severity="critical")
def test_stale_legacy_rules(site):
    both_backends(site, iptables_save("shop/web", "10.96.0.20", "10.244.0.9"))


@quiet("proxy/two-backends")
def test_only_docker_writes_the_other_backend(site):
    both_backends(site, "*nat\n-A POSTROUTING -s 172.17.0.0/16 -j MASQUERADE\nCOMMIT\n")
