"""The objects in a bundle are the objects in the cluster."""

import json
from collections import Counter

import pytest

from tests.lab import VERSIONS, Lab
from tests.lab.manifests import Manifest
from tests.snapshot.cluster import specimens
from tests.snapshot.cluster.command import collect, default_run

pytestmark = pytest.mark.lab(specimens)
on_each_version = pytest.mark.parametrize("lab", VERSIONS, indirect=True)

Identity = tuple[str, str, str, str]


def listable(lab: Lab) -> set[str]:
    resources = lab.kubectl("api-resources", "--verbs=list", "--output=name").split()
    return set(resources) - {"events.events.k8s.io"}  # the same events again


def identities(documents: list[Manifest]) -> Counter[Identity]:
    return Counter(
        (d["apiVersion"], d["kind"], d["metadata"].get("namespace", ""), d["metadata"]["name"])
        for d in documents
    )


@on_each_version
def test_every_kind_has_the_objects_that_kubectl_lists(lab: Lab) -> None:
    resources = listable(lab)
    earlier_events = identities(lab.get("events")["items"])
    bundle = collect(lab, "--no-logs").bundle
    listed = identities(lab.get(",".join(resources))["items"])

    collected = identities([json.loads(row["json"]) for row in bundle.rows("objects")])
    assert {row["target"] for row in bundle.rows("coverage", source="objects")} == resources
    assert collected - listed == Counter()
    # Events keep coming, so those made since the run began may be missing. Nothing else may.
    missing = listed - collected
    assert [key for key in missing if key[1] != "Event" or key in earlier_events] == []
    assert len(collected) > specimens.CONFIG_MAPS


@on_each_version
def test_a_sound_cluster_leaves_no_gap_and_coverage_counts_what_came(lab: Lab) -> None:
    run = default_run(lab)
    assert run.bundle.gaps() == {}
    assert run.gap_lines == []
    stored = Counter((row["api_group"], row["kind"]) for row in run.bundle.rows("objects"))
    attempts = run.bundle.rows("coverage", source="objects")
    assert stored == Counter({(row["api_group"], row["kind"]): row["items"] for row in attempts})


@on_each_version
def test_a_list_of_several_pages_comes_whole(lab: Lab) -> None:
    rows = default_run(lab).bundle.rows("objects", kind="ConfigMap", namespace="works")
    pages = sorted(row["name"] for row in rows if row["name"].startswith("page-"))
    assert pages == sorted(f"page-{number}" for number in range(specimens.CONFIG_MAPS))


@on_each_version
def test_a_custom_resource_comes_once_in_its_preferred_version(lab: Lab) -> None:
    row = default_run(lab).bundle.row("objects", kind="Widget")
    assert (row["api_group"], row["version"], row["name"]) == ("lab.invalid", "v1", "sprocket")
    assert json.loads(row["json"])["spec"] == {"teeth": 12}


@on_each_version
def test_each_event_comes_once(lab: Lab) -> None:
    events = default_run(lab).bundle.rows("objects", kind="Event")
    assert set(Counter(event["uid"] for event in events).values()) == {1}


@on_each_version
def test_an_object_is_stored_as_the_server_gives_it(lab: Lab) -> None:
    served = json.loads(lab.kubectl("get", "--raw=/api/v1/namespaces/default/services/kubernetes"))
    assert default_run(lab).bundle.document("Service", "kubernetes") == served


@on_each_version
def test_version_discovery_and_identity_are_saved(lab: Lab) -> None:
    bundle = default_run(lab).bundle
    documents = {row["path"]: json.loads(row["content"]) for row in bundle.rows("files")}
    assert documents["/version"]["gitVersion"].startswith(f"v{lab.version}.")
    for path in ("/apis", "/api/v1", "/apis/apps/v1", "/apis/lab.invalid/v1alpha1"):
        assert documents[path] == json.loads(lab.kubectl("get", f"--raw={path}"))

    fingerprint = lab.run(
        "openssl", "x509", "-in", lab.ca_file, "-noout", "-fingerprint", "-sha256"
    )
    assert bundle.manifest["cluster"] == {
        "uid": lab.get("namespace", "kube-system")["metadata"]["uid"],
        "service_uid": lab.get("service", "kubernetes", "default")["metadata"]["uid"],
        "ca_sha256": fingerprint.stdout.strip().partition("=")[2].replace(":", "").lower(),
    }


def test_one_namespace_comes_with_the_cluster_scoped_kinds(lab: Lab) -> None:
    run = collect(lab, "-n", "shop")
    assert {row["namespace"] for row in run.bundle.rows("objects")} == {"", "shop"}
    assert {row["namespace"] for row in run.bundle.rows("logs")} == {"shop"}
    assert run.bundle.row("coverage", target="pods")["namespace"] == "shop"
    assert run.gap_lines == ["skipped: all other namespaces: left out by -n shop"]


def test_excluded_namespaces_and_kinds_are_left_out_and_recorded(lab: Lab) -> None:
    run = collect(lab, "--exclude-namespace=works", "--exclude-kind=cm,Widget")
    for table in ("objects", "logs"):
        namespaces = {row["namespace"] for row in run.bundle.rows(table)}
        assert "shop" in namespaces
        assert "works" not in namespaces
    assert not {"ConfigMap", "Widget"} & {row["kind"] for row in run.bundle.rows("objects")}
    skipped = ["namespace works", "configmaps", "widgets.lab.invalid"]
    assert run.bundle.gaps() == dict.fromkeys(skipped, "skipped")


@pytest.mark.parametrize(
    ("option", "suggestion"),
    [("--exclude-kind=configmapz", "configmaps"), ("--exclude-namespace=work", "works")],
)
def test_a_misspelt_exclusion_stops_the_run(lab: Lab, option: str, suggestion: str) -> None:
    assert f"Did you mean {suggestion}?" in collect(lab, option).error
