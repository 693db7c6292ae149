import io
import json
from contextlib import nullcontext
from unittest.mock import patch

import pytest
import ryaml
from typer.testing import CliRunner

from kubecoroner import opening
from kubecoroner.analysis.browse import object_output
from kubecoroner.analysis.browse.columns import pod_status
from kubecoroner.analysis.browse.log_search import Logs
from kubecoroner.analysis.browse.object_fields import Fields, short_duration
from kubecoroner.cli import app
from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.bundle.schema import Coverage
from tests.support import objects as o
from tests.support.command import SAMPLES, kubecoroner
from tests.support.site import Site

ERROR = "E0314 12:00:00.000000 1 main.go:1] "
REPEATS = [
    "dial tcp 10.0.0.1:53: refused",
    "dial tcp 10.0.0.22:53: refused",
    "dial tcp [fd00::1]:53: refused",
    "answered with status 404",
    "answered with status 500",
]


def fill(site):
    web = o.workload("Deployment", "shop/web", 2)
    crashing = o.status(o.waiting("CrashLoopBackOff"), o.exited(137, "OOMKilled", age=4), 3)
    first, second = o.pod_of(web), o.pod_of(web, crashing, number=2)
    other = o.pod(
        "bank/db", labels={"a.io/tier": "db", "rank": "3"}, metadata={"managedFields": [{}]}
    )
    gone = o.pod("shop/gone")
    column = {"name": "Ready", "jsonPath": '.status.conditions[?(@.type=="Ready")].status'}
    definition = o.resource(
        "CustomResourceDefinition",
        "geese.farm.io",
        api_version="apiextensions.k8s.io/v1",
        spec={
            "group": "farm.io",
            "scope": "Cluster",
            "names": {"kind": "Goose", "plural": "geese", "shortNames": ["gs"]},
            "versions": [{"name": "v1", "additionalPrinterColumns": [column]}],
        },
    )
    conditions = [o.condition("Fed", False), o.condition("Ready", True)]
    goose = o.resource("Goose", "g", api_version="farm.io/v1", status={"conditions": conditions})
    service = o.service("shop/web", selector={"app": "web"})
    site.add(o.node(), web, first, second, other, definition, goose, service)
    site.add(o.event(other, "FailedMount", "no disk"), o.event(gone, "Evicted", "no room"))
    site.add(o.event(first, "Pulled", "an image", type="Normal"))
    site.add(o.event(o.node("edge"), "Starting", "Starting kubelet.", type="Normal", age=40))
    site.withhold("Secret")
    site.log(first, (30, "one"), (8, ERROR + "broken 1"), (2, "three \x1b]0;title\x07"))
    site.log(second, (7, ERROR + "broken 2"), (6, "level=warn slow"))
    site.log(second, (9, "before"), previous=True)
    site.log(other, *(ERROR + line for line in REPEATS))
    site.records.append(
        Coverage(source="logs", target="bank/db/agent", status="truncated", detail="too large")
    )
    host = site.host("edge", booted=100)
    host.capture.clock_offset = 3600.0
    host.journal("kubelet", (-10, ERROR + "no node yet"), (-10, ERROR + "no lease yet"))
    host.journal("containerd", (-55, ERROR + "no snapshot"))


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("browse") / "site.zip")
    fill(site)

    def run(command, *arguments):
        with patch.object(opening, "open_or_import", lambda _, at: nullcontext(bundle)):
            done = CliRunner().invoke(
                app, [command, "site.zip", *arguments], catch_exceptions=False
            )
        assert done.exit_code == 0, done.output
        return done

    with site.opened() as bundle:
        yield run


def lines(done):
    return [" ".join(line.split()) for line in done.stdout.splitlines()]


def entries(run, *arguments):
    return json.loads(run("timeline", *arguments, "--format", "json").stdout)


def test_pods_have_kubectls_columns(run):
    assert lines(run("get", "po", "-n", "shop")) == [
        "NAME READY STATUS RESTARTS AGE",
        "web-1 1/1 Running 0 60m",
        "web-2 0/1 CrashLoopBackOff 3 (4m ago) 60m",
    ]


