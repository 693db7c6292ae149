"""Less evidence makes no new root cause, and each finding that goes is listed as not checked."""

from functools import cache

import pytest

from tests.queries import many_faults
from tests.snapshot.cluster.command import collect
from tests.support import degrading
from tests.support.command import SAMPLES
from tests.support.degrading import degraded, some_losses, violations

pytestmark = pytest.mark.long

report_of = cache(degrading.report_of)

QUICK = [
    ("healthy", degrading.drop_kind, "Pod"),
    ("healthy-edge", degrading.redact, degrading.ADDRESSES),
    ("healthy-edge", degrading.halve_probe, "iptables"),
    ("healthy-edge", degrading.drop_statuses, "Pod"),
    ("healthy-edge", degrading.drop_times, "logs"),
    ("b-kube-dns", degrading.drop_kind, "ServiceAccount"),
    ("b-kube-dns", degrading.drop_namespace, "kube-system"),
    ("b-kube-dns", degrading.drop_probe, "iptables"),
]


def violations_after(bundle, loss, what, folder):
    after = degrading.report_of(degraded(bundle, loss, what, folder / "less.zip"))
    return [f"{loss.__name__} {what}: {each}" for each in violations(report_of(bundle), after)]


@pytest.mark.parametrize(("sample", "loss", "what"), QUICK)
def test_each_kind_of_loss(sample, loss, what, tmp_path):
    assert violations_after(SAMPLES / f"{sample}.zip", loss, what, tmp_path) == []


@pytest.mark.slow
@pytest.mark.parametrize("bundle", sorted(SAMPLES.glob("*.zip")), ids=lambda path: path.stem)
def test_seeded_losses(bundle, tmp_path):
    losses = some_losses(bundle, seed=1)
    assert [v for loss in losses for v in violations_after(bundle, *loss, tmp_path)] == []


@pytest.mark.slow
@pytest.mark.lab(many_faults)
def test_seeded_losses_among_many_faults(lab, tmp_path):
    bundle = collect(lab, "--with-node").output
    losses = some_losses(bundle, seed=1, each=2)
    assert [v for loss in losses for v in violations_after(bundle, *loss, tmp_path)] == []
