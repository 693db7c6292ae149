"""Terminal transcripts: their commands, what is joined from them, and their time."""

import json
import random
import zipfile
from textwrap import indent

import pytest

from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.importers.capture_time import Dating
from kubecoroner.snapshot.importers.contents import DumpContents, Log
from kubecoroner.snapshot.importers.log_owners import settle_owners
from kubecoroner.snapshot.importers.printed.assembly import add_printed
from kubecoroner.snapshot.importers.printed.outputs import settle_namespaces
from kubecoroner.snapshot.importers.transcript.prompts import typed_on
from kubecoroner.snapshot.importers.transcript.reader import Transcript
from tests.snapshot.importers.inputs import WEB, as_yaml, listing, utc
from tests.support.objects import resource

POD = "web-6d5f8c7b9-x2k4q"
TABLE = f"""\
NAME                  READY   STATUS             RESTARTS      AGE
{POD}   0/1     CrashLoopBackOff   3 (20s ago)   100s
web-6d5f8c7b9-zzzzz   1/1     Running            0             100s
"""
DESCRIPTION = f"""\
Name:             {POD}
Namespace:        shop
Priority:         0
Node:             oak-1/192.0.2.10
Start Time:       Tue, 04 Jul 2017 20:00:00 +0800
Labels:           app=web
Status:           Running
Controlled By:    ReplicaSet/web-6d5f8c7b9
Containers:
  app:
    Image:          registry.example/web:2
    State:          Waiting
      Reason:       CrashLoopBackOff
    Ready:          False
    Restart Count:  3
    Environment:
      DB_PASSWORD:  planted-51c0de77
Events:
  Type     Reason   Age                From     Message
  ----     ------   ----               ----     -------
  Warning  BackOff  10s (x4 over 70s)  kubelet  Back-off restarting failed container
"""
EVENTS = f"""\
LAST SEEN   TYPE      REASON    OBJECT                    MESSAGE
10s         Warning   BackOff   pod/{POD}   Back-off restarting failed container
"""
JOURNAL = "Jul 04 20:01:00 oak-1 kubelet[7]: syncing\n"
SESSION = (
    f"root@oak-1:~# kubectl get pods -n shop\n{TABLE}"
    f"root@oak-1:~# kubectl -n shop describe po {POD}\n{DESCRIPTION}"
    f"root@oak-1:~# kubectl get ev -nshop\n{EVENTS}"
    f"root@oak-1:~# kubectl logs -p {POD} -n shop\nno database\n"
    "root@oak-1:~# kubectl logs deploy/web -n shop\nserving\n"
    "root@oak-1:~# kubectl get svc -n shop\nNo resources found in shop namespace.\n"
    f"root@oak-1:~# journalctl -xeu kubelet\n{JOURNAL}"
)


def read(text):
    """As an import does it, but without writing a bundle."""
    contents = DumpContents("loose files", frozenset())
    transcript = Transcript(text, contents, Log(parts=[lambda: text], origin="t.txt"))
    transcript.read_outputs()
    transcript.read_the_rest()
    namespace = settle_namespaces(contents.outputs, contents.objects.values())
    dating = Dating(contents, utc(2026, 1, 1, 0))
    add_printed(contents, dating.timeline.times_run(dating.before_reading_logs().time))
    settle_owners(contents, namespace)
    return contents


def whole(text):
    return {(kind.name, namespace) for kind, namespace in read(text).scopes}


def capture_of(case):
    with zipfile.ZipFile(case.path) as bundle:
        return json.loads(bundle.read("manifest.json"))["captures"][0]


