import hashlib

import pytest

import kubecoroner as api
from tests.support.command import kubecoroner
from tests.support.tampering import (
    copy_of_sample,
    edit_manifest,
    fill_column,
    members_of,
    put_table,
    repack,
)


@pytest.fixture
def bundle(tmp_path):
    return copy_of_sample(tmp_path)


def garble_pages(bundle, table):
    data = members_of(bundle)[f"{table}.parquet"]
    put_table(bundle, table, data[:4] + b"\xff" * 2000 + data[2004:])


def test_a_whole_bundle_with_a_stowaway(bundle):
    repack(bundle, {"notes\x1b[2J\n.txt": "text"})
    out = kubecoroner("verify", bundle).stdout
    assert out.count("ok   ") == 5
    assert r"extra    notes\x1b[2J\n.txt" in out
    assert hashlib.sha256(bundle.read_bytes()).hexdigest() in out


def test_every_damaged_member_is_named(bundle):
    fill_column(bundle, "objects", "json", "{")
    garble_pages(bundle, "logs")
    repack(bundle, {"files.parquet": members_of(bundle)["files.parquet"][::-1]})
    repack(bundle, {"coverage.parquet": None})
    out = kubecoroner("verify", bundle, expect=1).stdout
    assert "rows whose json is not JSON" in out
    assert "DAMAGED  logs.parquet cannot be decoded" in out
    assert "DAMAGED  files.parquet does not match its checksum" in out
    assert "ok       yurthub_cache.parquet" in out
    assert "DAMAGED  coverage.parquet is missing" in out


def test_a_truncated_bundle_is_damaged_for_every_command(bundle, tmp_path):
    bundle.write_bytes(bundle.read_bytes()[:50_000])
    assert "its end is missing" in kubecoroner("verify", bundle, expect=1).stdout
    for command, *rest in (["analyze"], ["info"], ["sql", "from pods"], ["merge", "-o", "m.zip"]):
        refused = kubecoroner(command, bundle, *rest, expect=2, cwd=tmp_path)
        assert "is damaged: its end is missing" in refused.stderr


def test_what_cannot_be_judged_is_not_called_damaged(bundle, tmp_path):
    edit_manifest(bundle, lambda manifest: manifest.update(format_version=99))
    assert "Upgrade" in kubecoroner("verify", bundle, expect=2).stderr
    assert "not a kubecoroner bundle" in kubecoroner("verify", __file__, expect=2).stderr
    assert "No such file" in kubecoroner("verify", tmp_path / "absent", expect=2).stderr


@pytest.mark.parametrize(
    ("table", "column", "value", "words"),
    [
        ("objects", "json", "{", "json is not JSON"),
        ("coverage", "status", "fine", "status is unknown"),
        ("coverage", "target", None, "target is NULL"),
    ],
)
@pytest.mark.long
def test_analysis_blames_a_forbidden_value_on_the_bundle(bundle, table, column, value, words):
    fill_column(bundle, table, column, value)
    with api.open(bundle) as case, pytest.raises(api.KubecoronerError, match=f"damaged.*{words}"):
        case.findings()


def test_info_and_sql_do_so_too(bundle):
    fill_column(bundle, "logs", "time", 2**62)
    assert "time is out of range" in kubecoroner("info", bundle, expect=2).stderr
    garble_pages(bundle, "objects")
    refused = kubecoroner("sql", bundle, "from pods", expect=2)
    assert "damaged: objects.parquet cannot be decoded" in refused.stderr


@pytest.mark.parametrize("command", ["merge", "redact"])
def test_a_table_that_does_not_decode_is_not_copied(bundle, tmp_path, command):
    garble_pages(bundle, "logs")
    refused = kubecoroner(command, bundle, "-o", tmp_path / "copy.zip", expect=2)
    assert "damaged: logs.parquet cannot be decoded" in refused.stderr
    assert not (tmp_path / "copy.zip").exists()
