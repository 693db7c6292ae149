"""What `collect` makes of a server that misbehaves."""

import base64
import json
from itertools import count, repeat
from unittest.mock import Mock

import pytest
import urllib3

import kubecoroner
from kubecoroner.snapshot.attempts import Stop
from kubecoroner.snapshot.cluster import client, pod_logs, waiting
from tests.snapshot.cluster.scripted import (
    LOG,
    MAPS,
    NAMESPACES,
    PODS,
    SECRETS,
    STREAM,
    WEB,
    ending,
    hang,
    lines,
    map_names,
    named,
    page,
    partial_reason,
    refuse,
    reply,
    reset,
    stream,
)
from tests.snapshot.cluster.test_credentials import exec_credential, plugin_login
from tests.support import objects

pytestmark = pytest.mark.long


def tokens(api):
    return [query.get("continue") for _, query in api.requests[MAPS]]


class TestLists:
    def test_an_empty_page_is_not_the_end(self, api):
        api.answers[MAPS] = [page("a", token="1"), page(token="2"), page("b")]
        assert map_names(api.collect()) == ["a", "b"]

    def test_retry_after_is_waited_out(self, api, monkeypatch):
        pauses, sleep = [], Stop.sleep
        monkeypatch.setattr(Stop, "sleep", lambda stop, s: (pauses.append(s), sleep(stop, s)))
        api.answers[MAPS] = [refuse(429, retry_after=2), page("a")]
        assert map_names(api.collect()) == ["a"]
        (refused, _), (repeated, _) = api.requests[MAPS]
        assert repeated - refused >= 2
        assert pauses == [2]

    @pytest.mark.parametrize(
        "fault",
        [refuse(429), refuse(500), refuse(503), reset, stream([b'{"items": [{"me'], then=reset)],
        ids=["429", "500", "503", "reset before the headers", "reset in the body"],
    )
    def test_a_passing_fault_repeats_only_its_page(self, api, fault):
        api.answers[MAPS] = [page("a", token="1"), fault, page("b")]
        bundle = api.collect()
        assert (map_names(bundle), bundle.gaps()) == (["a", "b"], {})
        assert tokens(api) == [None, "1", "1"]

    @pytest.mark.parametrize(
        ("fault", "detail"),
        [
            (refuse(429), "refused with 429"),
            (refuse(503), "refused with 503"),
            (refuse(401), "refused with 401"),  # as from an aggregated API
            (reset, "Connection reset"),
            (reply("please log in"), "not a list of objects"),
            (page(token="1"), "keeps returning the same page"),
        ],
    )
    def test_a_lasting_fault_costs_only_the_rest_of_its_list(self, api, fault, detail):
        api.answers[MAPS] = [page("a", token="1"), fault]
        bundle = api.collect()
        assert (map_names(bundle), bundle.gaps()) == (["a"], {"configmaps": "truncated"})
        assert detail in ending(bundle, "configmaps")[1]
        assert partial_reason(bundle) is None

    def test_the_servers_timeout_is_not_waited_out_again(self, api, monkeypatch):
        monkeypatch.setattr(client, "_SLOW_FAILURE_SECONDS", 0)
        api.answers[MAPS] = [refuse(504)]
        assert api.collect().gaps() == {"configmaps": "failed"}
        assert tokens(api) == [None]

    def test_an_expired_list_goes_on_with_the_token_in_the_error(self, api):
        expired = refuse(410, metadata={"continue": "fresh"})
        api.answers[MAPS] = [page("a", token="stale"), expired, page("b")]
        bundle = api.collect()
        assert (map_names(bundle), bundle.gaps()) == (["a", "b"], {})
        assert tokens(api) == [None, "stale", "fresh"]

    def test_without_such_a_token_it_starts_again_and_doubles_nothing(self, api):
        again = [page("a", "b", token="1"), page("c", "d")]
        api.answers[MAPS] = [page("a", "c", token="stale"), refuse(410), *again]
        bundle = api.collect()
        assert (sorted(map_names(bundle)), bundle.gaps()) == (["a", "b", "c", "d"], {})
        assert bundle.row("coverage", target="configmaps")["items"] == 4

    def test_a_list_that_always_expires_is_given_up(self, api):
        api.answers[MAPS] = [page("a", token="stale"), refuse(410)] * 10 + [page("b")]
        bundle = api.collect()
        assert (map_names(bundle), bundle.gaps()) == (["a"], {"configmaps": "truncated"})

    def test_core_kinds_are_taken_when_the_list_of_apis_fails(self, api):
        api.answers["/apis"] = [refuse(503)]
        bundle = api.collect()
        assert (bundle.messages(STREAM), bundle.gaps()) == (["one", "two"], {"/apis": "failed"})

    def test_a_namespace_beyond_a_broken_list_is_no_typo(self, api):
        api.answers[NAMESPACES] = [page("default", token="1"), refuse(500)]
        api.answers["/api/v1/namespaces/shop/pods"] = [page(WEB)]
        assert api.collect("-n", "shop").messages(STREAM) == ["one", "two"]

    def test_secrets_before_a_failure_are_still_known(self, api):
        secret = named("db", data={"dsn": base64.b64encode(b"k9!Qz-77xw#p").decode()})
        api.answers[SECRETS] = [page(secret, token="1"), refuse(500)]
        api.answers[LOG] = [stream([lines(b"saw k9!Qz-77xw#p", b"password=Zx81-unlisted")])]
        bundle = api.collect()
        assert len(bundle.messages(STREAM)) == 2
        assert bundle.places_of("k9!Qz") == bundle.places_of("Zx81") == set()


