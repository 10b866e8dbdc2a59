"""`mcp:COMMAND` and `mcp:URL`, inside their host: the SDK's client, calling one tool."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import anyio
import httpx2
from anyio.from_thread import start_blocking_portal
from mcp import Client, MCPError, SessionNotFoundError
from mcp.shared.exceptions import ConnectionClosedError
from mcp.types import CallToolResult, TextContent, Tool

from keyid.engines.live.clock import Clock
from keyid.engines.live.fault import Declined, EngineFault
from keyid.engines.live.host import Identify, Say
from keyid.engines.live.mcp_result import as_reply
from keyid.engines.live.mcp_transports import Http, Stdio
from keyid.engines.live.session import Request
from keyid.engines.live.shape import encodable
from keyid.errors import KeyidError

_GRACE = 1.0  # seconds for a server to take a cancellation in


@contextmanager
def open_engine(
    say: Say,
    server: str | list[str],
    headers: dict[str, str],
    tool: str,
    argument: str,
    takes: str,
    timeout: float,
) -> Iterator[Identify]:
    """`server` is a URL or a command."""
    logging.disable()  # Standard error is the server's.
    clock = Clock(timeout, lambda seconds: say(waiting=seconds))
    transport = Http(server, headers, clock) if isinstance(server, str) else Stdio(server)
    with start_blocking_portal() as portal, ExitStack() as connection:

        def connect() -> Client:
            connection.close()
            # The result is checked by what we need of it, not by the schema that it promised.
            client = Client(transport.streams(), validate_tool_results=False)
            context = portal.wrap_async_context_manager(client)
            context.__enter__()
            # Our exceptions are kept from the SDK, which would wrap them in groups.
            connection.callback(context.__exit__, None, None, None)
            return client

        with _faults_of(transport):
            client = connect()
            schema = portal.call(_find_tool, client, tool).input_schema
        _check_argument(schema, tool, argument, takes)

        def identify(request: Request) -> object:
            nonlocal client
            arguments = _arguments(request, argument, schema)
            with _faults_of(transport):
                try:
                    result = portal.call(_call, client, tool, arguments, clock)
                except SessionNotFoundError:  # A server may end a session at any time.
                    client = connect()
                    result = portal.call(_call, client, tool, arguments, clock)
            texts = [block.text for block in result.content if isinstance(block, TextContent)]
            if result.is_error and takes == "symbol":  # This is how a tool refuses bad input.
                return {"error": "\n".join(texts)}
            if result.is_error:
                raise Declined("reported a tool error", "\n".join(texts))
            return as_reply(result.structured_content, texts)

        yield identify


async def _find_tool(client: Client, name: str) -> Tool:
    tools: dict[str, Tool] = {}
    cursors: list[str | None] = [None] if client.server_capabilities.tools else []
    for cursor in cursors:
        page = await client.list_tools(cursor=cursor)
        tools |= {tool.name: tool for tool in page.tools}
        if name in tools:
            return tools[name]
        if page.next_cursor not in cursors:  # An empty cursor is still a cursor.
            cursors.append(page.next_cursor)
    raise KeyidError(f"the server has no tool {name}; its tools are: {', '.join(tools) or 'none'}")


def _check_argument(schema: dict[str, Any], tool: str, argument: str, takes: str) -> None:
    declared = schema.get("properties")
    if declared and argument not in declared and (takes == "question" or takes not in declared):
        raise KeyidError(
            f"the tool {tool} has no argument {argument}; its arguments are: {', '.join(declared)}"
        )


def _arguments(request: Request, argument: str, schema: dict[str, Any]) -> dict[str, object]:
    """Chords go as a list or as text, whichever the tool's schema asks for."""
    question = encodable(request["question"])
    if "symbol" in request:
        names = [
            it for it in (argument, "question", "symbol") if it in schema.get("properties", {})
        ]
        return dict.fromkeys(names or (argument, "question", "symbol"), question)
    if "chords" not in request:
        return {argument: question}
    offered: dict[str, object] = {argument: question, "chords": request["chords"]}
    if not (declared := schema.get("properties")):
        return offered
    forms = {"array": request["chords"], "string": question}
    return {
        name: forms.get(_type_of(declared.get(name)), value)
        for name, value in offered.items()
        if name in declared
    }


def _type_of(schema: object) -> str:
    return str(schema.get("type")) if isinstance(schema, dict) else ""


async def _call(
    client: Client, tool: str, arguments: dict[str, object], clock: Clock
) -> CallToolResult:
    try:
        with clock.running():
            return await client.call_tool(tool, arguments)
    except EngineFault:
        # The SDK has queued a cancellation. It has arrived when a ping sent after it is answered.
        with suppress(Exception), anyio.move_on_after(_GRACE):
            await client.session.send_ping()
        raise


@contextmanager
def _faults_of(transport: Http | Stdio) -> Iterator[None]:
    """Turn whatever the SDK raises into the fault behind it."""
    try:
        yield
    except (KeyidError, EngineFault):
        raise
    except Exception as error:
        raise transport.fault or _fault(error) from None


def _fault(error: BaseException) -> EngineFault:
    if isinstance(error, BaseExceptionGroup):
        return _fault(error.exceptions[0])
    if isinstance(error.__cause__, httpx2.ConnectError):
        return EngineFault("could not be reached", str(error.__cause__))
    if isinstance(error, ConnectionClosedError):
        return EngineFault("closed the connection", str(error.__cause__ or ""))
    if isinstance(error, MCPError):
        return EngineFault(f"answered with MCP error {error.code}", error.message)
    return EngineFault("broke the MCP protocol", f"{type(error).__name__}: {error}")
