"""The certificate and the token of one run, and the kubeconfig that holds them."""

import hmac
import secrets
import ssl
import tempfile
from base64 import b64encode
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

import ryaml
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

ADDRESS = "127.0.0.1"
KUBECONFIG_HEADER = "# Written by `kubecoroner serve`, which removes it when it ends.\n"

_PEM = serialization.Encoding.PEM


class Access:
    def __init__(self) -> None:
        self._token = secrets.token_urlsafe(32)
        self._key = ec.generate_private_key(ec.SECP256R1())
        name, now = x509.Name.from_rfc4514_string("CN=kubecoroner serve"), datetime.now(UTC)
        addresses = x509.SubjectAlternativeName([x509.IPAddress(ip_address(ADDRESS))])
        self._certificate = (
            x509.CertificateBuilder(name, name, self._key.public_key(), x509.random_serial_number())
            .not_valid_before(now - timedelta(days=1))
            .not_valid_after(now + timedelta(days=365))
            .add_extension(addresses, critical=False)
            .sign(self._key, hashes.SHA256())
            .public_bytes(_PEM)
        )

    def admits(self, authorization: str) -> bool:
        given = authorization.encode(errors="replace")
        return hmac.compare_digest(given, f"Bearer {self._token}".encode())

    def tls_context(self) -> ssl.SSLContext:
        form, unencrypted = serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        with tempfile.TemporaryDirectory(prefix="kubecoroner-") as folder:  # it reads only files
            chain = Path(folder, "server.pem")
            chain.write_bytes(self._certificate + self._key.private_bytes(_PEM, form, unencrypted))
            context.load_cert_chain(chain)
        return context

    def kubeconfig(self, name: str, port: int) -> str:
        cluster = {
            "server": f"https://{ADDRESS}:{port}",
            "certificate-authority-data": b64encode(self._certificate).decode(),
        }
        document = {
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": name, "cluster": cluster}],
            "users": [{"name": name, "user": {"token": self._token}}],
            "contexts": [{"name": name, "context": {"cluster": name, "user": name}}],
            "current-context": name,
        }
        return KUBECONFIG_HEADER + ryaml.dumps(document)
