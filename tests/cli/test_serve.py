"""`serve` as a process: its kubeconfig, its command, and clients in a terminal."""

import os
import select
import signal
import stat
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pyte
import pytest

from tests.support.clients import client
from tests.support.command import COMMAND, SAMPLES, kubecoroner, kubecoroner_process

pty = pytest.importorskip("pty")
SAMPLE = SAMPLES / "healthy.zip"


def test_the_kubeconfig_is_private_and_goes_with_the_server(tmp_path):
    path = tmp_path / "my config"
    with subprocess.Popen(
        [*COMMAND, "serve", SAMPLE, "-o", path], stdout=subprocess.PIPE
    ) as server:
        try:
            export = server.stdout.readline().decode()
            assert stat.S_IMODE(path.stat().st_mode) == 0o600
            assert "server: https://127.0.0.1:" in path.read_text()
            script = f"{export}{client('kubectl')} get nodes -o name"
            listed = subprocess.check_output(["sh", "-c", script], env={"HOME": tmp_path / "home"})
        finally:
            server.terminate()
    assert listed == b"node/node-1\n"
    assert server.returncode == 128 + signal.SIGTERM
    assert not path.exists()


def test_a_command_gives_its_output_and_status_and_leaves_nothing(tmp_path):
    script = f'{client("kubectl")} get nodes -o name; echo "$KUBECONFIG" >&2; exit 7'
    own = os.environ | {"HOME": str(tmp_path), "TMPDIR": str(tmp_path)}
    done = kubecoroner_process("serve", SAMPLE, "--", "sh", "-c", script, expect=7, env=own)
    assert done.stdout == "node/node-1\n"
    assert Path(done.stderr.strip()).is_relative_to(tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_a_command_ends_with_the_server():
    waits = [sys.executable, "-uc", "import time; print(); time.sleep(600)"]
    server = subprocess.Popen([*COMMAND, "serve", SAMPLE, "--", *waits], stdout=subprocess.PIPE)
    server.stdout.readline()
    server.terminate()
    assert server.communicate(timeout=120) == (b"", None)  # the command held the pipe too


def test_a_missing_command_is_named():
    assert "Cannot run k10s" in kubecoroner("serve", SAMPLE, "--", "k10s", expect=2).stderr


def test_kubectls_own_flags_are_not_taken_for_ours(tmp_path):
    done = kubecoroner("serve", SAMPLE, "kubectl", "get", "no", "-ojson", expect=2, cwd=tmp_path)
    assert "Put -- before the command" in done.stderr


PASTE = """\
$ kubectl get pods -n shop
NAME   READY   STATUS             RESTARTS   AGE
web    1/2     CrashLoopBackOff   7          3h
db-0   1/1     Running            0          3h
$ kubectl logs -n shop db-0
FATAL could not open the ledger
$ kubectl logs -n shop gone
ERROR no room
"""


def test_a_paste_gives_what_it_shows_and_no_more(tmp_path):
    (tmp_path / "ticket.txt").write_text(PASTE)
    asks = ["get pods", "logs db-0", "logs web", "logs gone", "get pods -l a=b", "describe pod web"]
    script = "".join(f"{client('kubectl')} -n shop {each} 2>&1; echo ====;" for each in asks)
    done = kubecoroner_process("serve", tmp_path / "ticket.txt", "--", "sh", "-c", script)
    table, log, no_log, no_pod, chosen, described, _ = done.stdout.split("====")
    assert " 1/2 " in table
    assert "could not open the ledger" in log
    assert "(NotCollected): The log shop/web/" in no_log
    assert "read that with `kubecoroner logs`" in no_pod
    assert "(NotCollected): Nothing is known to match" in chosen
    assert "Fields that it left out look empty" in described


@pytest.mark.parametrize(
    ("name", "flags", "message"),
    [
        (".kube/config", ["--force"], "your own kubeconfig"),
        ("work.conf", ["--force"], "your own kubeconfig"),
        ("notes.txt", [], "pass --force"),
    ],
)
def test_no_file_of_the_user_is_replaced(tmp_path, monkeypatch, name, flags, message):
    monkeypatch.setenv("HOME", str(tmp_path))
    path = tmp_path / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(mine := "contexts: []" if name == "work.conf" else "mine")
    done = kubecoroner("serve", SAMPLE, "-o", path, *flags, "--", "true", expect=2)
    assert message in done.stderr
    assert path.read_text() == mine


class Screen:
    def __init__(self, keyboard):
        self._keyboard = keyboard
        self._screen = pyte.Screen(200, 50)
        self._stream = pyte.ByteStream(self._screen)

    def type(self, keys, *expected):
        os.write(self._keyboard, keys.encode())
        while not all(text in self.text for text in expected):
            assert select.select([self._keyboard], [], [], 60)[0], f"no {expected} in\n{self.text}"
            self._stream.feed(os.read(self._keyboard, 65536))

    @property
    def text(self):
        return "\n".join(self._screen.display)


@contextmanager
def in_a_terminal(home, *command):
    keyboard, device = pty.openpty()
    pytest.importorskip("termios").tcsetwinsize(device, (50, 200))
    process = subprocess.Popen(
        ["setsid", "--ctty", *COMMAND, "serve", SAMPLE, "--", *command],
        env={"HOME": home, "TMPDIR": home, "TERM": "xterm", "PATH": os.environ["PATH"]},
        **dict.fromkeys(["stdin", "stdout", "stderr"], device),
    )
    os.close(device)
    try:
        yield Screen(keyboard)
    finally:
        process.terminate()
        process.wait()
        os.close(keyboard)


def test_k9s_browses_a_sample(tmp_path):
    settings = tmp_path / ".config/k9s/config.yaml"
    settings.parent.mkdir(parents=True)
    settings.write_text("k9s:\n  skipLatestRevCheck: true\n")  # or it would ask the internet
    k9s = [client("k9s"), "--splashless", "--namespace=data"]
    with in_a_terminal(tmp_path, *k9s) as screen:
        screen.type("", "ledger-0", "ledger-1", "Completed")
        screen.type("d", "Describe(data/ledger-0)", "Controlled By:")
        screen.type("\x1b", "ledger-1")
        screen.type("l", 'msg="listening"')
        screen.type(":backups\r", "backups(data)[1]")
        screen.type(":events\r", "SuccessfulCreate")


def test_stern_follows_the_logs_of_a_sample(tmp_path):
    with in_a_terminal(tmp_path, client("stern"), "--all-namespaces", "ledger|api-") as screen:
        screen.type("", "ledger-0 ledger level=info", "ledger-1 ledger level=info", "port=9000")