def test_a_session_becomes_objects_logs_and_a_time(imported):
    case = imported({"t.txt": SESSION}, as_folder=False)
    assert case.counts == {"Pod": 2, "Event": 1}
    metadata = case.object("Pod", POD)["metadata"]
    assert metadata["creationTimestamp"] == "2017-07-04T12:00:00Z"
    assert metadata["annotations"] == {
        "kubecoroner/partial": "table,describe",
        "kubecoroner/source": "t.txt:6-26",
    }
    other = case.object("Pod", "web-6d5f8c7b9-zzzzz")["metadata"]
    assert other["ownerReferences"][0]["name"] == "web-6d5f8c7b9"
    event = json.loads(case.table("objects").filter(kind="Event")["json"].item())
    assert (event["count"], event["lastTimestamp"]) == (4, "2017-07-04T12:01:30Z")
    assert capture_of(case)["started"] == "2017-07-04T12:01:40Z"
    assert set(case.logs("pod", "previous", "unit", "message")) == {
        (POD, True, None, "no database"),
        ("web-6d5f8c7b9-zzzzz", False, None, "serving"),
        (None, False, "kubelet", "syncing"),
    }
    assert case.logs("time", unit="kubelet") == [(utc(2017, 7, 4, 12, 1),)]
    lines = case.table("files").filter(probe="text")["content"].item().split("\n")
    assert (lines[5], len(lines)) == (f"Name:             {POD}", SESSION.count("\n") + 1)
    assert not case.holds("planted-51c0de77")


@pytest.mark.parametrize(
    ("prompt", "host"),
    [
        ("(base) ana@oak-1:~/my work$ ", "oak-1"),
        ("[root@oak-1 ~]# ", "oak-1"),
        ("ana@oak-1 ~ % ", "oak-1"),
        ("ana@oak-1 ~/w (main)> ", "oak-1"),
        ("oak-1:~ # ", "oak-1"),
        ("oak-1:work ana$ ", "oak-1"),
        ("PS C:\\Users\\ana> ", None),
        ("➜  work git:(main) ✗ ", None),
        ("bash-5.1$ ", None),
        ("# ", None),
        ("On the master: ", None),
    ],
)
def test_prompts(prompt, host):
    typed = typed_on(f"{prompt}kubectl get pods -A")
    assert (typed.command, typed.host) == ("kubectl get pods -A", host)
    assert ("Pod", None) in whole(f"{prompt}kubectl get pods -A\nNo resources found\n")


def test_only_a_plain_command_and_an_uncut_table_make_a_list_whole():
    for command in ("sudo k3s kubectl get po -n shop", "oc get pods --namespace=shop | tee a"):
        assert whole(f"$ {command}\n{TABLE}") == {("Pod", "shop")}
    for ending in ("-l app=web", "| head -3", POD, "-n $NS", "-w", "; kubectl get svc"):
        assert whole(f"$ kubectl get pods {ending}\n{TABLE}") == set(), ending
    assert whole(TABLE) == whole(f"$ kubectl get pods\n{TABLE}...\n") == set()
    assert whole("$ kubectl get pods\n$ kubectl get svc\n") == set()
    assert whole(f"$ kubectl get pods -l app=web -o yaml\n{as_yaml(listing(WEB))}") == set()


@pytest.mark.parametrize(
    "text",
    [
        indent(SESSION, "> > "),
        indent(SESSION, "2024-05-06T07:08:09.1234567Z "),
        "".join(f"{n:6}\t{line}" for n, line in enumerate(SESSION.splitlines(True), 1)),
        "1. I ran:\n\n" + indent(f"```console\n{SESSION}```\n", "   "),
        f"See:\n{{code:bash}}{SESSION.rstrip()}{{code}}\n",
    ],
    ids=["mail", "timestamps", "cat-n", "markdown", "jira"],
)
def test_what_stands_before_each_line_makes_no_difference(text):
    plain, found = read(SESSION), read(text)
    assert (found.objects.keys(), found.scopes) == (plain.objects.keys(), plain.scopes)
    assert [log.start() for log in found.logs if log.pod] == ["no database\n", "serving\n"]


def test_a_log_hides_no_object_and_gives_none_that_it_quotes():
    log, pod = JOURNAL * 100, as_yaml(WEB)
    assert len(read(log + pod).objects) == len(read(pod + log).objects) == 1
    assert len(read(indent(pod, "+")).objects) == 1
    assert read(log + pod + log).objects == {}


def test_a_manifest_adds_only_what_kubectl_does_not_print(imported):
    container = {"name": "app", "image": "web:1", "command": ["old"], "imagePullPolicy": "Never"}
    head = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": POD}}
    gone = head | {"kind": "Service", "metadata": {"name": "web", "namespace": "shop"}}
    manifests = as_yaml(head | {"spec": {"containers": [container]}}) + "---\n" + as_yaml(gone)
    case = imported({"t.txt": SESSION, "app.yaml": manifests})
    (found,) = case.object("Pod", POD)["spec"]["containers"]
    assert (found["image"], found["imagePullPolicy"]) == ("registry.example/web:2", "Never")
    assert "command" not in found
    assert case.counts == {"Pod": 2, "Event": 1}
    assert case.table("files").filter(probe="manifest")["path"].item() == "Service/shop/web"


