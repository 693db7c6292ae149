"""Finds the API server and the credentials for it, as kubectl does.

The official loader does the work. This module fixes where it differs from kubectl: the first file
that sets `current-context` wins, an empty file is ignored, a failing plugin is an error,
`tokenFile` wins over `token`, and `as` impersonates.
"""

import os
import ssl
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import quote

import yaml
from kubernetes.client import Configuration
from kubernetes.config import ConfigException, incluster_config, kube_config
from kubernetes.config.exec_provider import ExecProvider
from urllib3.util import create_urllib3_context

from kubecoroner.errors import KubecoronerError
from kubecoroner.snapshot.fingerprints import certificate_sha256

_POD_NAMESPACE_FILE = Path(incluster_config.SERVICE_TOKEN_FILENAME).with_name("namespace")
# Where distributions leave an admin's kubeconfig. They are suggested, never used unasked.
_USUAL_KUBECONFIGS = (
    "/etc/kubernetes/admin.conf",
    "/etc/rancher/k3s/k3s.yaml",
    "/etc/rancher/rke2/rke2.yaml",
)
_LOADER_FAULTS = (ConfigException, OSError, ValueError, TypeError, KeyError, AttributeError)
_PLUGIN_FAULTS: dict[type[Exception], str] = {
    KeyError: "it returned no token or certificate",
    # On a terminal the plugin prints its own error, and the loader fails because it has none.
    AttributeError: "see its output above",
}


class Credentials:
    """Where to connect and as whom."""

    def __init__(
        self,
        load: Callable[[Configuration], None],
        namespace: str,
        origin: str,
        impersonation: Sequence[tuple[str, str]] = (),
    ) -> None:
        self.impersonation = impersonation  # headers, of which some repeat
        self.namespace = namespace
        self.origin = origin
        self._load = load
        self._lock = threading.Lock()

    @cached_property
    def configuration(self) -> Configuration:
        """The first use logs in, which can take any time with a plugin."""
        configuration = Configuration(proxy="")  # with None, it would read the environment
        self._log_in(configuration)
        return configuration

    def headers(self) -> dict[str, str]:
        token = self.configuration.api_key.get("BearerToken")
        return {"Authorization": token.strip()} if token else {}

    def renew(self, rejected: dict[str, str]) -> bool:
        """Read the token again after a 401, and say whether there is a new one to try."""
        with self._lock:
            if rejected and self.headers() == rejected:
                with suppress(KubecoronerError):  # what was gathered must still be written
                    self._log_in(self.configuration)
                self.remove_copies()
            return self.headers() != rejected

    def remove_copies(self) -> None:
        """The loader copies keys to files for TLS to read. A SIGKILL would leave them behind."""
        kube_config._cleanup_temp_files()  # type: ignore[no-untyped-call]

    def tls_context(self) -> ssl.SSLContext:
        """Checks the server's certificate as kubectl does, and presents the user's."""
        settings = self.configuration
        context = create_urllib3_context(
            cert_reqs=ssl.CERT_REQUIRED if settings.verify_ssl else ssl.CERT_NONE
        )
        # On from Python 3.13. It demands key identifiers, which older clusters' CAs lack.
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
        try:
            if settings.ssl_ca_cert:
                context.load_verify_locations(settings.ssl_ca_cert)
            else:
                context.load_default_certs()
            if settings.cert_file:
                context.load_cert_chain(settings.cert_file, settings.key_file)
        except OSError as error:
            message = f"Cannot use the certificates in {self.origin}: {error}"
            raise KubecoronerError(message) from error
        return context

    def ca_sha256(self) -> str | None:
        path = self.configuration.ssl_ca_cert
        return certificate_sha256(Path(path).read_text(errors="replace")) if path else None

    def _log_in(self, configuration: Configuration) -> None:
        try:
            self._load(configuration)
        except _LOADER_FAULTS as error:
            raise _unusable(self.origin, error) from error


