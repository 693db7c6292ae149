"""Users who may read only part of the cluster, and the two roles in rbac/."""

import pytest

from tests.lab import VERSIONS, Lab
from tests.snapshot.cluster import specimens
from tests.snapshot.cluster.command import Run, collect

pytestmark = pytest.mark.lab(specimens)
on_each_version = pytest.mark.parametrize("lab", VERSIONS, indirect=True)


def collect_with_role(lab: Lab, role: str) -> Run:
    return collect(lab, "--kubeconfig", lab.kubeconfig_for(specimens.ROLE_HOLDERS[role]))


@on_each_version
def test_the_named_kinds_role_gives_every_built_in_kind_but_secrets(lab: Lab) -> None:
    run = collect_with_role(lab, "named-kinds")
    assert run.bundle.gaps() == {"secrets": "forbidden", "widgets.lab.invalid": "forbidden"}
    assert run.gap_lines == ["forbidden: 2 kinds (secrets, widgets.lab.invalid)"]
    assert run.bundle.rows("objects", kind="Secret") == []
    assert run.bundle.messages("shop/teller/prepare") == ["prepared"]


def test_the_everything_role_leaves_no_gap(lab: Lab) -> None:
    bundle = collect_with_role(lab, "everything").bundle
    assert bundle.gaps() == {}
    assert {"Secret", "Widget"} <= {row["kind"] for row in bundle.rows("objects")}
    assert bundle.messages("shop/teller/prepare") == ["prepared"]


@pytest.mark.parametrize("role", specimens.ROLE_HOLDERS)
def test_a_role_grants_nothing_but_lists_and_logs(lab: Lab, role: str) -> None:
    rules = lab.get("clusterrole", f"kubecoroner-{role}")["rules"]
    others = [rule for rule in rules if rule["verbs"] != ["list"]]
    assert others == [{"apiGroups": [""], "resources": ["pods/log"], "verbs": ["get"]}]

    question = ["get", "nodes", "--subresource=proxy", f"--as={specimens.ROLE_HOLDERS[role]}"]
    assert lab.run("kubectl", "auth", "can-i", *question, check=False).stdout.strip() == "no"


@on_each_version
def test_a_namespace_scoped_user_gets_their_namespace(lab: Lab) -> None:
    run = collect(lab, "--kubeconfig", lab.kubeconfig_for(specimens.SHOP_VIEWER, "shop"))
    bundle = run.bundle
    assert {row["namespace"] for row in bundle.rows("objects")} == {"shop"}
    assert bundle.messages("shop/teller/prepare") == ["prepared"]
    pods = {row["namespace"]: row["status"] for row in bundle.rows("coverage", target="pods")}
    assert pods == {None: "forbidden", "shop": "complete"}
    assert bundle.gaps()["nodes"] == "forbidden"
    # A second refusal would be one more denial in the site's audit log.
    assert bundle.row("coverage", target="secrets")["namespace"] is None
    assert any(line.startswith("forbidden:") and "outside shop" in line for line in run.gap_lines)
