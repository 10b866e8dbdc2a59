"""The two ways to reach an MCP server.

Each keeps the `fault` that it met, since the SDK would only say that the connection closed.
"""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import anyio
import httpx2
from anyio.abc import ObjectReceiveStream, ObjectSendStream, Process
from anyio.streams.buffered import BufferedByteReceiveStream
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.message import SessionMessage
from mcp.types import jsonrpc_message_adapter

from keyid.engines.live.fault import MAX_BYTES, EngineFault, exited, flooded, noise
from keyid.engines.live.retries import http_fault
from keyid.errors import KeyidError

_GRACE = 1.0  # seconds for a server to exit in
_BANNER = 100  # lines of text before the first message, as a launcher like `dotnet run` prints

Streams = tuple[Any, Any]  # the SDK's pair of message streams, whose types are private


class Stdio:
    """A server's pipes. Unlike the SDK's, it keeps the server in our group and bounds its lines."""

    def __init__(self, command: list[str]) -> None:
        self._command = command
        self.fault: EngineFault | None = None

    @asynccontextmanager
    async def streams(self) -> AsyncIterator[Streams]:
        try:
            server = await anyio.open_process(self._command, stderr=None)
        except OSError as error:
            raise KeyidError(f"cannot run {self._command[0]!r}: {error.strerror}") from None
        received, incoming = anyio.create_memory_object_stream[SessionMessage]()
        outgoing, unsent = anyio.create_memory_object_stream[SessionMessage]()
        try:
            async with incoming, outgoing, anyio.create_task_group() as pumps:
                pumps.start_soon(self._read, server, received)
                pumps.start_soon(self._write, server, unsent)
                yield incoming, outgoing
                pumps.cancel_scope.cancel()
        finally:
            with anyio.move_on_after(_GRACE, shield=True):
                await server.aclose()

    async def _read(self, server: Process, received: ObjectSendStream[SessionMessage]) -> None:
        assert server.stdout
        stdout = BufferedByteReceiveStream(server.stdout)
        banner = _BANNER
        async with received:
            while not self.fault:
                try:
                    line = await stdout.receive_until(b"\n", MAX_BYTES)
                    line = line.removeprefix(b"\xef\xbb\xbf")
                    message = jsonrpc_message_adapter.validate_json(line)
                except anyio.DelimiterNotFound:
                    self.fault = flooded()
                except anyio.IncompleteRead:
                    self.fault = exited(await server.wait())
                except ValueError:
                    if banner and not line.startswith(b"{"):
                        banner -= 1
                        print(line.decode(errors="replace"), file=sys.stderr)
                    elif line.strip():
                        self.fault = noise(line, "MCP messages")
                else:
                    banner = 0
                    with suppress(anyio.BrokenResourceError):  # The client has left.
                        await received.send(SessionMessage(message))

    async def _write(self, server: Process, unsent: ObjectReceiveStream[SessionMessage]) -> None:
        assert server.stdin
        async with unsent:
            async for item in unsent:
                line = item.message.model_dump_json(by_alias=True, exclude_unset=True)
                with suppress(anyio.BrokenResourceError, OSError):  # `_read` will see why.
                    await server.stdin.send(f"{line}\n".encode())


class Http:
    """The SDK's streamable HTTP, with bounded replies."""

    def __init__(self, url: str, headers: dict[str, str]) -> None:
        self._url = url
        self._headers = headers
        self.fault: EngineFault | None = None

    @asynccontextmanager
    async def streams(self) -> AsyncIterator[Streams]:
        hooks: dict[str, list[Any]] = {"request": [self._forget], "response": [self._inspect]}
        http = httpx2.AsyncClient(headers=self._headers, timeout=None, event_hooks=hooks)
        async with (
            http,
            streamable_http_client(
                self._url,
                http_client=http,
                max_sse_event_size=MAX_BYTES,
                keep_open_on_network_error=True,
            ) as streams,
        ):
            yield streams

    async def _forget(self, request: httpx2.Request) -> None:
        if request.method == "POST":
            self.fault = None

    async def _inspect(self, response: httpx2.Response) -> None:
        if response.request.method != "POST":
            return
        if not response.is_success:
            self.fault = http_fault(response.status_code, response.headers)
        assert isinstance(response.stream, httpx2.AsyncByteStream)
        response.stream = _Bounded(response.stream, self)


class _Bounded(httpx2.AsyncByteStream):
    def __init__(self, body: httpx2.AsyncByteStream, transport: Http) -> None:
        self._body = body
        self._transport = transport

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._body:
            size += len(chunk)
            if size > MAX_BYTES:
                self._transport.fault = flooded()
                raise httpx2.ReadError("The reply is too long.")
            yield chunk

    async def aclose(self) -> None:
        await self._body.aclose()
