"""Redaction costs no finding in a real cluster with dozens of faults."""

import pytest

from kubecoroner.snapshot.bundle.writer import BundleWriter
from kubecoroner.snapshot.redact.redactor import Redactor
from kubecoroner.snapshot.rewrite import redact_bundle
from tests.queries import many_faults
from tests.snapshot.cluster.command import collect
from tests.support.dumps import Imported


@pytest.mark.lab(many_faults)
def test_the_findings_are_the_same_with_and_without_redaction(lab, tmp_path):
    raw = collect(lab, "--with-node", "--no-redact")
    assert all(capture["unredacted"] for capture in raw.bundle.manifest["captures"])
    with BundleWriter(tmp_path / "redacted.zip") as writer:
        redacted = redact_bundle(raw.output, writer, Redactor()).path
    before, after = (
        [(each.id, each.severity, each.summary) for each in Imported(path).findings]
        for path in (raw.output, redacted)
    )
    assert after == before != []
