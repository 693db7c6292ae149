"""Nothing is lost in silence, nothing is concluded from absence, and nothing leaks."""

import base64
import gzip
import json
import random

import pytest
import yaml

from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.importers import unpack
from tests.snapshot.importers.inputs import (
    CART,
    FORMATS,
    SERVICE,
    WEB,
    Link,
    as_json,
    as_yaml,
    listing,
    tar,
    troubleshoot,
    typed,
    under,
    write,
    zipped,
)
from tests.support.command import kubecoroner
from tests.support.objects import resource, workload

PICTURE = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + random.Random(0).randbytes(2000)
PASSWORD = "planted-Password-51c0de77"
ENCODED = base64.b64encode(PASSWORD.encode()).decode()
SECRET = resource("Secret", "shop/database", data={"password": ENCODED})


@pytest.mark.parametrize("make", FORMATS)
def test_every_file_is_accounted_for(imported, make):
    files = make({"extra/screen.png": PICTURE, "extra/empty": "", "extra/link": Link("empty")})
    case = imported({"dump.tar": tar(files)}, as_folder=False)
    targets = [row["target"] for row in case.accounts]
    assert [name for name in files if not any(each.endswith(name) for each in targets)] == []
    assert len(targets) == len(set(targets))
    assert [row for row in case.accounts if row["status"] != "complete" and not row["detail"]] == []
    assert case.account_of("screen.png")["status"] in ("skipped", "unsupported")


class TestAbsence:
    NEEDY = workload("Deployment", "shop/web", spec={"serviceAccountName": "runner"})

    def missing(self, case):
        return [each.subject.name for each in case.findings if "service-account" in each.rule]

    def dump(self, files):
        own = {"deployments/shop.json": listing(self.NEEDY)}
        return troubleshoot(under("cluster-resources", own | files))

    def test_a_collected_kind_can_have_missing_objects(self, imported):
        files = {"serviceaccounts/shop.json": typed("ServiceAccount")}
        assert self.missing(imported(self.dump(files))) == ["runner"]

    @pytest.mark.parametrize(
        "files",
        [
            {},
            {"serviceaccounts/works.json": typed("ServiceAccount")},
            {"serviceaccounts/shop.json": '{"kind": "ServiceAccountList", "items": [{"meta'},
        ],
        ids=["no-such-kind", "another-namespace", "broken"],
    )
    def test_what_was_not_collected_is_not_missing(self, imported, files):
        assert self.missing(imported(self.dump(files))) == []

    def test_one_object_does_not_vouch_for_its_kind(self, imported):
        case = imported({"pod.json": CART, "service.json": SERVICE})
        assert case.collected(("", "Pod", "shop"), ("", "Service", "shop")) == [False, False]

    def test_a_list_of_one_namespace_does_not_vouch_for_another(self, imported):
        case = imported({"pods.json": listing(WEB, CART)})
        assert case.collected(("", "Pod", "works"), ("", "Service", "shop")) == [False, False]

    @pytest.mark.parametrize("path", ["pods.json", "cluster-resources/pods/shop.json"])
    @pytest.mark.parametrize(
        "part",
        [typed("Pod", WEB) | {"metadata": {"continue": "next-page"}}, listing(WEB, {"spec": {}})],
        ids=["one-page", "nameless-item"],
    )
    def test_part_of_a_list_is_not_all_of_it(self, imported, path, part):
        scopes = imported({path: part}).table("coverage").filter(source="objects")
        assert scopes.select("kind", "status").rows() == [("Pod", "truncated")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("cluster-resources/services/shop.json", as_json(typed("Service", SERVICE))[:150]),
        ("cluster-resources/services/shop.json", "[" * 100_000),
        ("cluster-resources/services/shop.json", PICTURE),
        ("cluster-resources/services/shop.json", '{"items": [1, {"metadata": "x"}]}'),
        ("cluster-resources/custom-resources/a.example.invalid/shop.yaml", "- a: [b\n- }"),
        ("more.zip", zipped({"a.log": "lost\n"})[:40]),
        ("more.log.gz", gzip.compress(PICTURE)[:30]),
    ],
    ids=["cut", "deep", "binary", "shapeless", "yaml", "zip", "gzip"],
)
def test_a_broken_file_costs_only_itself(imported, name, content):
    case = imported(troubleshoot({name: content}))
    assert case.names == ["Node node-1", "Pod shop/web"]
    assert case.messages(pod="web") == ["serving"]
    account = case.account_of(name)
    assert account["status"] != "complete"
    assert account["detail"]


def test_an_archive_that_was_cut_gives_what_came_before(imported):
    packed = gzip.compress(tar({"pod.json": WEB, "noise": random.Random(0).randbytes(400_000)}))
    case = imported({"dump.tgz": packed[:200_000]}, as_folder=False)
    assert case.names == ["Pod shop/web"]
    assert {"truncated", "failed"} & {row["status"] for row in case.accounts}