class TestOutages:
    @staticmethod
    def go_down(api, *version):
        """From the second page of namespaces on, and for as long as /version fails."""
        api.answers["/version"] += version
        api.answers[NAMESPACES] = [page("default", token="1"), version[0], page("shop")]

    @pytest.mark.parametrize("fault", [reset, refuse(502)], ids=["reset", "a balancer's 502"])
    def test_a_lost_server_ends_the_run(self, api, fault):
        self.go_down(api, fault)
        bundle = api.collect()
        assert partial_reason(bundle).startswith("the API server stopped answering (")
        assert [row["name"] for row in bundle.rows("objects")] == ["default"]
        assert ending(bundle, "pods") == ("skipped", partial_reason(bundle))
        assert PODS not in api.requests

    def test_a_server_that_comes_back_costs_nothing(self, api, monkeypatch):
        monkeypatch.setattr(client, "_OUTAGE_SECONDS", 60)
        self.go_down(api, *[reset] * 4, reply({}))
        bundle = api.collect()
        assert (partial_reason(bundle), bundle.gaps()) == (None, {})


class TestExpiringTokens:
    @pytest.fixture(autouse=True)
    def token_file(self, api):
        """Holds the valid token, which changes in the middle of the namespaces."""
        file = api.folder / "token"
        file.write_text("first")

        def expire(request):
            api.valid_token = "second"
            file.write_text("second")
            page("default", token="1")(request)

        api.answers[NAMESPACES] = [expire, page("shop")]
        return file

    def test_a_file_is_read_again(self, api, token_file):
        api.user = {"tokenFile": str(token_file)}
        assert api.collect().gaps() == {}

    def test_a_plugin_is_run_again(self, api, token_file):
        script = f"""printf '{exec_credential(token="%s")}' "$(cat {token_file})" """
        api.user = plugin_login(api.folder, script)
        assert api.collect().gaps() == {}

    @pytest.mark.parametrize("login", ["static", "failing plugin"])
    def test_one_that_cannot_be_renewed_ends_the_run(self, api, token_file, login, capsys):
        if login == "failing plugin":
            script = f"grep -q first {token_file} && echo '{exec_credential(token='first')}'"
            api.user = plugin_login(api.folder, script)
        bundle = api.collect()
        assert partial_reason(bundle) == "the credentials expired and could not be renewed"
        assert [row["name"] for row in bundle.rows("objects")] == ["default"]
        assert "partial: the credentials expired" in capsys.readouterr().err
        assert PODS not in api.requests


