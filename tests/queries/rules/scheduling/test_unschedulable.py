from tests.queries.rules.scheduling.builders import asking
from tests.support.objects import (
    container,
    event,
    node,
    pod,
    requires,
    resource,
    taint,
    unscheduled,
    workload,
)
from tests.support.rule_cases import fires, quiet


@quiet("scheduling/unschedulable")
def test_a_node_is_on_its_way(site):
    waiting = unscheduled("shop/web", age=1)
    site.add(waiting, event(waiting, "TriggeredScaleUp", "pod triggered scale-up", type="Normal"))


@fires(
    "scheduling/unschedulable",
    "Node node-1: has the untolerated taint dedicated=db:NoSchedule",
    "Node node-2: lacks the label disk=ssd",
)
def test_each_node_has_its_own_reason(site):
    tainted = node(labels={"disk": "ssd"}, spec={"taints": [taint("dedicated", value="db")]})
    wants_ssd = {"affinity": requires(("disk", "In", "ssd"))}
    site.add(tainted, node("node-2"), unscheduled("shop/web", spec=wants_ssd))


@quiet("scheduling/unschedulable")
def test_a_pod_that_the_scheduler_has_not_seen(site):
    site.add(node(), pod("shop/web", phase="Pending", spec={"nodeName": None}))


@fires("scheduling/unschedulable", "node-1 has 0.5 cpu left, where the pod requests 1")
def test_an_init_container_counts_against_what_is_left(site):
    heavy_start = asking(cpu="100m") | {"initContainers": asking(cpu="1")["containers"]}
    site.add(
        node(), pod("shop/db", spec=asking(cpu="3500m")), unscheduled("shop/web", spec=heavy_start)
    )
    site.add(pod("shop/done", spec=asking(cpu="4"), phase="Succeeded"))


@fires("scheduling/unschedulable", "host port 80/TCP taken by Pod edge/proxy")
def test_a_host_port_that_is_taken(site):
    on_port = {"containers": [container(ports=[{"containerPort": 80, "hostPort": 80}])]}
    site.add(node(), pod("edge/proxy", spec=on_port), unscheduled("shop/web", spec=on_port))


@fires("scheduling/unschedulable", "volume disk, which requires kubernetes.io/hostname=gone")
def test_a_volume_on_a_node_that_is_gone(site):
    [required] = requires(("kubernetes.io/hostname", "In", "gone"))["nodeAffinity"].values()
    bound = {
        "claimRef": {"namespace": "shop", "name": "data"},
        "nodeAffinity": {"required": required},
    }
    volumes = [{"name": "data", "persistentVolumeClaim": {"claimName": "data"}}]
    site.add(node(), resource("PersistentVolume", "disk", spec=bound))
    site.add(unscheduled("shop/db", spec={"volumes": volumes}))


def on_address(address):
    port = {"containerPort": 53, "hostPort": 53, "hostIP": address}
    return {"containers": [container(ports=[port])]}


@fires("scheduling/unschedulable", "anti-affinity", never=["host port"])
def test_one_host_port_on_two_addresses(site):
    site.add(node(), pod("edge/dns", spec=on_address("192.0.2.1")))
    site.add(unscheduled("shop/web", "1 node fails anti-affinity.", on_address("192.0.2.2")))


@fires("scheduling/unschedulable", "host port 53/TCP of 192.0.2.2 taken by Pod edge/dns")
def test_a_sidecar_has_the_host_port_on_every_address(site):
    [sidecar] = on_address("0.0.0.0")["containers"]
    spec = {"initContainers": [sidecar | {"name": "dns", "restartPolicy": "Always"}]}
    site.add(
        node(), pod("edge/dns", spec=spec), unscheduled("shop/web", spec=on_address("192.0.2.2"))
    )


@fires("scheduling/unschedulable", "4 cpu in total, where the pod requests 12", "less than 4 cpu")
def test_the_request_of_the_pod_replaces_those_of_its_containers(site):
    spec = asking(cpu="1") | {"resources": {"requests": {"cpu": "12"}}}
    site.add(node(), unscheduled("shop/web", spec=spec))


@fires("scheduling/unschedulable", "where the pod requests 5.")
def test_an_init_container_runs_beside_the_sidecars_before_it(site):
    def init(name, cpu, **fields):
        return container(name, resources={"requests": {"cpu": cpu}}, **fields)

    always = {"restartPolicy": "Always"}
    order = [init("before", "2", **always), init("setup", "3"), init("after", "1", **always)]
    site.add(node(), unscheduled("shop/web", spec={"initContainers": order}))


