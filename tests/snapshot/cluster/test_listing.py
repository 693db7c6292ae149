"""Faults in a list that a real API server cannot be made to produce on demand."""

import json
import threading
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any
from urllib.parse import parse_qs, urlsplit

import pytest
from kubernetes.client import Configuration

from kubecoroner.snapshot.attempts import IncompleteError
from kubecoroner.snapshot.cluster.client import ApiClient
from kubecoroner.snapshot.cluster.credentials import Credentials
from kubecoroner.snapshot.cluster.discovery import Resource
from kubecoroner.snapshot.cluster.listing import list_objects

PODS = Resource("", "v1", "pods", "Pod", namespaced=True)

Answer = tuple[int, Any]


class ScriptedServer(HTTPServer):
    """Gives its answers in order, and notes the continue token of each request."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answers: list[Answer] = []
        self.tokens: list[str] = []

    def list_pods(self, *answers: Answer) -> list[str]:
        def point_here(configuration: Configuration) -> None:
            configuration.host = f"http://127.0.0.1:{self.server_port}"
            configuration.proxy = None

        self.answers.extend(answers)
        client = ApiClient(Credentials(point_here, "default", "a test"))
        return [pod.name for pods in list_objects(client, PODS, None) for pod in pods]


class _Handler(BaseHTTPRequestHandler):
    server: ScriptedServer

    def do_GET(self) -> None:
        self.server.tokens += parse_qs(urlsplit(self.path).query).get("continue", [""])
        status, body = self.server.answers.pop(0)
        self.send_response(status)
        self.send_header("Retry-After", "0")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())


@pytest.fixture
def server() -> Iterator[ScriptedServer]:
    with ScriptedServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def page(*names: str, token: str = "") -> Answer:
    return 200, {
        "metadata": {"continue": token},
        "items": [{"metadata": {"name": n}} for n in names],
    }


def test_an_empty_page_does_not_end_a_list(server: ScriptedServer) -> None:
    assert server.list_pods(page("a", token="1"), page(token="2"), page("b")) == ["a", "b"]


def test_an_expired_list_goes_on_with_the_token_in_the_error(server: ScriptedServer) -> None:
    expired = 410, {"message": "too old", "metadata": {"continue": "fresh"}}
    assert server.list_pods(page("a", token="stale"), expired, page("b")) == ["a", "b"]
    assert server.tokens == ["", "stale", "fresh"]


@pytest.mark.parametrize("status", [429, 503])
def test_a_passing_fault_repeats_only_its_page(server: ScriptedServer, status: int) -> None:
    assert server.list_pods(page("a", token="1"), (status, {}), page("b")) == ["a", "b"]
    assert server.tokens == ["", "1", "1"]


def test_an_answer_that_is_no_list_is_a_failure(server: ScriptedServer) -> None:
    with pytest.raises(IncompleteError, match="not a list of objects"):
        server.list_pods((200, "please log in"))
