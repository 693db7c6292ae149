"""A log that is read in parts gives the same rows as one that is read whole."""

import json

import pytest

from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.importers import loose, unpack
from tests.snapshot.importers.inputs import WEB, as_json, listing
from tests.snapshot.importers.test_journals import FIELDS, FORMS, MESSAGE

LINES = range(6000)


def clock(number):
    return f"{9 + number // 3600:02}:{number // 60 % 60:02}:{number % 60:02}"


def journal(number):
    sender = ("edge-7 kubelet[7]", "edge-7 containerd[8]", "edge-8 kubelet[7]")[number % 3]
    return f"Mar 14 {clock(number)} {sender}: line {number} {'x' * 60}\n    and more 上\n"


LOGS = {
    "journal.log": "".join(map(journal, LINES)),
    "newest-first.log": "".join(map(journal, reversed(LINES))),
    "utf-16.log": "".join(map(journal, LINES)).encode("utf-16"),
    "app.log": "".join(f"2025-03-14 {clock(n)} INFO line {n} {'x' * 60}\n" for n in LINES),
    "pods/shop_web_1/app/0.log": "".join(
        f"2025-03-14T{clock(n)}Z stdout F line {n} {'x' * 60}\n" for n in LINES
    ),
    **{
        f"{form}.log": "".join(FORMS[form].replace(MESSAGE, f"line {n}") for n in LINES)
        for form in ("json", "json-pretty", "export", "verbose")
    },
    "with-objects.txt": "".join(map(journal, LINES))
    + f"$ kubectl get pod web -o json\n{as_json(WEB)}",
    "pods.json": json.dumps(listing(*[WEB | {"notes": FIELDS}] * 1000), indent=2),
}


@pytest.fixture
def in_parts(monkeypatch):
    def cut():
        monkeypatch.setattr(unpack, "_PART_BYTES", 1)
        monkeypatch.setattr(loose, "_SAMPLE", 10_000)

    return cut


def rows(case):
    logs = case.table("logs").drop("capture").sort("node", "stream", "line")
    return case.names, logs.rows(), sorted(case.table("coverage").select("target", "items").rows())


@pytest.mark.parametrize("name", LOGS)
def test_the_same_rows(imported, in_parts, name):
    whole = rows(imported({name: LOGS[name]}))
    assert whole[0] or len(whole[1]) >= len(LINES)
    in_parts()
    assert rows(imported({name: LOGS[name]})) == whole


def test_a_secret_that_lies_across_a_cut_is_removed(imported, in_parts):
    values = "".join(f"  key{n}: c3VwZXJzZWNyZXQt{n:04}{'QUFB' * 100}\n" for n in range(400))
    log = f"{LOGS['app.log']}apiVersion: v1\ndata:\n{values}kind: Secret\n{LOGS['app.log']}"
    in_parts()
    messages = imported({"pods/shop_web_1/app/0.log": log}).table("logs")["message"]
    assert messages.str.contains("key399: ").any()
    assert not messages.str.contains("c3VwZX").any()


def test_only_a_log_may_be_too_large_to_read_whole(imported, in_parts, monkeypatch):
    in_parts()
    monkeypatch.setattr(unpack, "MAX_WHOLE_BYTES", 100_000)
    for name in ("journal.log", "app.log", "export.log", "pods/shop_web_1/app/0.log"):
        assert len(imported({name: LOGS[name]}).table("logs")) >= len(LINES)
    with pytest.raises(KubecoronerError, match=r"pods\.json is over the limit of 100.* no log"):
        imported({"pods.json": LOGS["pods.json"]})
