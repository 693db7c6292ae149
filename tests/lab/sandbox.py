"""A throwaway machine made of namespaces, and the means to run programs on it."""

import fcntl
import os
import pwd
import shlex
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from tests.lab import programs

T = TypeVar("T")
Argument = str | Path

PROGRAM_PATH = "/usr/local/kubernetes/bin:/usr/local/etcd/bin"

# Keeps programs from reading the user's own kubeconfig, and from leaving caches beside it.
_HOME = "/run/lab"

# nsenter joins the cgroup namespace but not its cgroups, and the kubelet looks itself up there.
_JOIN_CGROUPS = """
for procs in /sys/fs/cgroup/*/cgroup.procs; do echo 0 >"$procs"; done
cd / && exec "$@"
"""


class LabError(RuntimeError):
    """The lab, or a command in it, did not do what was asked."""


class Sandbox:
    """Private namespaces with no uplink. One exists on a machine at a time."""

    _open_in_this_process: ClassVar[bool] = False

    folder: Path
    """The work folder. It has the same path inside and outside, and goes when the lab does."""

    def __init__(self) -> None:
        self.environment = {"HOME": _HOME}
        self._daemons: dict[str, subprocess.Popen[bytes]] = {}

    def open(self, *prefixes: Path) -> None:
        """Wait for the machine's turn, then create the namespaces with these programs in them."""
        if Sandbox._open_in_this_process:
            raise LabError("this process already runs a lab; a second would wait for it forever")
        with (programs.home() / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            self.folder = Path(tempfile.mkdtemp(prefix="lab-", dir="/tmp"))
            self.folder.chmod(0o755)
            # The supervisor keeps the lock until it has cleaned up. It starts to when its input
            # closes, which the kernel sees to if this process is killed.
            self._supervisor = subprocess.Popen(
                ["sh", Path(__file__).with_name("supervise.sh"), self.folder, *prefixes],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={"PATH": programs.SYSTEM_PATH},
                cwd="/",
                pass_fds=[lock.fileno()],
                start_new_session=True,
                text=True,
            )
        Sandbox._open_in_this_process = True
        try:
            assert self._supervisor.stdout
            self._init_pid = self._supervisor.stdout.readline().strip()
            if not self._init_pid:
                raise LabError("could not create the lab's namespaces; the cause is on stderr")
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        """End every process in the lab, and return when nothing of it is left."""
        Sandbox._open_in_this_process = False
        self._supervisor.communicate()
        while self._daemons:
            self._daemons.popitem()[1].wait()

    def command(self, *argv: Argument, user: str | None = None) -> list[str]:
        """Prefix `argv` so that it runs inside, in the work folder, as the Unix account `user`."""
        enter = ["nsenter", f"--target={self._init_pid}", "--all"]
        if user:
            account = pwd.getpwnam(user)
            enter += [f"--setuid={account.pw_uid}", f"--setgid={account.pw_gid}"]
        return [*enter, "env", f"--chdir={self.folder}", *map(str, argv)]

    def env(self, overrides: Mapping[str, Argument | None] | None = None) -> dict[str, str]:
        """The environment of a command in the lab. An override of None unsets its variable."""
        inherited = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
        path = f"{PROGRAM_PATH}:{os.environ.get('PATH', '')}:{programs.SYSTEM_PATH}"
        merged = {**inherited, "PATH": path, **self.environment, **(overrides or {})}
        return {name: str(value) for name, value in merged.items() if value is not None}

    def run(
        self,
        *argv: Argument,
        env: Mapping[str, Argument | None] | None = None,
        input: str | None = None,
        check: bool = True,
        timeout: float = 120,
        user: str | None = None,
    ) -> subprocess.CompletedProcess[str]:
        """Run a command inside, as root or the Unix account `user`, and capture its output."""
        with subprocess.Popen(
            self.command(*argv, user=user),
            env=self.env(env),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        ) as process:
            try:
                stdout, stderr = process.communicate(input, timeout)
            except BaseException:
                self.send_signal(process, signal.SIGKILL)
                raise
        if check and process.returncode:
            command = shlex.join(map(str, argv))
            raise LabError(f"{command} exited with {process.returncode}:\n{stderr or stdout}")
        return subprocess.CompletedProcess(argv, process.returncode, stdout, stderr)

    def send_signal(self, process: subprocess.Popen[Any], number: int) -> None:
        """Signal a program started from `command`. `process` is nsenter, which forwards none."""
        if process.poll() is not None:
            return
        with suppress(FileNotFoundError, ProcessLookupError):
            for child in (
                Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
            ):
                os.kill(int(child), number)

    def spawn(self, name: str, *argv: Argument) -> None:
        """Start a daemon that logs to /var/log/NAME.log."""
        if name in self._daemons:
            raise LabError(f"{name} is already running")
        with self.log_file(name).open("ab") as log:
            self._daemons[name] = subprocess.Popen(
                self.command("sh", "-c", _JOIN_CGROUPS, name, *argv),
                env={"PATH": f"{PROGRAM_PATH}:{programs.SYSTEM_PATH}", "HOME": _HOME},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def stop(self, name: str) -> None:
        """Stop a daemon, by force if it takes long."""
        daemon = self._daemons.pop(name)
        for number in (signal.SIGTERM, signal.SIGKILL):
            self.send_signal(daemon, number)
            with suppress(subprocess.TimeoutExpired):
                daemon.wait(5)

    def log_file(self, name: str) -> Path:
        return self.folder / "logs" / f"{name}.log"

    def path(self, inside: str) -> Path:
        """The host's way to a file that only the lab's mounts hold."""
        return Path(f"/proc/{self._init_pid}/root{inside}")

    def write(self, inside: str, text: str) -> None:
        """Put a file in the lab's mounts, in one step, since daemons watch some folders."""
        path = self.path(inside)
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{path.name}.draft")
        draft.write_text(text)
        draft.replace(path)

    def wait(self, description: str, predicate: Callable[[], T | None], timeout: float = 90) -> T:
        """Return the first true value of `predicate`. A failed command counts as "not yet"."""
        deadline = time.monotonic() + timeout
        while True:
            failure = None
            try:
                if value := predicate():
                    return value
            except LabError as error:
                failure = error
            if time.monotonic() > deadline:
                message = f"waited {timeout:g} s for {description}\n{self._log_tails()}"
                raise LabError(message) from failure
            time.sleep(0.3)

    def _log_tails(self) -> str:
        logs = self.folder / "logs"
        return "\n".join(
            f"{log.relative_to(logs)}: {line[:400]}"
            for log in sorted([*logs.glob("*.log"), *logs.glob("pods/*/*/*.log")])
            for line in log.read_text(errors="replace").splitlines()[-5:]
        )
