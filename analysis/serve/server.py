"""HTTPS on loopback, on a thread of its own."""

import asyncio
import socket
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial

from aiohttp import web

from kubecoroner.analysis.database.open_bundle import OpenBundle
from kubecoroner.analysis.serve.access import ADDRESS, Access
from kubecoroner.analysis.serve.api import Api
from kubecoroner.analysis.serve.messages import Answer, Request, StatusError, bad_request
from kubecoroner.errors import KubecoronerError
from kubecoroner.terminal import one_line

_LONGEST_BODY = 1 << 16
_LONGEST_WARNING = 500


@contextmanager
def serving(bundle: OpenBundle, access: Access) -> Iterator[int]:
    """Gives the port."""
    handler = _Handler(bundle, access)
    ended: Future[None] = Future()
    with socket.create_server((ADDRESS, 0)) as listener, ThreadPoolExecutor(1) as thread:
        running = thread.submit(asyncio.run, _serve(handler, listener, access, ended))
        try:
            yield listener.getsockname()[1]
        finally:
            ended.set_result(None)
            bundle.interrupt()
            running.result()


async def _serve(
    handler: "_Handler", listener: socket.socket, access: Access, ended: Future[None]
) -> None:
    server = web.Server(handler.handle, handler_cancellation=True, access_log=None)
    runner = web.ServerRunner(server, shutdown_timeout=0.01)
    await runner.setup()
    await web.SockSite(runner, listener, ssl_context=access.tls_context()).start()
    await asyncio.wrap_future(ended)
    await runner.cleanup()


class _Handler:
    def __init__(self, bundle: OpenBundle, access: Access) -> None:
        self._bundle = bundle
        self._access = access
        self._api = Api(bundle.database)

    async def handle(self, asked: web.BaseRequest) -> web.StreamResponse:
        if self._access.admits(asked.headers.get("Authorization", "")):
            body = await _start_of_body(asked)
            request = Request(asked.method, asked.path, asked.query, asked.headers, body)
            answer = await asyncio.to_thread(self._answer, request)
        else:
            answer = StatusError(401, "Unauthorized", "Unauthorized").answer
        response = web.StreamResponse(status=answer.code)
        response.content_type = answer.content_type
        for warning in answer.warnings:
            response.headers.add("Warning", _warning_header(warning))
        next_block = partial(next, iter(answer.body), None)
        with suppress(ConnectionError):
            await response.prepare(asked)
            while (block := await asyncio.to_thread(next_block)) is not None:
                await response.write(block)
            await asyncio.sleep(answer.stays_open)
        return response

    def _answer(self, request: Request) -> Answer:
        try:
            with self._bundle.explaining_errors():
                try:
                    return self._api.answer(request)
                except KubecoronerError as error:
                    return bad_request(str(error)).answer
        except StatusError as error:
            return error.answer
        except KubecoronerError as error:
            return StatusError(500, "InternalError", str(error)).answer


async def _start_of_body(request: web.BaseRequest) -> bytes:
    with suppress(asyncio.IncompleteReadError):
        return await request.content.readexactly(min(request.content_length or 0, _LONGEST_BODY))
    return b""


def _warning_header(text: str) -> str:
    quoted = one_line(text)[:_LONGEST_WARNING].replace("\\", "\\\\").replace('"', '\\"')
    return f'299 - "{quoted}"'
