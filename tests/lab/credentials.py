"""The lab's certificate authority, static tokens and kubeconfig files."""

import base64
import secrets
import subprocess
from collections.abc import Iterable, Mapping
from pathlib import Path

import yaml

from tests.lab.settings import API_SERVICE_IP, NODE, NODE_IPV4, SERVER, UPLINK_IPV4

TOKEN_USERS = {"admin": "system:masters", "alice": "", "bob": "", "carol": "", "dave": ""}

_NEW_KEY = ("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes")
_COMPONENTS = {
    "admin": ("kubernetes-admin", ["system:masters"]),
    "controller-manager": ("system:kube-controller-manager", []),
    "kubelet": (f"system:node:{NODE}", ["system:nodes"]),
    "scheduler": ("system:kube-scheduler", []),
}


class Credentials:
    """Fills the folder that the lab sees as /etc/kubernetes, with kubeadm's file names."""

    def __init__(self, folder: Path) -> None:
        self._pki = folder / "pki"
        self._pki.mkdir()
        self.ca_file = self._pki / "ca.crt"
        self.tokens = {user: secrets.token_hex(16) for user in TOKEN_USERS}

        self._create_authority()
        self._create_api_server_files()
        for name, (user, groups) in _COMPONENTS.items():
            certificate, key = self.client_certificate(f"{name}-client", user, groups)
            login = {
                "client-certificate-data": _base64(certificate),
                "client-key-data": _base64(key),
            }
            self.write_kubeconfig(folder / f"{name}.conf", user, login)

    def client_certificate(self, name: str, user: str, groups: Iterable[str]) -> tuple[Path, Path]:
        subject = "".join(f"/O={group}" for group in groups) + f"/CN={user}"
        return self._issue(name, subject, "extendedKeyUsage=clientAuth")

    def write_kubeconfig(
        self, path: Path, user: str, login: Mapping[str, str], namespace: str | None = None
    ) -> None:
        cluster = {"server": SERVER, "certificate-authority-data": _base64(self.ca_file)}
        context = {"cluster": "lab", "user": user} | ({"namespace": namespace} if namespace else {})
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "lab", "cluster": cluster}],
            "users": [{"name": user, "user": dict(login)}],
            "contexts": [{"name": "lab", "context": context}],
            "current-context": "lab",
        }
        path.write_text(yaml.safe_dump(config))

    def _create_authority(self) -> None:
        self._certify(
            "ca",
            "/CN=kubernetes",
            ["basicConstraints=critical,CA:TRUE", "keyUsage=critical,keyCertSign"],
            "-days=3650",
        )

    def _create_api_server_files(self) -> None:
        addresses = (NODE_IPV4, UPLINK_IPV4, API_SERVICE_IP, "127.0.0.1")
        names = "".join(f"IP:{address}," for address in addresses) + "DNS:kubernetes.default.svc"
        self._issue("apiserver", "/CN=kube-apiserver", f"subjectAltName={names}")
        self.client_certificate(
            "apiserver-kubelet-client", "kube-apiserver-kubelet-client", ["system:masters"]
        )
        self._openssl("genrsa", "-out", "sa.key", "2048")
        self._openssl("rsa", "-in", "sa.key", "-pubout", "-out", "sa.pub")
        rows = (
            ",".join(filter(None, [self.tokens[user], user, user, group])) + "\n"
            for user, group in TOKEN_USERS.items()
        )
        (self._pki / "tokens.csv").write_text("".join(rows))

    def _issue(self, name: str, subject: str, extension: str) -> tuple[Path, Path]:
        extensions = ["basicConstraints=critical,CA:FALSE", extension]
        self._certify(name, subject, extensions, "-days=365", "-CA=ca.crt", "-CAkey=ca.key")
        return self._pki / f"{name}.crt", self._pki / f"{name}.key"

    def _certify(self, name: str, subject: str, extensions: list[str], *options: str) -> None:
        files = [f"-keyout={name}.key", f"-out={name}.crt"]
        added = [f"-addext={extension}" for extension in extensions]
        request = ["req", "-x509", "-config=/dev/null", f"-subj={subject}"]
        self._openssl(*request, *_NEW_KEY, *files, *added, *options)

    def _openssl(self, *arguments: str) -> None:
        subprocess.run(["openssl", *arguments], cwd=self._pki, check=True, capture_output=True)


def _base64(path: Path) -> str:
    return base64.b64encode(path.read_bytes()).decode()
