"""Requests to the API server: raw, streamed and retried."""

import re
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlencode

import msgspec
import urllib3
from kubernetes.client.rest import RESTClientObject
from urllib3.exceptions import HTTPError

from kubecoroner import __version__
from kubecoroner.snapshot.bundle.schema import Status
from kubecoroner.snapshot.cluster.credentials import Credentials

CONCURRENCY = 8
_TIMEOUT = urllib3.Timeout(connect=10, read=65)  # the server gives up on a list after 60 s
_PAUSES = (0.2, 1.0)
_MOST_THROTTLES = 10
_LONGEST_RETRY_AFTER = 30

Query = Mapping[str, str | int]


class ApiError(Exception):
    """A request failed. `code` is the HTTP status, or None if no usable answer came."""

    def __init__(self, message: str, code: int | None = None, body: Any = None) -> None:
        super().__init__(message)
        self.code = code
        self.body = body if isinstance(body, dict) else {}

    @property
    def status(self) -> Status:
        if self.code == 403:
            return "forbidden"
        return "unsupported" if self.code == 405 else "failed"


class ApiClient:
    def __init__(self, credentials: Credentials) -> None:
        self.credentials = credentials
        self.server = credentials.configuration.host
        credentials.configuration.connection_pool_maxsize = CONCURRENCY
        # The official client's pool knows proxy-url, NO_PROXY and tls-server-name.
        self._pool = RESTClientObject(credentials.configuration).pool_manager
        # The context holds the certificates. Each connection would load them into it again.
        self._pool.connection_pool_kw.update(
            ssl_context=credentials.tls_context(), ca_certs=None, cert_file=None, key_file=None
        )

    def get(self, path: str, query: Query | None = None) -> bytes:
        return self.fetch(path, query).data

    def fetch(
        self, path: str, query: Query | None = None, post: object = None
    ) -> urllib3.BaseHTTPResponse:
        """A whole answer, asked for again after a fault that may pass."""
        for pause in _PAUSES:
            try:
                return self._request(path, query, post)
            except ApiError as error:
                if error.code is not None and error.code < 500:
                    raise
            time.sleep(pause)
        return self._request(path, query, post)

    @contextmanager
    def stream(self, path: str, query: Query) -> Iterator[Iterator[bytes]]:
        """An answer in blocks as they arrive."""
        response = self._request(path, query, preload=False)
        try:
            yield iter(lambda: response.read1(1 << 20, decode_content=True), b"")
        except HTTPError as error:
            raise ApiError(_plain(error)) from error
        finally:
            response.close()
            response.release_conn()

    def _request(
        self, path: str, query: Query | None, post: object = None, *, preload: bool = True
    ) -> urllib3.BaseHTTPResponse:
        url = f"{self.server}{path}?{urlencode(query)}" if query else f"{self.server}{path}"
        for _ in range(_MOST_THROTTLES):
            authorization = self.credentials.headers()
            try:
                response = self._pool.request(
                    "GET" if post is None else "POST",
                    url,
                    json=post,
                    headers=_HEADERS | authorization,
                    timeout=_TIMEOUT,
                    retries=False,
                    preload_content=preload,
                )
                if response.status < 300:
                    return response
                error = _refusal(response)
            except HTTPError as cause:
                raise ApiError(_plain(cause)) from cause
            if response.status == 429:
                time.sleep(_retry_after(response))
            elif response.status != 401 or not self.credentials.renew(authorization):
                break
        raise error


_HEADERS = {
    "Accept": "application/json, */*",
    "Accept-Encoding": "gzip",
    "User-Agent": f"kubecoroner/{__version__}",
}


def _refusal(response: urllib3.BaseHTTPResponse) -> ApiError:
    text = response.data.decode(errors="replace").strip()
    try:
        body = msgspec.json.decode(text)
        message = str(body["message"])
    except (msgspec.DecodeError, KeyError, TypeError):
        body, message = None, f"HTTP {response.status}: {text[:200] or response.reason}"
    return ApiError(message, response.status, body)


def _retry_after(response: urllib3.BaseHTTPResponse) -> int:
    seconds = response.headers.get("Retry-After", "")
    return min(int(seconds), _LONGEST_RETRY_AFTER) if seconds.isdecimal() else 1


def _plain(error: BaseException) -> str:
    """The operating system's or TLS library's words, without urllib3's wrapping."""
    while isinstance(error, HTTPError) and (inner := error.__cause__ or error.__context__):
        error = inner
    text = getattr(error, "strerror", None) or str(error) or type(error).__name__
    return re.sub(r"^\[[\w: ]+\] | \(_ssl\.c:\d+\)$", "", text)