class TestLogs:
    @pytest.mark.parametrize("fault", [reset, refuse(429), refuse(500)])
    def test_a_passing_fault_at_the_start_costs_nothing(self, api, fault):
        api.answers[LOG].insert(0, fault)
        bundle = api.collect()
        assert (bundle.messages(STREAM), bundle.gaps()) == (["one", "two"], {})

    @pytest.mark.parametrize(("fault", "detail"), [(reset, "reset"), (hang, "timed out")])
    def test_the_whole_lines_before_a_fault_are_kept(self, api, monkeypatch, fault, detail):
        monkeypatch.setattr(client, "_TIMEOUT", urllib3.Timeout(read=3))
        api.answers[LOG] = [stream([lines(b"one", b"two") + b"half a li"], then=fault)]
        bundle = api.collect()
        assert (bundle.messages(STREAM), bundle.gaps()) == (["one", "two"], {STREAM: "truncated"})
        assert detail in ending(bundle, STREAM)[1]

    def test_a_drip_is_cut_by_time(self, api, monkeypatch):
        monkeypatch.setattr(client, "_LONGEST_STREAM_SECONDS", 0.5)
        clock = Mock(**{"monotonic.return_value": 0})
        monkeypatch.setattr(waiting, "time", clock)

        def drip():
            for number in count():
                clock.monotonic.return_value = number / 10
                yield lines(b"%d" % number)

        api.answers[LOG] = [stream(drip(), pause=0.02)]
        bundle = api.collect()
        kept = bundle.messages(STREAM)
        assert kept == [str(n) for n in range(max(len(kept), 2))]
        assert ending(bundle, STREAM) == ("truncated", "it had not ended after 0.5 s")

    def test_a_flood_is_cut_by_lines(self, api):
        api.answers[LOG] = [stream(repeat(lines(b"x" * 200) * 100))]
        bundle = api.collect("--tail=5000")
        assert 10_000 < len(bundle.messages(STREAM)) < 25_000
        assert "it had not ended after" in ending(bundle, STREAM)[1]

    def test_a_flood_with_no_newline_is_cut_by_size(self, api, monkeypatch):
        monkeypatch.setattr(pod_logs, "_LONGEST_LINE", 2_000_000)
        monkeypatch.setattr(pod_logs, "_LARGEST_LOG", 5_000_000)
        api.answers[LOG] = [stream(repeat(b"x " * 10_000))]
        bundle = api.collect()
        sizes = [len(line) for line in bundle.messages(STREAM)]
        assert max(sizes) < 5_000_000 < sum(sizes) < 10_000_000
        assert bundle.gaps() == {STREAM: "truncated"}


class TestOddContent:
    def test_invalid_utf8_is_replaced(self, api):
        item = json.dumps(named("a", data={"text": "caf? \ud800"})).encode().replace(b"?", b"\xe9")
        api.answers[MAPS] = [reply(b'{"items": [%b]}' % item)]
        split = lines("naïve".encode(), b"caf\xe9 \x00")
        api.answers[LOG] = [stream([split[:34], split[34:]], pause=0.05)]
        bundle = api.collect()
        assert bundle.messages(STREAM) == ["naïve", "caf\ufffd \x00"]
        with kubecoroner.open(api.output) as case:
            query = "SELECT json ->> '$.data.text' FROM objects WHERE kind = 'ConfigMap'"
            assert case.sql(query).item() == "caf\ufffd \ufffd"

    def test_a_line_of_10_mb_is_kept_whole(self, api):
        long = b"ERROR " + b"0123 5678 " * 10**6
        text = lines(b"before", long, b"after")
        api.answers[LOG] = [stream(text[at : at + 32768] for at in range(0, len(text), 32768))]
        bundle = api.collect()
        assert [line.encode() for line in bundle.messages(STREAM)] == [b"before", long, b"after"]
        with kubecoroner.open(api.output) as case:
            query = "SELECT length(message) FROM logs WHERE level = 'error'"
            assert case.sql(query).item() == len(long)
            case.findings()

    @pytest.mark.parametrize(
        "status",
        [
            "Running",
            {"containerStatuses": [{"restartCount": "many"}]},
            {"containerStatuses": [{"name": "a", "state": {"running": {"startedAt": "noon"}}}]},
        ],
    )
    def test_an_odd_pod_costs_only_its_own_logs(self, api, status):
        api.answers[PODS] = [page(objects.pod("shop/odd") | {"status": status}, WEB)]
        bundle = api.collect()
        assert bundle.document("Pod", "odd")["status"] == status
        assert (bundle.messages(STREAM), bundle.gaps()) == (["one", "two"], {"shop/odd": "failed"})
