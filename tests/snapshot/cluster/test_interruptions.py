"""What `collect` leaves when it is stopped, killed or out of room."""

import base64
import os
import pty
import signal
import stat
import subprocess
import sys
import threading
import time

import pytest
import urllib3

from kubecoroner.snapshot.cluster import client
from kubecoroner.snapshot.recorder import Recorder
from tests.snapshot.cluster.scripted import (
    LOG,
    MAPS,
    NAMESPACES,
    REVIEW,
    SECRETS,
    STREAM,
    ending,
    hang,
    lines,
    map_names,
    named,
    page,
    partial_reason,
    refuse,
    stream,
)
from tests.snapshot.cluster.test_credentials import plugin_login
from tests.support.command import COMMAND

pytestmark = pytest.mark.long

HANGING_LOG = stream([lines(b"one", b"two")], then=hang)
OLDER = "yesterday's evidence"
# The command, but it waits for ever where it would sync the packed bundle and rename it.
STUCK_AT_THE_END = [
    sys.executable,
    "-c",
    "import os, time; from kubecoroner.cli import main;"
    "os.fsync = lambda _: (print('packed', flush=True), time.sleep(60)); main()",
]


def start_until_hanging(api, *options, **settings):
    api.answers[LOG] = [HANGING_LOG]
    process = api.start(*options, **settings)
    assert api.hanging.wait(60)
    return process


@pytest.fixture
def timeout(api, monkeypatch):
    """The option. Its clock starts when the server hangs, however slow this machine is."""

    class LateTimer(threading.Timer):
        def run(self):
            api.hanging.wait(120)
            super().run()

    monkeypatch.setattr(threading, "Timer", LateTimer)
    return "--timeout=0.1s"


def throttle(request):
    refuse(429, retry_after=60)(request)
    request.server.hanging.set()


