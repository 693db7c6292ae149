"""kubectl on a bundle that has gaps, and no discovery documents."""

import json
import os
import subprocess
from base64 import b64decode, b64encode

import pytest
import ryaml
import urllib3

from kubecoroner.analysis.serve.access import Access
from kubecoroner.analysis.serve.server import serving
from kubecoroner.snapshot.bundle.schema import Coverage
from tests.cli.test_browse import fill
from tests.support import objects as o
from tests.support.clients import client
from tests.support.site import Site


class Served:
    def __init__(self, folder, kubeconfig):
        self._folder = folder
        (folder / "config").write_text(kubeconfig)
        config = ryaml.loads(kubeconfig)
        cluster = config["clusters"][0]["cluster"]
        self._server, self.token = cluster["server"], config["users"][0]["user"]["token"]
        authority = b64decode(cluster["certificate-authority-data"]).decode()
        self._pool = urllib3.PoolManager(ca_cert_data=authority, retries=False, timeout=60)

    def kubectl(self, arguments, expect=0):
        own = {"KUBECONFIG": str(self._folder / "config"), "HOME": str(self._folder)}
        command = [client("kubectl"), *arguments.split()]
        done = subprocess.run(command, env=os.environ | own, capture_output=True, text=True)
        assert done.returncode == expect, done.stderr
        return done

    def lines(self, arguments):
        return [" ".join(line.split()) for line in self.kubectl(arguments).stdout.splitlines()]

    def request(self, path, method="GET", authorization=None):
        given = f"Bearer {self.token}" if authorization is None else authorization
        return self._pool.request(method, self._server + path, headers={"Authorization": given})


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("serve")
    site = Site(folder / "site.zip")
    fill(site)
    usage = {"cpu": "250m", "memory": "64Mi"}
    metrics = {"api_version": "metrics.k8s.io/v1beta1", "timestamp": o.ago(0), "window": "15s"}
    site.add(
        o.resource("PodMetrics", "bank/db", containers=[{"name": "a", "usage": usage}], **metrics),
        o.resource("NodeMetrics", o.NODE, usage=usage, **metrics),
        o.resource("Secret", "shop/login", data={"key": b64encode(b"k3!" * 4).decode()}),
        o.pod("bank/silent"),
        *(o.resource("ConfigMap", f"many/n{number:04}") for number in range(1203)),
    )
    site.withhold("Secret", status="truncated")
    site.withhold("Ingress")
    site.records.append(Coverage(source="logs", target="bank/db/app", status="truncated"))
    access = Access()
    with site.opened() as bundle, serving(bundle, access) as port:
        yield Served(folder, access.kubeconfig("site", port))


@pytest.mark.parametrize("authorization", ["", "Bearer ", "Bearer wrong", "Basic {}", "Bearer é"])
@pytest.mark.parametrize("path", ["/version", "/api/v1/pods", "/nowhere"])
def test_a_request_without_the_token_is_refused(served, path, authorization):
    answer = served.request(path, authorization=authorization.format(served.token))
    assert (answer.status, answer.json()["reason"]) == (401, "Unauthorized")


def test_ages_count_from_the_capture(served):
    assert served.lines("get po -n shop")[1:] == [
        "web-1 1/1 Running 0 60m",
        "web-2 0/1 CrashLoopBackOff 3 (4m ago) 60m",
    ]


def test_kinds_come_from_the_objects_and_their_definitions(served):
    assert served.lines("get gs") == ["NAME READY", "g True"]
    assert "deployment.apps/web" in served.kubectl("get all -n shop -o name", expect=1).stdout


def test_top(served):
    assert served.lines("top pods -n bank --no-headers") == ["db 250m 64Mi"]
    assert served.lines("top nodes --no-headers")[0].startswith(f"{o.NODE} 250m ")


@pytest.mark.parametrize("size", [0, 150, 500, 501, 1203])
def test_pages_hold_each_object_once(served, size):
    listed = served.lines(f"get cm -n many -o name --chunk-size={size}")
    assert listed == [f"configmap/n{number:04}" for number in range(1203)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("get ingress", "(NotCollected): The bundle has no ingresses.networking.k8s.io in"),
        ("get ingress web", "forbidden (no permission to read)"),
        ("get priorityclasses", "not collected"),
        ("get secrets -n bank", "truncated"),
        ("get pod nope", '(NotFound): pods "nope" not found'),
        ("get pods --field-selector spec.nodename=a", "field label not supported: spec.nodename"),
        ("get deploy web -n shop --subresource=scale", "does not hold deployments/scale"),
        ("get deployments.v2.apps", "doesn't have a resource type"),
        ("logs -n bank silent", "The log bank/silent/app was not collected"),
        ("explain pod", "it does not hold /openapi"),
        ("delete pod -n shop web-1", "(MethodNotAllowed): This is a bundle, not a cluster"),
        ("scale -n shop deploy/web --replicas=0", "nothing can be changed"),
        ("exec -n shop web-1 -- true", "This is a bundle, not a cluster"),
        ("auth can-i list pods --as=bob", "--saved who-can"),
    ],
)
def test_what_it_cannot_do_is_an_error_that_says_why(served, arguments, message):
    done = served.kubectl(arguments, expect=1)
    assert message in done.stderr
    assert done.stdout == ""


def test_an_empty_list_is_given_only_where_it_was_collected(served):
    assert served.kubectl("get pods").stderr == "No resources found in default namespace.\n"


def test_a_part_comes_with_a_warning(served):
    assert "Some secrets may be missing: truncated" in served.kubectl("get secrets -A").stderr
    assert "bank/db/app: truncated" in served.kubectl("logs -n bank db").stderr


def test_a_secret_has_a_stand_in_of_its_length(served):
    [value] = served.lines("get secret -n shop login -o jsonpath={.data.key}")
    assert b64decode(value) == b"[redacted]**"


def test_a_log_counts_from_the_capture_and_cannot_act_on_the_terminal(served):
    assert served.lines("logs -n shop web-1 --since=5m") == [r"three \x1b]0;title\x07"]


@pytest.mark.parametrize(("verb", "answer"), [("list", "yes"), ("delete", "no")])
def test_access_reviews(served, verb, answer):
    done = served.kubectl(f"auth can-i {verb} pods", expect=int(answer == "no"))
    assert done.stdout.split()[0] == answer


@pytest.mark.parametrize(
    ("query", "types"),
    [
        ("", ["ADDED", "ADDED"]),
        ("&resourceVersion=1", []),
        ("&resourceVersion=1&sendInitialEvents=true", ["ADDED", "ADDED", "BOOKMARK"]),
    ],
)
def test_a_watch_gives_the_state_and_then_nothing(served, query, types):
    answer = served.request(f"/api/v1/namespaces/shop/pods?watch=1&timeoutSeconds=1{query}")
    assert [json.loads(line)["type"] for line in answer.data.splitlines()] == types


@pytest.mark.parametrize(
    "query", ["limit=-1", "continue=1;--", "labelSelector=a%3Db%27--", "fieldSelector=x"]
)
def test_a_malformed_query_is_a_bad_request(served, query):
    answer = served.request(f"/api/v1/pods?{query}")
    assert (answer.status, answer.json()["kind"]) == (400, "Status")


def test_a_name_stays_text(served):
    assert served.request("/api/v1/namespaces/shop/pods/x'%20OR%20'1'='1").status == 404
