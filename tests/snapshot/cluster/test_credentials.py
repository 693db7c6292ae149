"""Credentials are found as kubectl finds them.

The users here have no rights, so the server's refusals say whom it took the collector for.
"""

import json
import re
import shutil
import signal
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path
from subprocess import PIPE, Popen
from typing import Any

import pytest
import yaml

from kubecoroner import KubecoronerError
from kubecoroner.snapshot.cluster.credentials import find_credentials
from tests.lab import Lab
from tests.lab.settings import API_SERVICE_IP
from tests.snapshot.cluster import specimens
from tests.snapshot.cluster.command import Run, collect
from tests.support.command import COMMAND

in_lab = pytest.mark.lab(specimens)

EXEC_VERSION = "client.authentication.k8s.io/v1"


def write_yaml(path: Path, **settings: Any) -> Path:
    path.write_text(yaml.safe_dump({key.replace("_", "-"): v for key, v in settings.items()}))
    return path


def cluster(lab: Lab, **overrides: str) -> dict[str, Any]:
    settings = {"server": lab.server, "certificate-authority": str(lab.ca_file)}
    return {"name": "lab", "cluster": settings | overrides}


def context(user: str) -> dict[str, Any]:
    return {"name": user, "context": {"cluster": "lab", "user": user}}


def kubeconfig(lab: Lab, folder: Path, login: dict[str, Any], **overrides: str) -> Path:
    return write_yaml(
        folder / "config",
        clusters=[cluster(lab, **overrides)],
        users=[{"name": "me", "user": login}],
        contexts=[context("me")],
        current_context="me",
    )


def certificate_login(lab: Lab, user: str) -> dict[str, str]:
    certificate, key = lab.client_certificate(user)
    return {"client-certificate": str(certificate), "client-key": str(key)}


def plugin_login(folder: Path, script: str, **settings: Any) -> dict[str, Any]:
    plugin = folder / "plugin"
    plugin.write_text(f"#!/bin/sh\n{script}\n")
    plugin.chmod(0o755)
    required = {"apiVersion": EXEC_VERSION, "command": "./plugin", "interactiveMode": "Never"}
    return {"exec": required | settings}


def exec_credential(**status: str) -> str:
    return json.dumps({"apiVersion": EXEC_VERSION, "kind": "ExecCredential", "status": status})


def user_of(run: Run) -> str:
    refusal = run.bundle.row("coverage", target="nodes")["detail"]
    return re.findall(r'User "(.+?)" cannot list', refusal)[0]


@in_lab
def test_in_a_list_of_kubeconfigs_the_first_to_set_a_thing_wins(lab: Lab, tmp_path: Path) -> None:
    users = {name: {"name": name, "user": certificate_login(lab, name)} for name in ("eve", "fay")}
    impostor = {"name": "eve", "user": {"token": lab.token("dave")}}
    (tmp_path / "empty").touch()
    files = [
        tmp_path / "empty",
        write_yaml(tmp_path / "first", users=[users["eve"]], current_context="eve"),
        write_yaml(
            tmp_path / "second",
            clusters=[cluster(lab)],
            users=[impostor, users["fay"]],
            contexts=[context("eve"), context("fay")],
            current_context="fay",
        ),
    ]
    before = [path.read_bytes() for path in files]
    env = {"KUBECONFIG": ":".join(map(str, [tmp_path / "missing", *files]))}

    kubectl_user = lab.run("kubectl", "auth", "whoami", "-ojsonpath={..username}", env=env).stdout
    assert user_of(collect(lab, env=env)) == kubectl_user == "eve"
    assert user_of(collect(lab, "--context=fay", env=env)) == "fay"
    assert [path.read_bytes() for path in files] == before


@in_lab
def test_a_token_in_the_home_folder_is_used_and_not_stored(lab: Lab, tmp_path: Path) -> None:
    (tmp_path / ".kube").mkdir()
    kubeconfig(lab, tmp_path / ".kube", {"token": lab.token("dave")})
    run = collect(lab, env={"KUBECONFIG": None, "HOME": tmp_path})
    assert user_of(run) == "dave"
    assert run.bundle.places_of(lab.token("dave")) == set()


@in_lab
def test_a_token_file_is_found_beside_the_kubeconfig(lab: Lab, tmp_path: Path) -> None:
    (tmp_path / "token").write_text(lab.token("dave") + "\n")
    config = kubeconfig(lab, tmp_path, {"tokenFile": "token"})
    assert user_of(collect(lab, "--kubeconfig", config)) == "dave"


@in_lab
def test_a_plugin_is_run_again_when_its_token_is_rejected(lab: Lab, tmp_path: Path) -> None:
    script = """
        if [ -e "$1" ]; then echo "$FRESH"; else touch "$1"; echo "$STALE"; fi
    """
    answers = [
        {"name": "STALE", "value": exec_credential(token="expired")},
        {"name": "FRESH", "value": exec_credential(token=lab.token("dave"))},
    ]
    login = plugin_login(tmp_path, script, args=[str(tmp_path / "ran")], env=answers)
    assert user_of(collect(lab, "--kubeconfig", kubeconfig(lab, tmp_path, login))) == "dave"


