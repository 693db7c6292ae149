"""Requests to the API server: raw, streamed and retried."""

import re
import socket
import ssl
import threading
import time
from collections.abc import Generator, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import partial
from typing import Any
from urllib.parse import unquote, urlencode

import msgspec
import urllib3
from urllib3.contrib.socks import SOCKSProxyManager
from urllib3.exceptions import HTTPError, ProtocolError
from urllib3.util import Url, parse_url

from kubecoroner.snapshot import raw_json
from kubecoroner.snapshot.attempts import Stop
from kubecoroner.snapshot.bundle.schema import Status
from kubecoroner.snapshot.cluster.credentials import Credentials
from kubecoroner.snapshot.cluster.proxy import proxy_for
from kubecoroner.snapshot.cluster.waiting import read_ahead, wait_for
from kubecoroner.version import __version__

CONCURRENCY = 8
_TIMEOUT = urllib3.Timeout(connect=10, read=65)  # the server gives up on a list after 60 s
_PROBE_TIMEOUT = urllib3.Timeout(total=10)
_PAUSES = (0.2, 1.0)
_SLOW_FAILURE_SECONDS = 25
_OUTAGE_SECONDS = 10
_LONGEST_STREAM_SECONDS = 600
_MAX_THROTTLES = 10
_LONGEST_RETRY_AFTER = 60
_BLOCK_BYTES = 1 << 17

Query = Mapping[str, str | int]


class ApiError(Exception):
    """A request failed. `code` is the HTTP status, or None if no usable answer came."""

    def __init__(
        self, message: str, code: int | None = None, body: Any = None, retry_after: int = 0
    ) -> None:
        super().__init__(message)
        self.code = code
        self.retry_after = retry_after
        self.body = body if isinstance(body, dict) else {}

    @property
    def status(self) -> Status:
        if self.code == 403:
            return "forbidden"
        return "unsupported" if self.code == 405 else "failed"

    @property
    def is_retryable(self) -> bool:
        return self.code is None or self.code >= 500


class ApiClient:
    """Every call ends soon after a stop, with StoppedError.

    The client requests the stop itself when the server is gone or the login has expired.
    """

    def __init__(self, credentials: Credentials, stop: Stop) -> None:
        self._stop = stop
        self._has_answered = False
        self._probing = threading.Lock()
        self.credentials = credentials
        self.server = credentials.configuration.host
        self.proxy = proxy_for(self.server, credentials.configuration.proxy)
        name = credentials.configuration.tls_server_name
        self._pool = open_pool(credentials.tls_context(), self.proxy, name)
        self._headers = urllib3.HTTPHeaderDict([*_HEADERS.items(), *credentials.impersonation])

    def get(self, path: str, query: Query | None = None) -> bytes:
        return self.fetch(path, query).data

    def fetch(
        self, path: str, query: Query | None = None, post: object = None
    ) -> urllib3.BaseHTTPResponse:
        """A whole answer, asked for again after a temporary error."""
        return self._with_retries(path, query, post, preload=True)

    def stream(self, path: str, query: Query) -> Generator[bytes, None, None]:
        """An answer in blocks as they arrive."""
        blocks = self._blocks(path, query)
        try:
            yield from read_ahead(blocks, self._stop, _LONGEST_STREAM_SECONDS)
        except HTTPError as error:
            self._check_server()
            raise ApiError(plain(error)) from error
        except TimeoutError as error:
            raise ApiError(f"it had not ended after {_LONGEST_STREAM_SECONDS} s") from error

    @contextmanager
    def lines(self, path: str, query: Query) -> Iterator[Iterator[bytes]]:
        """The lines of an answer that may be silent for long. No stop ends the wait for one."""
        url = f"{path}?{urlencode(query)}"
        response = self._request(url, None, preload=False, timeout=_TIMEOUT)
        try:
            yield iter(response)
        except HTTPError as error:
            raise ApiError(plain(error)) from error
        finally:
            response.close()
            response.release_conn()

    def ping(self) -> float | None:
        """One try. Returns what `clock_offset` does, or raises ApiError."""
        try:
            response = self._request("/version", None, preload=True, timeout=_PROBE_TIMEOUT)
        except ApiError as error:
            if error.code != 403:
                raise
            return None
        return clock_offset(response)

    def open_socket(self, seconds: float) -> socket.socket:
        """A connection for another protocol, with the same TLS and proxy as every request."""
        # urllib3 has no public way to take a connection out of a pool.
        connection: Any = self._pool.connection_from_url(self.server)._new_conn()
        connection.timeout = seconds
        if isinstance(self._pool, urllib3.ProxyManager) and self.proxy:
            server = parse_url(self.server)
            port = server.port or (443 if server.scheme == "https" else 80)
            connection.set_tunnel(server.host, port, self._pool.proxy_headers, self.proxy.scheme)
        connection.connect()
        opened: socket.socket = connection.sock
        return opened

    def _blocks(self, path: str, query: Query) -> Generator[bytes, None, None]:
        response = self._with_retries(path, query, None, preload=False)
        try:
            yield from iter(lambda: response.read1(_BLOCK_BYTES, decode_content=True), b"")
        finally:
            response.close()
            response.release_conn()

    def _with_retries(
        self, path: str, query: Query | None, post: object, *, preload: bool
    ) -> urllib3.BaseHTTPResponse:
        url = f"{path}?{urlencode(query)}" if query else path
        pauses = list(_PAUSES)
        while True:
            began = time.monotonic()
            try:
                response = self._request(url, post, preload=preload, timeout=_TIMEOUT)
            except ApiError as error:
                # A timeout, ours or the server's, would only be waited out again.
                slow = time.monotonic() - began > _SLOW_FAILURE_SECONDS
                timed_out = slow and not isinstance(error.__cause__, ProtocolError)
                if self._has_answered and (error.is_retryable or error.code == 401):
                    self._check_server()
                if timed_out or not error.is_retryable or not pauses:
                    raise
                self._stop.sleep(pauses.pop(0))
            else:
                self._has_answered = True
                return response

    def _check_server(self) -> None:
        """Tell the API server's own fault from that of a kubelet or an aggregated API behind it."""
        with self._probing:
            deadline = time.monotonic() + _OUTAGE_SECONDS
            while error := self._probe():
                if error.code == 401:
                    self._stop.request("the credentials expired and could not be renewed")
                elif not error.is_retryable:
                    return
                elif time.monotonic() > deadline:
                    # Not a proxy's message: the reason goes into the manifest, unredacted.
                    cause = f"HTTP {error.code}" if error.code else error
                    self._stop.request(f"the API server stopped answering ({cause})")
                self._stop.sleep(_PAUSES[-1])

    def _probe(self) -> ApiError | None:
        try:
            self._request("/version", None, preload=True, timeout=_PROBE_TIMEOUT)
        except ApiError as error:
            return error
        return None

    def _request(
        self, url: str, post: object, *, preload: bool, timeout: urllib3.Timeout
    ) -> urllib3.BaseHTTPResponse:
        """One try, but for waiting out throttles and renewing a rejected token."""

        def send(authorization: dict[str, str]) -> urllib3.BaseHTTPResponse:
            try:
                response = self._pool.request(
                    "GET" if post is None else "POST",
                    self.server + url,
                    json=post,
                    headers=self._headers | authorization,
                    timeout=timeout,
                    retries=False,
                    preload_content=preload,
                )
                if response.status >= 300:
                    raise _refusal(response)
            except HTTPError as cause:
                raise ApiError(plain(cause)) from cause
            return response

        throttles, renewed = 0, False
        while True:
            authorization = self.credentials.headers()
            try:
                if preload:
                    return wait_for(partial(send, authorization), self._stop)
                return send(authorization)  # a stream has a thread already that can be left behind
            except ApiError as error:
                if error.code == 429 and throttles < _MAX_THROTTLES:
                    throttles += 1
                    self._stop.sleep(error.retry_after)
                elif error.code == 401 and not renewed and self._renew(authorization):
                    renewed = True
                else:
                    raise

    def _renew(self, rejected: dict[str, str]) -> bool:
        return wait_for(partial(self.credentials.renew, rejected), self._stop)