@pytest.mark.parametrize("files", [{}, {"empty.txt": ""}, {"a.zip": zipped({"b.png": PICTURE})}])
def test_nothing_recognisable_is_refused(imported, files):
    with pytest.raises(KubecoronerError, match="must-gather"):
        imported(files)


def test_the_refusal_names_what_was_tried_and_leaves_nothing(tmp_path):
    picture = write(tmp_path / "ticket", {"screen.png": PICTURE}) / "screen.png"
    error = kubecoroner("import", picture, "-o", tmp_path / "case.zip", expect=2).stderr
    assert [w for w in ("screen.png", "troubleshoot", "sosreport") if w not in error] == []
    assert list(tmp_path.iterdir()) == [picture.parent]


def test_a_path_that_does_not_exist_is_refused(tmp_path):
    done = kubecoroner("import", tmp_path / "typo", "-o", tmp_path / "case.zip", expect=2)
    assert "typo" in done.stderr


@pytest.mark.parametrize("pack", [None, tar, zipped])
def test_links_are_not_followed(imported, tmp_path, pack):
    outside = write(tmp_path / "outside", {"private.log": "not for the bundle\n"})
    files = {
        "pod.json": WEB,
        "file.log": Link(str(outside / "private.log")),
        "folder": Link(str(outside)),
    }
    case = imported({"dump": pack(files)} if pack else files)
    assert (case.names, case.messages()) == (["Pod shop/web"], [])
    assert [case.account_of(name)["status"] for name in ("file.log", "folder")] == ["skipped"] * 2


@pytest.mark.parametrize("pack", [tar, zipped])
def test_a_member_cannot_leave_its_archive(imported, tmp_path, pack):
    escaped = tmp_path / "escaped.json"
    files = {"pod.json": WEB, f"{'../' * 12}{str(escaped)[1:]}": CART, str(escaped): "{}"}
    case = imported({"dump": pack(files)})
    assert not escaped.exists()
    assert case.names == ["Pod shop/web"]
    assert [row["status"] for row in case.accounts if "../" in row["target"]] == ["skipped"]


class TestLimits:
    @pytest.mark.parametrize("pack", [tar, zipped])
    def test_members(self, imported, monkeypatch, pack):
        monkeypatch.setattr(unpack, "MAX_MEMBERS", 10)
        with pytest.raises(KubecoronerError, match="10"):
            imported({"dump": pack({f"{number}.log": "line\n" for number in range(20)})})

    @pytest.mark.parametrize("pack", [zipped, lambda files: gzip.compress(tar(files))])
    @pytest.mark.parametrize("limit", ["MAX_FILE_BYTES", "MAX_TOTAL_BYTES"])
    def test_expanded_size(self, imported, monkeypatch, pack, limit):
        monkeypatch.setattr(unpack, limit, 100_000)
        with pytest.raises(KubecoronerError, match="limit"):
            imported({"dump": pack({"pod.json": WEB, "a.log": "line\n" * 100_000})})

    def test_nesting(self, imported):
        files = {"pod.json": WEB}
        for _ in range(unpack.MAX_NESTING + 1):
            files = {"inner.zip": zipped(files)}
        with pytest.raises(KubecoronerError, match="inside one another"):
            imported(files)

    def test_an_alias_inside_a_string_does_not_need_the_slow_parser(self, imported, monkeypatch):
        monkeypatch.delattr(yaml, "load_all")
        text = "default: &default\n  pool: 5\nlive:\n  <<: *default\n"
        settings = resource("ConfigMap", "shop/settings", data={"database.yml": text})
        [document] = imported({"settings.yaml": as_yaml(settings)}).table("objects")["json"]
        assert json.loads(document)["data"]["database.yml"] == text

    def test_yaml_aliases_are_not_expanded_without_end(self, imported):
        text = as_yaml(CART) + "a0: &a0 [x, x]\n"
        text += "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(22))
        case = imported({"pod.json": WEB, "aliases.yaml": text})
        assert "Pod shop/web" in case.names
        assert case.table("objects")["json"].str.len_bytes().max() < 100_000


@pytest.mark.parametrize(
    "files",
    [
        {"secret.yaml": SECRET},
        {"secrets.json": typed("Secret", SECRET)},
        {"ticket.txt": f"Here it is: {json.dumps(SECRET)} thanks\n"},
        {"ticket.txt": f"$ kubectl get secret -o yaml\n{as_yaml(SECRET)}$ exit\n"},
        {"a.log": f"connecting with {PASSWORD}\n", "z.json": SECRET},
        {"pod.json": WEB, "cut.json": as_json(SECRET)[:-3]},
        {"cache/kubelet/secrets.v1.core/shop/database": SECRET, "pod.json": WEB},
        troubleshoot({"cluster-resources/custom-resources/secrets/shop.json": [SECRET]}),
    ],
    ids=["yaml", "typed", "pasted-json", "pasted-yaml", "logged", "cut", "cached", "dump"],
)
def test_secrets_are_redacted(imported, files):
    case = imported(files)
    assert case.names
    assert not case.holds(PASSWORD)
    assert not case.holds(ENCODED)
