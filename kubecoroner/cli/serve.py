"""`serve`: a bundle as an API server, for kubectl, k9s and stern."""

import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from kubecoroner.cli import options
from kubecoroner.errors import KubecoronerError
from kubecoroner.terminal import printable

commands = typer.Typer()

_SECONDS_TO_END = 5


@commands.command()
def serve(
    bundle: options.Bundle,
    command: Annotated[
        list[str] | None,
        typer.Argument(metavar="[-- COMMAND...]", help="Run it with KUBECONFIG set, and then end."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="KUBECONFIG", help="Where to write the kubeconfig."),
    ] = None,
    at: options.At = None,
    force: options.Force = False,
    identity: options.Identity = None,
) -> None:
    """Serve a bundle to kubectl, k9s or stern. Read-only, and on loopback only."""
    from kubecoroner.analysis.serve.access import Access
    from kubecoroner.analysis.serve.server import serving
    from kubecoroner.opening import open_or_import

    if output and command and "--" not in sys.argv:  # or it may be kubectl's own -o
        raise KubecoronerError(f"Put -- before the command: serve {bundle} -- {command[0]} ...")
    if output:
        _check_replaceable(output, force)
    access = Access()
    name = re.sub(r"[^\w.-]+", "-", f"bundle-{bundle.resolve().stem}")
    with open_or_import(bundle, at=at) as opened, serving(opened, access) as port:
        path = (output or opened.folder / "kubeconfig").absolute()
        with _private_file(path, access.kubeconfig(name, port)):
            if command:
                # Else kubectl would keep the site's kinds in the user's own cache.
                own = {"KUBECONFIG": str(path), "KUBECACHEDIR": str(opened.folder / "cache")}
                raise typer.Exit(_run(command, os.environ | own))
            note = f"Serving {bundle} until Ctrl-C. In another terminal, run:"
            print(printable(note), file=sys.stderr)
            print(f"export KUBECONFIG={shlex.quote(str(path))}", flush=True)
            while True:
                time.sleep(1)  # Windows can interrupt no other wait


def _check_replaceable(path: Path, force: bool) -> None:
    from kubecoroner.analysis.serve.access import KUBECONFIG_HEADER

    try:
        text = path.read_text(errors="replace") if path.is_file() else ""
    except OSError as error:
        raise KubecoronerError(f"Cannot replace {path}: {error.strerror}.") from error
    is_default = os.path.realpath(path) == os.path.realpath(Path.home() / ".kube/config")
    if is_default or ("contexts" in text and not text.startswith(KUBECONFIG_HEADER)):
        raise KubecoronerError(f"{path} is your own kubeconfig; choose another name.")
    if os.path.lexists(path) and not force:
        raise KubecoronerError(f"{path} exists; choose another name or pass --force.")


@contextmanager
def _private_file(path: Path, text: str) -> Iterator[None]:
    """It appears whole, so a script may wait for it."""
    try:
        with tempfile.TemporaryDirectory(prefix=".kubecoroner-", dir=path.parent) as folder:
            draft = Path(folder, "kubeconfig")
            draft.touch(0o600)
            draft.write_text(text, encoding="utf-8")
            draft.replace(path)
    except OSError as error:
        raise KubecoronerError(f"Cannot write {path}: {error.strerror}.") from error
    try:
        yield
    finally:
        path.unlink(missing_ok=True)


def _run(command: list[str], environment: dict[str, str]) -> int:
    """Its exit status, as a shell gives it."""
    try:
        process = subprocess.Popen(command, env=environment)
    except OSError as error:
        raise KubecoronerError(f"Cannot run {command[0]}: {error.strerror}.") from error
    # The terminal sends Ctrl-C to the command too, which decides whether to end.
    previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        status = process.wait()
    finally:
        signal.signal(signal.SIGINT, previous)
        _end(process)
    return status if status >= 0 else 128 - status


def _end(process: "subprocess.Popen[bytes]") -> None:
    process.terminate()
    try:
        process.wait(_SECONDS_TO_END)
    except subprocess.TimeoutExpired:
        process.kill()