_HEADERS = {
    "Accept": "application/json, */*",
    "Accept-Encoding": "gzip",
    "User-Agent": f"kubecoroner/{__version__}",
}


def open_pool(
    tls: ssl.SSLContext, proxy: Url | None, server_name: str | None = None
) -> urllib3.PoolManager:
    settings: dict[str, Any] = {"maxsize": CONCURRENCY, "ssl_context": tls}
    if server_name:
        settings["server_hostname"] = server_name
    if not proxy:
        return urllib3.PoolManager(**settings)
    if proxy.scheme == "socks5h":
        return SOCKSProxyManager(proxy.url, **settings)
    login = urllib3.make_headers(proxy_basic_auth=proxy.auth and unquote(proxy.auth, "latin-1"))
    # kubectl checks an https proxy against the cluster's CA too.
    return urllib3.ProxyManager(proxy.url, proxy_headers=login, proxy_ssl_context=tls, **settings)


def clock_offset(response: urllib3.BaseHTTPResponse) -> float | None:
    """Seconds by which the server's clock is ahead."""
    try:
        sent = parsedate_to_datetime(response.headers.get("Date", ""))
        offset = (sent - datetime.now(UTC)).total_seconds()
    except (ValueError, TypeError):
        return None
    return round(offset) if abs(offset) > 2 else 0  # the header has whole seconds only


def _refusal(response: urllib3.BaseHTTPResponse) -> ApiError:
    text = raw_json.clean(response.data).strip()
    try:
        body = msgspec.json.decode(text)
        message = str(body["message"])
    except (msgspec.DecodeError, KeyError, TypeError):
        body, message = None, f"HTTP {response.status}: {text[:200] or response.reason}"
    return ApiError(message, response.status, body, _retry_after(response))


def _retry_after(response: urllib3.BaseHTTPResponse) -> int:
    seconds = response.headers.get("Retry-After", "")
    return min(int(seconds), _LONGEST_RETRY_AFTER) if seconds.isdecimal() else 1


def plain(error: BaseException) -> str:
    """The operating system's or TLS library's message, without urllib3's wrapping."""
    while isinstance(error, HTTPError) and (inner := error.__cause__ or error.__context__):
        error = inner
    text = getattr(error, "strerror", None) or str(error) or type(error).__name__
    return re.sub(r"^\[[\w: ]+\] | \(_ssl\.c:\d+\)$", "", text)
