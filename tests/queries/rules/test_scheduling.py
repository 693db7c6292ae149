from tests.support.objects import (
    container,
    node,
    pod,
    requires,
    resource,
    taint,
    unscheduled,
    workload,
)
from tests.support.rule_cases import fires, quiet


def agent(name, architecture, desired=0, **labels):
    selector = {"kubernetes.io/arch": architecture} | labels
    return workload("DaemonSet", f"ops/{name}", desired, spec={"nodeSelector": selector})


@fires(
    "scheduling/daemonset-fits-no-node", "kubernetes.io/arch=amd64", "node-1 is arm64", "nowhere"
)
def test_a_daemon_set_for_another_architecture(site):
    site.add(node(architecture="arm64"), agent("agent", "amd64"))


@quiet("scheduling/daemonset-fits-no-node")
def test_a_sibling_covers_the_nodes(site):
    site.add(node(architecture="arm64"), agent("agent-amd64", "amd64"))
    site.add(agent("agent-arm64", "arm64", desired=1))


@quiet("scheduling/daemonset-fits-no-node")
def test_a_daemon_set_for_hardware_that_is_not_there(site):
    site.add(node(architecture="arm64"), agent("gpu-driver", "amd64", gpu="true"))


@quiet("scheduling/daemonset-fits-no-node")
def test_a_daemon_set_kept_to_part_of_a_mixed_cluster(site):
    site.add(node(), node("node-2", "arm64"), agent("agent", "amd64", desired=1))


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


def asking(**requests):
    return {"containers": [container(resources={"requests": requests})]}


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


@fires("scheduling/nodes-full", "20 pods", "too little memory is left on node-1")
def test_many_pods_wait_on_one_full_node(site):
    site.add(node(), pod("shop/db", spec=asking(memory="7680Mi")))
    site.add(*(unscheduled(f"shop/web-{n}", spec=asking(memory="1Gi")) for n in range(20)))


@quiet("scheduling/nodes-full")
def test_pods_that_are_larger_than_any_node(site):
    site.add(node(), *(unscheduled(f"shop/{name}", spec=asking(cpu="64")) for name in "ab"))