@pytest.mark.parametrize("word", ["deploy", "Deployment", "deployments.apps", "deploy.v1.apps"])
def test_kinds_are_found_without_discovery(run, word):
    assert lines(run("get", word, "-A", "-o", "name")) == ["deployment.apps/web"]


@pytest.mark.parametrize("word", ["gs", "geese.farm.io"])
def test_a_custom_resource_has_its_definitions_columns(run, word):
    assert lines(run("get", word)) == ["NAME READY", "g True"]


@pytest.mark.parametrize(
    ("selector", "names"),
    [
        ("a.io/tier==db", "db"),
        ("app!=web", "db"),
        ("app in (x, web),!rank", "web-1 web-2"),
        ("app notin (web),rank", "db"),
        ("rank>2", "db"),
        ("rank<2", ""),
    ],
)
def test_selectors(run, selector, names):
    listed = lines(run("get", "pods", "-A", "-l", selector, "-o", "name"))
    assert listed == [f"pod/{name}" for name in names.split()]


@pytest.mark.parametrize(("format", "load"), [("json", json.loads), ("yaml", ryaml.loads)])
def test_documents(run, format, load):
    one = load(run("get", "pod/db", "-n", "bank", "-o", format).stdout)
    assert "managedFields" not in one["metadata"]
    assert load(run("get", "pods", "-n", "bank", "-o", format).stdout)["items"] == [one]
    assert load(run("get", "pods", "-o", format).stdout)["items"] == []


def test_none_forbidden_and_not_collected_differ(run):
    assert "There was no pod in namespace default. Found in: bank, shop." in run("get", "po").stderr
    assert "forbidden" in run("get", "secrets").stderr
    assert "not collected" in run("get", "limits").stderr + run("get", "pc").stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("get podz", "Did you mean pod"),
        ("get pod db", "Found in: bank"),
        ("get pods -l a=b=c", "not a label selector"),
        ("logs db", "Found in: bank"),
        ("logs db -n bank -c typo", "It has: bank/db/app"),
        ("logs --unit typo", "It has: containerd, kubelet"),
        ("logs --grep (", "not a regular expression"),
        ("timeline web", "not KIND/NAME"),
        ("timeline deploy/web", "Found in: shop"),
    ],
)
def test_mistakes_are_named(run, arguments, message):
    with pytest.raises(KubecoronerError, match=message):
        run(*arguments.split())


@pytest.mark.parametrize(
    ("pod", "status"),
    [
        (o.pod("a/b", metadata={"deletionTimestamp": o.ago(1)}), "Terminating"),
        (o.pod("a/b", o.status(o.exited(0, "Completed")), phase="Succeeded"), "Completed"),
        (o.pod("a/b", o.status(o.exited(3, None))), "ExitCode:3"),
        (o.pod("a/b", spec={"initContainers": [{}]}, init=[o.status()]), "Init:0/1"),
        (o.pod("a/b", init=[o.status(o.exited(1), name="i")], phase="Pending"), "Init:Error"),
        (o.unscheduled("a/b"), "Pending"),
    ],
)
def test_pod_status(pod, status):
    assert pod_status.status(Fields(pod, o.NOW)) == status


def test_ages():
    seconds = (-5, 119, 120, 125, 700, 11000, 30000, 180000, 700000, 800 * 86400)
    assert " ".join(map(short_duration, seconds)) == "0s 119s 2m 2m5s 11m 3h3m 8h 2d2h 8d 2y70d"


def test_one_log_is_bare_and_harmless(run):
    assert lines(run("logs", "web-1", "-n", "shop", "--tail", "1")) == [r"three \x1b]0;title\x07"]
    assert lines(run("logs", "web-2", "-n", "shop", "-p")) == ["before"]
    assert len(lines(run("logs", "web-1", "-n", "shop", "--since", "10m"))) == 2


@pytest.mark.parametrize("pods", ["deploy/web", "svc/web", "-lapp=web"])
def test_logs_are_merged_by_time(run, pods):
    shown = lines(run("logs", pods, "-n", "shop", "--level", "warning"))
    assert [(line.split()[0], line.split()[-1]) for line in shown] == [
        ("[shop/web-1/app]", "1"),
        ("[shop/web-2/app]", "2"),
        ("[shop/web-2/app]", "slow"),
    ]


