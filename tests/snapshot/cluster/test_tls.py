"""Certificates that kubectl accepts are accepted, and no others."""

import ssl
import subprocess
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
from kubernetes.client import Configuration

from kubecoroner import KubecoronerError
from kubecoroner.snapshot.attempts import Stop
from kubecoroner.snapshot.cluster.client import ApiClient, ApiError
from kubecoroner.snapshot.cluster.credentials import Credentials


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b"ok")


def certify(folder: Path, name: str, *options: str) -> None:
    """Make a certificate without key identifiers, as kubeadm did up to 1.18."""
    command = f"""
        openssl req -x509 -config /dev/null -subj /CN={name} -keyout {name}.key -out {name}.crt
        -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes
        -addext subjectKeyIdentifier=none -addext authorityKeyIdentifier=none
    """
    subprocess.run([*command.split(), *options], cwd=folder, check=True, capture_output=True)


@pytest.fixture
def server(tmp_path: Path) -> Iterator[str]:
    for authority in ("ca", "other-ca"):
        certify(tmp_path, authority, "-addext=basicConstraints=critical,CA:TRUE")
    certify(tmp_path, "api", "-addext=subjectAltName=IP:127.0.0.1", "-CA=ca.crt", "-CAkey=ca.key")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "api.crt", tmp_path / "api.key")
    with HTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"https://127.0.0.1:{server.server_port}"
        server.shutdown()


def greet(server: str, **settings: object) -> bytes:
    def configure(configuration: Configuration) -> None:
        for name, value in {"host": server, "proxy": None, **settings}.items():
            setattr(configuration, name, str(value) if isinstance(value, Path) else value)

    return ApiClient(Credentials(configure, "default", "a test"), Stop()).get("/version")


def test_an_old_clusters_certificate_is_accepted(server: str, tmp_path: Path) -> None:
    assert greet(server, ssl_ca_cert=tmp_path / "ca.crt") == b"ok"


def test_another_authoritys_certificate_is_refused(server: str, tmp_path: Path) -> None:
    with pytest.raises(ApiError, match="certificate verify failed"):
        greet(server, ssl_ca_cert=tmp_path / "other-ca.crt")


@pytest.mark.filterwarnings("ignore:Unverified HTTPS request")
def test_verification_can_be_switched_off_in_the_kubeconfig(server: str) -> None:
    assert greet(server, verify_ssl=False) == b"ok"


def test_a_key_that_does_not_fit_is_blamed_on_the_credentials(server: str, tmp_path: Path) -> None:
    with pytest.raises(KubecoronerError, match="Cannot use the certificates in a test"):
        greet(server, cert_file=tmp_path / "api.crt", key_file=tmp_path / "ca.key")
