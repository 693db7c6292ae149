"""What a real kubectl prints."""

import tempfile
from collections import Counter
from pathlib import Path

import pytest

from tests.lab import VERSIONS
from tests.lab.manifests import container, pod_spec, service, workload
from tests.snapshot.cluster import specimens
from tests.snapshot.cluster.command import collect
from tests.support.dumps import Imported

pytestmark = [pytest.mark.lab(specimens), pytest.mark.parametrize("lab", VERSIONS, indirect=True)]

FAULTY = "imported-faults"


@pytest.fixture
def folder(lab):
    """A folder that both the lab and the test can see."""
    return Path(tempfile.mkdtemp(dir=lab.folder))


@pytest.mark.parametrize("syntax", ["json", "yaml"])
@pytest.mark.parametrize("to_folder", [True, False], ids=["folder", "stdout"])
def test_cluster_info_dump(lab, folder, syntax, to_folder):
    dump = folder / "dump"
    # Given --namespaces, the kubectl of 1.18 dumps none at all.
    command = ["cluster-info", "dump", "--all-namespaces", f"--output={syntax}"]
    if to_folder:
        lab.kubectl(*command, f"--output-directory={dump}")
    else:
        dump.write_text(lab.kubectl(*command))
    case = Imported.of([dump], folder / "case.zip")

    kinds = ["Node", "Pod", "Service", "DaemonSet", "Deployment", "ReplicaSet"]
    listed = Counter(item["kind"] for item in lab.get(",".join(kinds))["items"])
    assert Counter(kind for kind in case.table("objects")["kind"] if kind != "Event") == listed
    assert case.object("Pod", "teller")["spec"] == lab.get("pod", "teller", "shop")["spec"]
    numbers = [str(number + 1) for number in range(specimens.COUNTED_LINES)]
    assert case.messages(pod="teller", container="count") == numbers
    assert case.messages(pod="teller", container="prepare") == ["prepared"]
    assert case.messages(namespace="works") == ["second run"]
    scopes = [("apps", "Deployment", "shop"), ("", "Secret", "shop")]
    assert case.collected(*scopes) == [True, False]


@pytest.fixture
def faults(lab):
    lab.create_namespaces(FAULTY)
    orphan = pod_spec(container("app"), serviceAccountName="absent")
    choosy = pod_spec(container("app"), nodeSelector={"disk": "none-has-this"})
    try:
        lab.apply(
            workload("Deployment", f"{FAULTY}/orphan", orphan),
            workload("Deployment", f"{FAULTY}/choosy", choosy),
            service(f"{FAULTY}/leftover"),
        )
        lab.wait_for_event("FailedCreate", "absent")
        lab.wait_for_event("FailedScheduling")
        yield
    finally:
        lab.kubectl("delete", "namespace", FAULTY)


@pytest.mark.usefixtures("faults")
def test_kubectl_get_gives_the_findings_of_a_collection(lab, folder):
    def verdicts(case):
        return {
            (each.rule, str(each.subject), each.severity, each.confidence, bool(each.caused_by))
            for each in case.findings
            if each.subject.namespace == FAULTY
        }

    kinds = ",".join(lab.kubectl("api-resources", "--verbs=list", "--output=name").split())
    for syntax in ("json", "yaml"):
        (folder / syntax).write_text(lab.kubectl("get", kinds, "-A", f"--output={syntax}"))
    run = collect(lab)
    assert run.process.returncode == 0, run.process.stderr
    collected = verdicts(Imported(run.output))
    assert len({rule for rule, *_ in collected}) >= 2

    for syntax in ("json", "yaml"):
        case = Imported.of([folder / syntax], folder / f"{syntax}.zip")
        assert verdicts(case) == collected
        assert not case.holds(specimens.PASSWORD)