def find_credentials(kubeconfig: Path | None, context: str | None) -> Credentials:
    """From `--kubeconfig`, else KUBECONFIG, else ~/.kube/config, else the pod's own account."""
    listed = os.environ.get("KUBECONFIG") or "~/.kube/config"
    wanted = [kubeconfig] if kubeconfig else [Path(p) for p in listed.split(os.pathsep) if p]
    origin = ", ".join(map(str, wanted))
    try:
        if files := [path for path in map(Path.expanduser, wanted) if _has_settings(path)]:
            return _from_kubeconfig(files, context)
        if not kubeconfig and not context and "KUBERNETES_SERVICE_HOST" in os.environ:
            origin = "this pod's service account"
            namespace = _POD_NAMESPACE_FILE.read_text().strip()
            return Credentials(incluster_config.load_incluster_config, namespace, origin)
    except yaml.YAMLError as error:
        # PyYAML's own message quotes the line, which may hold a token.
        mark = getattr(error, "problem_mark", None)
        place = f"{mark.name}, line {mark.line + 1}" if mark else origin
        raise KubecoronerError(f"The kubeconfig is not valid YAML: {place}.") from error
    except _LOADER_FAULTS as error:
        raise _unusable(origin, error) from error
    usual = next(filter(os.path.exists, _USUAL_KUBECONFIGS), "FILE")
    is_there = any(path.expanduser().is_file() for path in wanted)
    problem = (
        f"The kubeconfig {origin} is empty" if is_there else f"Found no kubeconfig at {origin}"
    )
    raise KubecoronerError(f"{problem}. Pass --kubeconfig {usual} or set KUBECONFIG.")


def _unusable(origin: str, error: Exception) -> KubecoronerError:
    return KubecoronerError(f"Cannot use the credentials in {origin}: {error}")


def _has_settings(path: Path) -> bool:
    if not path.exists():
        return False
    with path.open() as file:
        settings = yaml.safe_load(file)
    if settings is not None and not isinstance(settings, dict):
        raise KubecoronerError(f"{path} is not a kubeconfig.")
    return bool(settings)


def _from_kubeconfig(files: list[Path], context: str | None) -> Credentials:
    merger: Any = kube_config.KubeConfigMerger(os.pathsep.join(map(str, files)))  # type: ignore[no-untyped-call]
    current = (settings.get("current-context") for settings in merger.config_files.values())
    context = context or next(filter(None, current), None)
    contexts = [entry["name"] for entry in merger.config.value["contexts"]]
    if context not in contexts:
        problem = f"has no context {context!r}" if context else "sets no current context"
        choice = f"Pass --context with one of: {', '.join(contexts)}." if contexts else ""
        raise KubecoronerError(f"{', '.join(map(str, files))} {problem}. {choice}".strip())
    loader: Any = _Loader(merger.config, context, config_base_path=None)  # type: ignore[no-untyped-call]
    namespace = loader.current_context["context"].get("namespace") or "default"
    return Credentials(
        loader.load_and_set, namespace, f"context {context!r}", loader.impersonation()
    )


class _Loader(kube_config.KubeConfigLoader):
    def impersonation(self: Any) -> list[tuple[str, str]]:
        user = self._user.value if self._user else {}
        wanted = {
            "User": [user.get("as")],
            "Uid": [user.get("as-uid")],
            "Group": user.get("as-groups"),
        }
        for key, values in (user.get("as-user-extra") or {}).items():
            wanted[f"Extra-{quote(key, safe='')}"] = values
        headers = [
            (f"Impersonate-{name}", value.encode().decode("latin-1"))  # sent as UTF-8
            for name, values in wanted.items()
            for value in filter(None, values or ())
        ]
        if headers and not user.get("as"):
            raise ValueError("`as-groups`, `as-uid` and `as-user-extra` need a user in `as`")
        return headers

    def _load_user_token(self: Any) -> bool:
        token = self._user.safe_get("token")
        if name := self._user.safe_get("tokenFile"):
            try:
                token = Path(self._get_base_path(self._user.path), name).read_text()
            except OSError:
                if not token:
                    raise
        if token:
            self.token = f"Bearer {token.strip()}"
        return bool(token)

    def _load_from_exec_plugin(self: Any) -> bool:
        """The base class logs a plugin's failure and continues without credentials."""
        if "exec" not in self._user:
            return False
        plugin = self._user["exec"]
        folder = self._get_base_path(self._user.path)
        try:
            status = ExecProvider(plugin, folder, self._cluster).run()  # type: ignore[no-untyped-call]
            if status.get("token"):
                self.token = f"Bearer {status['token']}"
            else:
                self.cert_file = _private_file(status["clientCertificateData"])
                self.key_file = _private_file(status["clientKeyData"])
        except (ConfigException, OSError, KeyError, AttributeError) as error:
            cause = _PLUGIN_FAULTS.get(type(error), error)
            hint = plugin.safe_get("installHint") if isinstance(error, OSError) else None
            message = f"The credential plugin {plugin.safe_get('command')} failed: {cause}"
            raise KubecoronerError(f"{message}\n{hint}" if hint else message) from error
        return True


def _private_file(content: str) -> str:
    """TLS libraries want files. This one is among the loader's copies."""
    return str(kube_config._create_temp_file_with_content(content))  # type: ignore[no-untyped-call]
