from tests.support.objects import NODE, ago, condition, event, node, resource, taint
from tests.support.rule_cases import fires, quiet


@fires("node/not-ready", "not been heard from for 45 minutes")
def test_a_silent_node(site):
    site.add(node(ready=condition("Ready", "Unknown", "NodeStatusUnknown", age=45)))


@fires("node/not-ready", "not been heard from for 75 seconds")
def test_the_lease_tells_when_it_fell_silent(site):
    site.add(node(ready=condition("Ready", "Unknown", age=0.3)))
    site.add(resource("Lease", f"kube-node-lease/{NODE}", spec={"renewTime": ago(1.25)}))


@quiet("node/not-ready")
def test_a_cordoned_node(site):
    site.add(node(spec={"unschedulable": True}))


@quiet("node/not-ready")
def test_a_node_is_being_scaled_away(site):
    leaving = {"taints": [taint("ToBeDeletedByClusterAutoscaler")]}
    site.add(node(ready=condition("Ready", "Unknown", age=1), spec=leaving))


@fires(
    "node/not-ready", "is NotReady: its kubelet has stopped reporting;", "SystemOOM (victim java)"
)
def test_what_it_reported_last(site):
    site.add(lost := node(ready=condition("Ready", "Unknown", age=0)))
    site.add(event(lost, "SystemOOM", "victim java"))