@fires("scheduling/unschedulable", "node-1: has 4 cpu", "node-2: has the untolerated taint tier=1")
def test_a_toleration_that_compares_numbers(site):
    for name, tier in [("node-1", "3"), ("node-2", "1")]:
        site.add(node(name, spec={"taints": [taint("tier", value=tier)]}))
    tolerations = [{"key": "tier", "operator": "Gt", "value": "2"}]
    site.add(unscheduled("shop/web", spec=asking(cpu="9") | {"tolerations": tolerations}))


CORDON = {"unschedulable": True, "taints": [taint("node.kubernetes.io/unschedulable")]}


@fires("scheduling/unschedulable", "nodeSelector disk=ssd, node-1 is cordoned", "uncordon node-1")
def test_the_only_matching_node_is_cordoned(site):
    site.add(node(labels={"disk": "ssd"}, spec=CORDON), node("node-2"))
    site.add(unscheduled("shop/web", spec={"nodeSelector": {"disk": "ssd"}}))


@fires("scheduling/unschedulable", "its node affinity disk=ssd (the nodes have disk=hdd)")
def test_a_described_pod_has_the_affinity_of_its_template(site):
    web = workload("Deployment", "shop/web", spec={"affinity": requires(("disk", "In", "ssd"))})
    message = "0/2 nodes are available: 1 node(s) didn't match Pod's node affinity/selector."
    described = {"annotations": {"kubecoroner/partial": "describe"}}
    site.add(web, node(spec=CORDON), node("node-2", labels={"disk": "hdd"}))
    site.add(unscheduled("shop/web-1", message, {"tolerations": []}, owner=web, metadata=described))


@fires("scheduling/unschedulable", "node-1 has 0.5 cpu left")
def test_a_described_node_counts_pods_that_were_not_printed(site):
    allocated = {"annotations": {"kubecoroner/allocated": '{"requests": {"cpu": "3500m"}}'}}
    site.add(node(metadata=allocated), unscheduled("shop/web", spec=asking(cpu="1")))


def avoiding(app):
    term = {"labelSelector": {"matchLabels": {"app": app}}, "topologyKey": "zone"}
    required = {"requiredDuringSchedulingIgnoredDuringExecution": [term]}
    return {"affinity": {"podAntiAffinity": required}}


def test_the_schedulers_reasons_come_with_their_settings(site):
    spread = {"topologySpreadConstraints": [{"topologyKey": "rack", "maxSkew": 1}]}
    cases = {
        "didn't match pod anti-affinity rules": (avoiding("db"), "app=db in the same zone"),
        "didn't satisfy existing pods anti-affinity rules": ({}, "Pod shop/db avoids app=web"),
        "didn't match pod topology spread constraints": (spread, "topologyKey rack, maxSkew 1"),
        "had untolerated taint {example.invalid/gpu: yes}": (asking(cpu="2"), "gpu=yes"),
    }
    ordinary = "2 node(s) had untolerated taint {node-role.kubernetes.io/control-plane: }"
    site.add(node(), pod("shop/db", spec=avoiding("web")))
    for number, (reason, (spec, _)) in enumerate(cases.items()):
        message = f"0/3 nodes are available: {ordinary}, 1 node(s) {reason}. preemption: no."
        site.add(unscheduled(f"shop/web-{number}", message, spec, labels={"app": "web"}))
    findings = site.report(only="scheduling/unschedulable").findings
    summaries = sorted(each.summary for each in findings)
    for summary, (_, setting) in zip(summaries, cases.values(), strict=True):
        assert "scheduled: on 1 of 3 nodes" in summary
        assert summary.endswith(f"{setting}).")


@fires(
    "scheduling/unschedulable",
    "among the nodes that match its nodeSelector kubernetes.io/hostname=edge-2, edge-2 has",
    "draining",
)
def test_a_pod_that_names_its_node(site):
    site.add(node("edge-1"), node("edge-2", spec={"taints": [taint("draining")]}))
    site.add(unscheduled("shop/web", spec={"nodeSelector": {"kubernetes.io/hostname": "edge-2"}}))


@fires("scheduling/unschedulable", "has at most 10 cpu in total", "requests 64", "less than 10 cpu")
def test_many_nodes_of_different_sizes(site):
    site.add(*(node(f"n{n}", status={"allocatable": {"cpu": str(n)}}) for n in range(1, 61)))
    spec = {"containers": [container(resources={"requests": {"cpu": "64"}})]}
    site.add(unscheduled("shop/web", spec=spec))