@in_lab
def test_a_plugins_key_is_used_and_not_left_on_disk(lab: Lab, tmp_path: Path) -> None:
    certificate, key = (path.read_text() for path in lab.client_certificate("gil"))
    answer = exec_credential(clientCertificateData=certificate, clientKeyData=key)
    config = kubeconfig(lab, tmp_path, plugin_login(tmp_path, 'printf %s "$1"', args=[answer]))
    temporary = tmp_path / "tmp"
    temporary.mkdir()
    assert user_of(collect(lab, "--kubeconfig", config, env={"TMPDIR": temporary})) == "gil"
    assert list(temporary.iterdir()) == []


@in_lab
def test_a_kill_leaves_no_copy_of_the_kubeconfigs_key(lab: Lab, tmp_path: Path) -> None:
    certificate, key = (b64encode(p.read_bytes()).decode() for p in lab.client_certificate("gil"))
    login = {"client-certificate-data": certificate, "client-key-data": key}
    temporary = tmp_path / "tmp"
    temporary.mkdir()
    options = ["--kubeconfig", kubeconfig(lab, tmp_path, login), "-o", tmp_path / "site.zip"]
    command = lab.command(*COMMAND, "collect", *options)
    with Popen(command, env=lab.env({"TMPDIR": temporary}), stderr=PIPE, text=True) as process:
        assert process.stderr.readline().startswith("Discovery")
        lab.send_signal(process, signal.SIGKILL)
    assert not (tmp_path / "site.zip").exists()
    assert list(temporary.iterdir()) == []


@pytest.fixture
def pod_environment(lab: Lab) -> Iterator[dict[str, str | None]]:
    """The files and variables that the kubelet gives a pod in the namespace shop."""
    folder = "/run/secrets/kubernetes.io/serviceaccount"
    lab.write(f"{folder}/token", lab.kubectl("create", "token", "default", "--namespace=shop"))
    lab.write(f"{folder}/ca.crt", lab.ca_file.read_text())
    lab.write(f"{folder}/namespace", "shop")
    yield {
        "KUBECONFIG": None,
        "KUBERNETES_SERVICE_HOST": API_SERVICE_IP,
        "KUBERNETES_SERVICE_PORT": "443",
    }
    shutil.rmtree(lab.path(folder))


@in_lab
def test_a_pod_uses_its_service_account(lab: Lab, pod_environment: dict[str, str | None]) -> None:
    assert user_of(collect(lab, env=pod_environment)) == "system:serviceaccount:shop:default"


@in_lab
def test_a_failing_plugin_is_quoted(lab: Lab, tmp_path: Path) -> None:
    login = plugin_login(tmp_path, "echo 'your login has expired' >&2; exit 1")
    error = collect(lab, "--kubeconfig", kubeconfig(lab, tmp_path, login)).error
    assert error.startswith("The credential plugin ./plugin failed")
    assert "your login has expired" in error


@in_lab
def test_a_rejected_token_is_an_error(lab: Lab, tmp_path: Path) -> None:
    error = collect(lab, "--kubeconfig", kubeconfig(lab, tmp_path, {"token": "expired"})).error
    assert f"{lab.server} (context 'me') rejected the credentials" in error


@in_lab
@pytest.mark.parametrize(
    ("override", "cause"),
    [
        ({"server": "https://127.0.0.1:1"}, "Connection refused"),
        ({"tls-server-name": "other.invalid"}, "certificate verify failed"),
    ],
    ids=["no server", "wrong certificate"],
)
def test_an_unreachable_cluster_is_an_error_with_its_cause(
    lab: Lab, tmp_path: Path, override: dict[str, str], cause: str
) -> None:
    config = kubeconfig(lab, tmp_path, {"token": lab.token("dave")}, **override)
    error = collect(lab, "--kubeconfig", config).error
    assert error.startswith("Cannot reach the API server at https://")
    assert cause in error


def test_a_missing_kubeconfig_is_named(tmp_path: Path) -> None:
    with pytest.raises(KubecoronerError, match=r"Found no kubeconfig at .*absent"):
        find_credentials(tmp_path / "absent", None)


def test_an_unknown_context_is_answered_with_the_known_ones(tmp_path: Path) -> None:
    config = write_yaml(tmp_path / "config", contexts=[context("east"), context("west")])
    with pytest.raises(KubecoronerError, match=r"no context 'north'.* one of: east, west"):
        find_credentials(config, "north")


def test_a_broken_kubeconfig_is_not_quoted(tmp_path: Path) -> None:
    config = tmp_path / "config"
    config.write_text("users:\n- user: {token: hunter2-hunter2: [}\n")
    with pytest.raises(KubecoronerError, match="line 2") as error:
        find_credentials(config, None)
    assert "hunter2" not in str(error.value)


@pytest.mark.parametrize("on_terminal", [False, True])
def test_a_failing_plugin_is_named_on_a_terminal_too(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, on_terminal: bool
) -> None:
    config = write_yaml(
        tmp_path / "config",
        clusters=[{"name": "lab", "cluster": {"server": "https://unused.invalid"}}],
        users=[{"name": "me", "user": plugin_login(tmp_path, "exit 1")}],
        contexts=[context("me")],
    )
    monkeypatch.setattr("sys.stdout.isatty", lambda: on_terminal)
    monkeypatch.setattr("sys.stdin", None)
    with pytest.raises(KubecoronerError, match=r"^The credential plugin \./plugin failed"):
        find_credentials(config, "me").headers()