def test_a_search_spans_units_and_containers_on_one_clock(run):
    shown = lines(run("logs", "--grep", "^one|lease|snapshot|before"))
    assert [line.split()[-1] for line in shown] == ["yet", "one", "before", "snapshot"]


def test_a_cut_log_is_warned_of_only_where_it_is_shown(run):
    assert "bank/db/agent: truncated (too large)" in run("logs", "db", "-n", "bank").stderr
    assert run("logs", "db", "-n", "bank", "-c", "app").stderr == ""


def test_patterns_keep_families_and_codes_apart(run):
    counts = [line.split()[0] for line in lines(run("logs", "-n", "bank", "--patterns"))]
    assert counts == ["COUNT", "2", "1", "1", "1"]


def test_the_timeline_corrects_a_nodes_clock(run):
    times = {e["message"]: e["time"] for e in entries(run, "--all")}
    assert times["no snapshot"] == o.ago(5)
    assert times["Booted"] == o.ago(160)


def test_an_objects_timeline_has_what_it_is_tied_to(run):
    tied = entries(run, "svc/web", "-n", "shop", "--warnings")
    assert {e["name"] for e in tied} == {"web-1", "web-2"}
    assert [e["message"] for e in tied if e["type"] == "error"] == ["2 pods: broken 1"]
    assert [e["count"] for e in tied if e["type"] == "restart"] == [3]
    gone = entries(run, "po/gone", "-n", "shop")
    assert [e["message"] for e in gone if e["type"] != "incident"] == ["Evicted: no room"]


def test_boot_noise_is_folded_and_later_errors_are_not(run):
    story, everything = run("timeline").stdout, run("timeline", "--all").stdout
    assert "2 different errors, only while the kubelet started" in story
    assert "no snapshot" in story
    assert "Pulled" not in story
    assert all(words in everything for words in ("Pulled", "no node yet", "no lease yet"))


def test_since_keeps_what_still_happens(run):
    recent = {e["message"] for e in entries(run, "--since", "3m", "--warnings")}
    assert "FailedMount: no disk" in recent
    assert "no snapshot" not in recent


def test_a_log_that_was_not_collected_says_why():
    arguments = ("logs", SAMPLES / "c-yurthub.zip", "deploy/coredns", "-n", "kube-system")
    assert "the kubelet is unreachable" in kubecoroner(*arguments, expect=2).stderr


def test_the_view_has_each_error_of_a_workload_once(site):
    fill(site)
    errors = "SELECT name, message, count FROM timeline WHERE type = 'error' AND namespace = 'shop'"
    assert site.rows(errors) == [("web-1", "broken 1", 2)]


def test_tail_limits_patterns_and_not_their_counts(run):
    every = lines(run("logs", "--level", "error", "--patterns"))
    done = run("logs", "--level", "error", "--patterns", "--tail", "2")
    assert lines(done) == every[:3]
    assert f"most common 2 of {len(every) - 1} patterns" in done.stderr


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        ("timeline -n sho", "Did you mean shop"),
        ("logs web -n shop", "pods: web-1, web-2"),
        ("logs --node nope", "nodes: edge"),
    ],
)
def test_a_wrong_name_gets_a_next_step(run, words, hint):
    with pytest.raises(KubecoronerError, match=hint):
        run(*words.split())


@pytest.mark.parametrize(
    ("habit", "meaning"),
    [
        ("timeline -A -o csv", "timeline --format csv"),
        ("timeline -A pod/gone", "timeline -n shop pod/gone"),
        ("get no --format name", "get no -o name"),
        ("logs --level warn", "logs --level warning"),
    ],
)
def test_other_spellings_of_flags(run, habit, meaning):
    assert run(*habit.split()).stdout == run(*meaning.split()).stdout != ""


