"""A file gives the same result however it was saved."""

import codecs
import re

import pytest

from tests.snapshot.importers.inputs import (
    CART,
    IPTABLES_SAVE,
    WEB,
    as_json,
    as_yaml,
    listing,
    troubleshoot,
    utc,
    zipped,
)
from tests.support.objects import merged

pytestmark = pytest.mark.filterwarnings("ignore:.*guessed to be gb18030")

NOTE = "我们的集群升级之后有一个节点一直不能正常工作"
NOTED = merged(WEB, {"metadata": {"annotations": {"note": NOTE}}})
OBJECTS = {"json": as_json(listing(NOTED, CART)), "yaml": as_yaml(listing(NOTED, CART))}
JOURNAL = (
    f"Mar 14 11:00:00 edge-1 kubelet[7]: {NOTE}\nMar 14 11:00:01 edge-1 kubelet[7]: retrying\n"
)
JOURNAL_ROWS = [
    (utc(2025, 3, 14, 11), NOTE),
    (utc(2025, 3, 14, 11, 0, 1), "retrying"),
]


def crlf(text):
    return text.replace("\n", "\r\n")


SAVED = {
    "clean": str.encode,
    "powershell": lambda text: codecs.BOM_UTF16_LE + crlf(text).encode("utf-16-le"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: crlf(text).encode(),
    "gb18030": lambda text: text.encode("gb18030"),
    "colours": lambda text: re.sub(r"(?m)^.+$", "\x1b[1;34m\\g<0>\x1b[0m", text).encode(),
    "no-last-newline": lambda text: text.rstrip().encode(),
}
SURROUNDINGS = {
    "prompt": ("[root@edge-1 ~]# kubectl get pods -n shop\n", "[root@edge-1 ~]# "),
    "powershell": ("PS C:\\Users\\me> kubectl get pods -n shop\n", "PS C:\\Users\\me>\n"),
    "warning": ("Warning: v1 Endpoints is deprecated in v1.33+\n", ""),
    "klog": ("E0314 11:00:00.000000    7 memcache.go:287] couldn't get resource list: {}\n", ""),
    "fence": ("```json\n", "```\n"),
    "blank-lines": ("\n\n", "\n\n"),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("syntax", OBJECTS)
def test_objects(imported, syntax, saved):
    case = imported({"pods.txt": SAVED[saved](OBJECTS[syntax])})
    assert (case.object("Pod", "web"), case.object("Pod", "cart")) == (NOTED, CART)


@pytest.mark.parametrize("around", SURROUNDINGS)
@pytest.mark.parametrize("syntax", OBJECTS)
def test_objects_among_the_terminals_other_lines(imported, syntax, around):
    def evidence(text):
        case = imported({f"pods.{syntax}": text})
        scopes = case.table("coverage").filter(source="objects", status="complete")
        objects = case.object("Pod", "web"), case.names
        return objects, scopes.select("kind", "namespace").rows(), case.messages()

    above, below = SURROUNDINGS[around]
    assert evidence(above + OBJECTS[syntax] + below) == evidence(OBJECTS[syntax])


@pytest.mark.parametrize("saved", SAVED)
def test_logs(imported, saved):
    assert imported({"kubelet.log": SAVED[saved](JOURNAL)}).logs("time", "message") == JOURNAL_ROWS


@pytest.mark.parametrize("date", ["3月 14", " 3月 14", "03月 14"])
def test_a_journal_in_chinese(imported, date):
    case = imported({"kubelet.log": JOURNAL.replace("Mar 14", date).encode("gb18030")})
    assert case.logs("time", "message") == JOURNAL_ROWS


def test_one_bad_byte_does_not_change_a_logs_encoding(imported):
    case = imported({"kubelet.log": JOURNAL.encode() * 20 + b"Mar 14 11:00:02 edge-1 k[7]: \xe7\n"})
    assert case.logs("time", "message")[:2] == JOURNAL_ROWS


@pytest.mark.parametrize("saved", ["powershell", "bom", "colours"])
def test_packet_rules(imported, saved):
    (content,) = imported({"rules": SAVED[saved](IPTABLES_SAVE)}).table("files")["content"]
    assert content.endswith(IPTABLES_SAVE[IPTABLES_SAVE.index("*nat") :])


def test_a_dumps_own_files_may_have_been_saved_again(imported):
    files = {"cluster-resources/pods/shop.json": SAVED["powershell"](OBJECTS["json"])}
    assert imported(troubleshoot(files)).object("Pod", "web") == NOTED


def test_blank_lines_after_a_journal_are_not_entries(imported):
    assert imported({"kubelet.log": f"{JOURNAL}\n  \n"}).logs("time", "message") == JOURNAL_ROWS


@pytest.mark.parametrize("syntax", OBJECTS)
def test_objects_copied_from_a_web_page(imported, syntax):
    case = imported({"pods.txt": OBJECTS[syntax].replace(" ", "\xa0")})
    assert case.object("Pod", "web") == NOTED


def test_a_log_copied_from_a_web_page(imported):
    case = imported({"app.log": "2026-01-02T03:04:07Z\xa0ERROR\xa0disk\n"})
    assert case.logs("time", "message") == [(utc(2026, 1, 2, 3, 4, 7), "ERROR\xa0disk")]


def test_an_object_without_a_name_is_said_to_lack_one(imported):
    nameless = as_yaml(WEB | {"metadata": {"generateName": "web-"}})
    account = imported({"a.yaml": nameless, "b.json": CART}).account_of("a.yaml")
    assert "lack a name" in account["detail"]


def test_ascii_in_utf16_needs_no_byte_order_mark(imported):
    assert imported({"pods.txt": as_json(WEB).encode("utf-16-le")}).object("Pod", "web") == WEB


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030"])
def test_a_zip_that_does_not_state_the_encoding_of_its_names(imported, encoding):
    name = NOTE.encode(encoding)
    packed = zipped({f"{'x' * len(name)}/pods.json": WEB}).replace(b"x" * len(name), name)
    assert imported({"a.zip": packed}).account_of(f"{NOTE}/pods.json")["items"] == 1