def noise(size):
    return [lines(os.urandom(50).hex().encode()) for _ in range(size // 50)]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=lambda n: n.name)
def test_a_signal_keeps_all_that_had_arrived(api, number):
    process = start_until_hanging(api, umask=0)
    process.send_signal(number)
    _, stderr = process.communicate(timeout=50)
    assert process.returncode == 0
    assert f"This bundle is partial: interrupted by {number.name}." in stderr
    bundle = api.bundle()
    assert bundle.messages(STREAM) == ["one", "two"]
    assert ending(bundle, STREAM) == ("truncated", partial_reason(bundle))
    assert stat.S_IMODE(api.output.stat().st_mode) == 0o600


def test_a_dropped_terminal_leaves_a_partial_bundle(api):
    ours, theirs = pty.openpty()
    process = start_until_hanging(
        api,
        stdout=theirs,
        stderr=theirs,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),  # even under nohup
    )
    os.close(theirs)
    os.close(ours)
    for _ in ("from the shell", "from the kernel"):
        process.send_signal(signal.SIGHUP)
    assert process.wait(50) == 0
    assert partial_reason(api.bundle()) == "interrupted by SIGHUP"
    assert api.bundle().messages(STREAM) == ["one", "two"]


def test_under_nohup_a_hangup_stops_nothing(api):
    process = start_until_hanging(api, command=["nohup", *COMMAND], stdin=subprocess.DEVNULL)
    process.send_signal(signal.SIGHUP)
    process.terminate()
    process.communicate(timeout=50)
    assert partial_reason(api.bundle()) == "interrupted by SIGTERM"


@pytest.mark.parametrize(
    "command",
    [COMMAND, ["sh", "-c", 'exec "$@" 2>&-', "-", *COMMAND]],
    ids=["no reader", "never open"],
)
def test_a_closed_stderr_costs_nothing(api, command):
    api.answers[MAPS] = [refuse(403)]  # a gap to report
    process = api.start(command=command)
    process.stderr.close()
    with process.stdout:
        assert f"Wrote {api.output}" in process.stdout.read()
    assert process.wait(50) == 0
    assert api.bundle().messages(STREAM) == ["one", "two"]


@pytest.mark.parametrize(
    "answers",
    [
        {"/version": [hang]},
        {"/version": [throttle]},
        {"/apis": [hang]},
        {"/api/v1": [hang]},
        {SECRETS: [refuse(403)], REVIEW: [hang]},
        {LOG: [hang]},
    ],
    ids=["version", "a pause", "apis", "discovery", "review", "log"],
)
def test_the_timeout_ends_any_wait(api, timeout, answers, monkeypatch):
    for limit in ("_TIMEOUT", "_PROBE_TIMEOUT"):
        monkeypatch.setattr(client, limit, urllib3.Timeout(60))
    api.answers |= answers
    began = time.monotonic()
    bundle = api.collect(timeout, "--exclude-kind=configmaps")
    assert time.monotonic() - began < 60  # each of these waits would take that long
    assert list(answers)[-1] in api.requests
    assert partial_reason(bundle) == "--timeout was reached"
    assert bundle.rows("coverage", status="skipped", detail="--timeout was reached")


def test_the_timeout_ends_the_wait_for_a_login(api, timeout):
    api.user = plugin_login(api.folder, "timeout 60 cat answer")
    os.mkfifo(api.folder / "answer")

    def keep_it_waiting():
        with (api.folder / "answer").open("w"):  # which returns once the plugin reads
            api.hanging.set()
            api.closing.wait()

    threading.Thread(target=keep_it_waiting, daemon=True).start()
    assert partial_reason(api.collect(timeout)) == "--timeout was reached"


def test_the_timeout_keeps_the_pages_so_far(api, timeout):
    api.answers[MAPS] = [page("a", token="1"), hang]
    bundle = api.collect(timeout)
    assert map_names(bundle) == ["a"]
    assert bundle.gaps() == {"configmaps": "truncated", STREAM: "skipped"}


def test_secrets_fetched_just_before_a_stop_are_known(api, monkeypatch):
    value = "k9!Qz-77xw#p"
    api.answers[NAMESPACES] = [page(named("shop", spec={"remark": value}))]
    secret = named("db", data={"dsn": base64.b64encode(value.encode()).decode()})
    api.answers[SECRETS] = [page(secret, token="1"), hang]
    add_all = Recorder.add_all

    def stop_on_the_way(recorder, records):
        if any(getattr(record, "name", None) == "db" for record in records):
            os.kill(os.getpid(), signal.SIGTERM)
            time.sleep(0.3)
        add_all(recorder, records)

    monkeypatch.setattr(Recorder, "add_all", stop_on_the_way)
    bundle = api.collect()
    assert partial_reason(bundle) == "interrupted by SIGTERM"
    assert bundle.document("Namespace", "shop")["spec"]["remark"].startswith("[redacted:")


def test_a_second_signal_leaves_nothing_new(api):
    api.output.write_text(OLDER)
    process = start_until_hanging(api, "--force", command=STUCK_AT_THE_END)
    process.send_signal(signal.SIGINT)
    assert process.stdout.readline() == "packed\n"
    time.sleep(0.3)
    process.send_signal(signal.SIGINT)
    _, stderr = process.communicate(timeout=50)
    assert process.returncode == 130
    assert "Traceback" not in stderr
    assert [path.read_text() for path in api.output.parent.iterdir()] == [OLDER]


def test_the_first_signal_after_the_timeout_does_not_abort(api, timeout, monkeypatch):
    api.answers[LOG] = [HANGING_LOG]
    monkeypatch.setattr(os, "fsync", lambda _: signal.raise_signal(signal.SIGINT))
    assert api.collect(timeout).messages(STREAM) == ["one", "two"]


def test_sigkill_while_collecting_leaves_nothing_new(api, monkeypatch):
    temporary = api.folder / "tmp"
    temporary.mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    api.output.write_text(OLDER)
    with start_until_hanging(api, "--force") as process:
        process.kill()
    assert [path.read_text() for path in api.output.parent.iterdir()] == [OLDER]
    assert list(temporary.iterdir()) == []


def test_sigkill_while_packing_leaves_the_older_file_and_nothing_public(api):
    api.output.write_text(OLDER)
    with api.start("--force", command=STUCK_AT_THE_END, umask=0) as process:
        assert process.stdout.readline() == "packed\n"
        process.kill()
    assert api.output.read_text() == OLDER
    for leftover in set(api.output.parent.iterdir()) - {api.output}:
        assert leftover.name.startswith(".kubecoroner-")
        assert stat.S_IMODE(leftover.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    "log",
    [lambda: [b"".join(noise(700_000))], lambda: iter(lambda: b"".join(noise(50_000)), None)],
    ids=["while packing", "while collecting"],
)
def test_a_full_disk_is_named_and_harms_no_older_file(api, log):
    if subprocess.run(["unshare", "--mount", "true"], capture_output=True).returncode:
        pytest.skip("a disk of its own needs the right to mount")
    api.answers[LOG] = [stream(log())]
    script = f"""
        mount -t tmpfs -o size=1200k small "$0" && cd "$0" && echo "{OLDER}" >site.zip || exit 9
        "$@"; status=$?; ls -A; cat site.zip; exit $status
    """
    on_small_disk = ["unshare", "--mount", "sh", "-c", script, api.output.parent, *COMMAND]
    process = api.start("--force", command=on_small_disk)
    stdout, stderr = process.communicate(timeout=60)
    assert process.returncode == 2, stderr
    assert stderr.endswith(f"Error: Cannot write {api.output}: No space left on device.\n")
    assert "Traceback" not in stderr
    assert stdout.splitlines() == ["site.zip", OLDER]
