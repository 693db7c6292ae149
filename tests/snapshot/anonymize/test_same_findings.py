"""The diagnosis survives, and the names and addresses do not."""

import pytest

from tests.support.anonymized import addresses_in, all_text, comparable, names_in
from tests.support.command import SAMPLES, kubecoroner
from tests.support.dumps import Imported

QUICK = ("a-dual-stack", "c-yurthub")
DUMPS = {
    "iptables-aks": [],
    "must-gather-openshift.tar.xz": ["rhcloud", "ci-ln-xj8t7ct-86010", "origin-ci-int-aws"],
    "rancher-harvester.zip": [],
    "sosreport-charmed.tar.xz": ["juju-110cc2-k8stest-4"],
    "troubleshoot-k3d.tar.gz": [],
    "troubleshoot-kurl.tar.gz": [],
}


def check(plain, report, site_map, names=()):
    hidden = Imported(site_map.with_name("hidden.zip"))
    kubecoroner("merge", plain.path, "-o", hidden.path, "--anonymize", site_map)
    assert comparable(hidden.findings, site_map) == comparable(report.findings)
    assert hidden.report.not_checked == report.not_checked

    before, after = all_text(plain.path), all_text(hidden.path)
    names = {*names, *plain.table("objects").filter(kind="Node")["name"]}
    assert names_in(before, names) == names
    assert names_in(after, names) == set()
    assert addresses_in(before) or "kurl" in plain.path.name  # its collector hid them
    assert addresses_in(before) & addresses_in(after) == set()


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(path.stem, marks=() if path.stem in QUICK else pytest.mark.slow)
        for path in sorted(SAMPLES.glob("*.zip"))
    ],
)
@pytest.mark.long
def test_a_sample(name, sample_report, site_map):
    check(Imported(SAMPLES / f"{name}.zip"), sample_report(name), site_map)


@pytest.mark.slow
@pytest.mark.parametrize("name", DUMPS)
def test_a_real_dump(name, real_dump, site_map):
    check(real_dump(name), real_dump(name).report, site_map, DUMPS[name])