def test_refusals_go_to_coverage():
    contents = read(
        '$ kubectl get sa runner -n shop\nError from server (NotFound): serviceaccounts "runner" '
        "not found\n$ kubectl get nodes\nError from server (Forbidden): nodes is forbidden: no\n"
    )
    rows = [(row.kind, row.namespace, row.name, row.status) for row in contents.coverage]
    assert rows == [
        ("ServiceAccount", "shop", "runner", "complete"),
        ("Node", None, None, "forbidden"),
    ]
    assert (contents.scopes, contents.logs) == ({}, [])


def test_a_hosts_commands_reach_the_views(imported):
    outputs = {
        "ip a": "2: eth0: <UP> mtu 1500\n    inet 192.0.2.10/24 scope global eth0",
        "df -h": "Filesystem Size Used Avail Use% Mounted on\n/dev/sda1 10G 9.0G 1.0G 90% /",
        "crictl images": "IMAGE TAG IMAGE ID SIZE\nr.example/web 2 0123456789abc 9MB",
    }
    text = "".join(f"[root@oak-1 ~]# {typed}\n{output}\n" for typed, output in outputs.items())
    query = """SELECT node, address, available, image
        FROM host_addresses JOIN host_disks USING (node) JOIN host_images USING (node)"""
    assert imported({"t.txt": text}).sql(query) == [
        ("oak-1", "192.0.2.10", 1 << 30, "r.example/web:2")
    ]


def test_other_files(imported):
    files = {
        "pod.json": WEB,
        "web-previous.log": "its own\n",
        "web-proxy.log": "another's\n",
        "alert.txt": "HighLatency is firing\n",
        "db-password": "correct horse\n",
    }
    case = imported(files)
    assert set(case.logs("pod", "previous")) == {("web", True), (None, False)}
    assert case.table("files")["content"].to_list() == ["HighLatency is firing\n"]
    assert case.account_of("alert.txt")["status"] == "skipped"


def test_the_evidence_gives_the_year_and_the_zone_or_the_date_is_unknown(imported):
    line = 'Mar 10 17:30:00 oak-1 containerd[7]: time="2023-03-10T17:30:00+05:30" msg=up\n'
    capture = capture_of(imported({"journal.log": line}))
    assert (capture["started"], capture["utc_offset"]) == ("2023-03-10T12:00:00Z", 19800)
    assert imported({"t.txt": TABLE}).report.site.captured is None


@pytest.mark.parametrize(("local", "hours"), [("20:00:00", 8), ("06:00:00", -6)])
def test_other_evidence_says_which_zone_cst_is(local, hours):
    unit = (
        "● kubelet.service - kubelet\n   Loaded: loaded (/etc/kubelet.service; enabled)\n"
        f"   Active: active (running) since Tue 2017-07-04 {local} CST; 2min ago\n\n"
    )
    contents = read(unit + DESCRIPTION.replace("20:00:00 +0800", "12:00:00 +0000"))
    assert Dating(contents, None).utc_offset == hours * 3600


def test_two_clusters_are_refused(imported):
    namespace = resource("Namespace", "kube-system")
    files = {
        f"{uid}.json": namespace | {"metadata": {"name": "kube-system", "uid": uid}} for uid in "ab"
    }
    with pytest.raises(KubecoronerError, match=r"a\.json and .*b\.json are from different clu"):
        imported(files)


def test_mangled_text_gives_no_crash_and_no_name_that_it_does_not_show():
    chance = random.Random(14)
    scraps = ["\n", " ", "```\n", "$ ", "> ", "|", "'", "\\\n", "9" * 30, ":", "/", "-", "\t", ""]
    for _ in range(150):
        text = SESSION
        for _ in range(chance.randint(1, 12)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(scraps) + text[at + chance.choice((0, 1, 5, 60)) :]
        for item in read(text).objects.values():
            name = json.loads(item.json).get("involvedObject", {}).get("name", item.name)
            assert name in text, text
