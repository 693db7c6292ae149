"""`record` against the faults that a real API server cannot be made to have on demand."""

import json
import subprocess
import threading
import time
from contextlib import contextmanager

import pytest

import kubecoroner
from tests.snapshot.cluster import scripted
from tests.snapshot.cluster.scripted import hang, named, page, refuse, reply
from tests.support.command import COMMAND

pytestmark = pytest.mark.long


def list_or_watch(lists, watches):
    """Each gives its answers in turn, and then repeats the last."""

    def answer(request):
        answers = watches if "watch=true" in request.path else lists
        (answers.pop(0) if len(answers) > 1 else answers[0])(request)

    return [answer]


def events(*pairs):
    lines = [json.dumps({"type": type, "object": item}).encode() + b"\n" for type, item in pairs]
    return scripted.stream(lines, then=hang)


@pytest.fixture
def api(tmp_path):
    with scripted.ScriptedCluster(tmp_path) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        kind = {"namespaced": True, "verbs": ["list", "watch"]}
        kinds = [kind | {"name": f"{name.lower()}s", "kind": name} for name in ("Pod", "ConfigMap")]
        server.answers["/api/v1"] = [reply({"resources": kinds})]
        server.answers[scripted.PODS] = list_or_watch([page(scripted.WEB)], [events()])
        server.answers[scripted.MAPS] = list_or_watch([page()], [events()])
        yield server
        server.closing.set()
        server.shutdown()


@contextmanager
def recording(api):
    _, *options = api.arguments()
    command = [*COMMAND, "record", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:

        def expect(text):
            assert any(text in line for line in process.stderr)

        try:
            expect("Recording")
            yield expect
        finally:
            process.terminate()
            process.communicate()
    assert process.returncode == 0


def wait_for_pings(api, more):
    wanted = len(api.requests["/version"]) + more
    while len(api.requests["/version"]) < wanted:
        time.sleep(0.05)


def test_an_expired_watch_lists_again_and_keeps_only_what_changed(api):
    expired = events(("ADDED", named("new")), ("ERROR", {"code": 410, "message": "too old"}))
    lists = [page("same", "gone", "edited"), page("same", "new", named("edited", data={"a": "1"}))]
    api.answers[scripted.MAPS] = list_or_watch(lists, [expired, events()])
    with recording(api):
        wait_for_pings(api, 2)
    with kubecoroner.open(api.output) as case:
        rows = case.sql("SELECT change, name FROM object_changes WHERE kind != 'Pod' ORDER BY time")
        assert case.report().gaps == []
    assert rows.rows()[3:] == [("added", "new"), ("listed", "edited"), ("deleted", "gone")]


def test_a_new_token_in_the_kubeconfig_is_taken_up(api):
    with recording(api) as expect:
        wait_for_pings(api, 2)
        api.valid_token = api.user["token"] = "second"
        api.arguments()
        expect("Not recording")
        expect("Recording")
        wait_for_pings(api, 2)
    with kubecoroner.open(api.output) as case:
        periods = case.sql("SELECT status FROM coverage WHERE source = 'recording' ORDER BY target")
    assert periods["status"].to_list() == ["complete", "failed", "complete"]


def test_without_a_last_collection_the_recording_gives_the_objects(api):
    with recording(api) as expect:
        wait_for_pings(api, 2)
        api.answers["/version"] = [refuse(503)]
        expect("Not recording")
    with pytest.warns(match="from the end of the recording"), kubecoroner.open(api.output) as case:
        assert case.sql("SELECT name FROM pods").rows() == [("web",)]