def test_each_missing_log_keeps_its_own_reason(site):
    site.records += [
        Coverage(source="logs", target=f"a/b/c{n}", status="failed", detail=f"reason {n}")
        for n in range(7)
    ]
    with site.opened() as bundle:
        *reasons, others = Logs(bundle.database).gaps()
    assert reasons == [f"a/b/c{n}: not collected (reason {n})." for n in range(5)]
    assert others.startswith("a/b/c5, a/b/c6: not collected (`sql")


@pytest.mark.parametrize("text", ["1e3", "12e03", "0o7", "089", "y", "12", "yes"])
def test_yaml_quotes_a_string_that_looks_like_something_else(text):
    object_output.write_yaml([{"metadata": {"name": text}}], out := io.StringIO(), as_list=False)
    assert out.getvalue() == f"metadata:\n  name: '{text}'\n"


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--until 5m", "one 1"),
        ("--since 11:45 --until 2025-03-14T11:55:00Z", "1"),
        ("--until 19:40 --timezone +08:00", "one"),
    ],
)
def test_a_period_of_a_log(run, flags, words):
    shown = lines(run("logs", "web-1", "-n", "shop", *flags.split()))
    assert [line.split()[-1] for line in shown] == words.split()


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--grep fd00 -C 1", "refused refused 404"),
        ("--grep 0.1:|500 -B 1", "refused -- 404 500"),
        ("--grep 0.1:|404 --after-context 2", "refused refused refused 404 500"),
        ("--grep refused --tail 1 -C 9 -B 0", "refused 404 500"),
    ],
)
def test_lines_of_context(run, flags, words):
    shown = lines(run("logs", "db", "-n", "bank", *flags.split()))
    assert [line.split()[-1] for line in shown] == words.split()


def test_context_comes_from_the_same_log(run):
    shown = lines(run("logs", "-n", "shop", "--grep", "broken", "--after-context", "1"))
    assert [line.split()[0] for line in shown] == [
        *["[shop/web-1/app]"] * 2,
        "--",
        *["[shop/web-2/app]"] * 2,
    ]


def test_an_objects_timeline_has_its_deletion(site):
    ending = {
        "deletionTimestamp": o.ago(2),
        "deletionGracePeriodSeconds": 60,
        "finalizers": ["x"],
    }
    owner = o.workload("StatefulSet", "shop/db", 1)
    deleted = "delete Pod db-1 in StatefulSet db successful"
    site.add(owner, o.pod("shop/web", metadata=ending))
    site.add(o.event(owner, "SuccessfulDelete", deleted, type="Normal", age=7))
    path = site.write()

    def deletions(name):
        shown = json.loads(kubecoroner("timeline", path, "-nshop", name, "-ojson").stdout)
        return [(each["time"], each["message"]) for each in shown if each["type"] == "deletion"]

    assert deletions("pod/web") == [(o.ago(3), "Deletion requested, and waits for x")]
    assert deletions("pod/db-1") == [(o.ago(7), "Deleted by StatefulSet db")]


@pytest.mark.parametrize(
    ("version", "kind", "word", "message"),
    [
        ("storage.k8s.io/v1", "StorageClass", "sc", "There was no storageclass"),
        ("farm.io/v1", "FeedPolicy", "feedpolicies", "there were none in its list"),
    ],
)
def test_a_kind_whose_list_was_empty_is_known(tmp_path, version, kind, word, message):
    empty = {"apiVersion": version, "kind": f"{kind}List", "items": []}
    (tmp_path / "empty.json").write_text(json.dumps(empty))
    (tmp_path / "pod.json").write_text(json.dumps(o.pod("shop/web")))
    assert message in kubecoroner("get", tmp_path, word, "-A").stderr


@pytest.mark.parametrize(("listed", "message"), [("ab", "There was no"), ("a", "not collected")])
def test_empty_lists_of_each_namespace_mean_none(site, listed, message):
    site.add(o.resource("Namespace", "a"), o.resource("Namespace", "b"))
    scope = {"target": "geese.farm.io", "api_group": "farm.io", "kind": "Goose"}
    site.records += [
        Coverage(source="objects", **scope, namespace=name, status="complete") for name in listed
    ]
    assert message in kubecoroner("get", site.write(), "geese", "-A").stderr
