"""The SDK's client, calling one tool. It runs inside a host."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import anyio
import httpx2
from anyio.from_thread import start_blocking_portal
from mcp import Client, MCPError, SessionNotFoundError
from mcp.shared.exceptions import ConnectionClosedError
from mcp.types import INVALID_PARAMS, CallToolResult, TextContent, Tool

from keyid.engines.live.answers import encodable
from keyid.engines.live.fault import EngineFault, Raised, Refused, ServerTrouble, timed_out
from keyid.engines.live.kinds.mcp.result import as_reply
from keyid.engines.live.kinds.mcp.transports import Http, Stdio
from keyid.engines.live.process.host import Identify
from keyid.engines.live.session import Request
from keyid.errors import KeyidError

CANCELLING = 1.0  # seconds for a server to take a cancellation in

Schema = dict[str, Any]


@contextmanager
def open_engine(
    server: str | list[str],
    headers: dict[str, str],
    tool: str,
    argument: str,
    takes: str,
    timeout: float,
) -> Iterator[Identify]:
    """Connects to a server, which is a URL or a command."""
    logging.disable()  # Standard error is the server's.
    transport = Http(server, headers) if isinstance(server, str) else Stdio(server)
    with start_blocking_portal() as portal, ExitStack() as connection:

        def connect() -> Client:
            # The result is checked by what we need of it, not by the schema that it promised.
            client = Client(transport.streams(), validate_tool_results=False)
            context = portal.wrap_async_context_manager(client)
            context.__enter__()
            connection.close()  # The one before, which stays until this has succeeded.
            # Our exceptions are kept from the SDK, which would wrap them in groups.
            connection.callback(context.__exit__, None, None, None)
            return client

        with _faults_of(transport):
            client = connect()
            schema = portal.call(_find_tool, client, tool).input_schema
        declared = schema.get("properties")
        if declared and argument not in declared and (takes == "question" or takes not in declared):
            names = ", ".join(declared)
            raise KeyidError(
                f"the tool {tool} has no argument {argument}; its arguments are: {names}"
            )

        def identify(request: Request) -> object:
            nonlocal client
            arguments = arguments_for(request, argument, schema)
            with _faults_of(transport):
                try:
                    return _reply(portal.call(_call, client, tool, arguments, timeout))
                except SessionNotFoundError:  # A server may end a session at any time.
                    client = connect()
                    return _reply(portal.call(_call, client, tool, arguments, timeout))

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


def arguments_for(request: Request, argument: str, schema: Schema) -> dict[str, object]:
    """What the tool is sent. Chords go as a list or as text, whichever its schema asks for."""
    question = encodable(request["question"])
    offered: dict[str, object] = {argument: question}
    if "symbol" in request:
        offered |= {"question": question, "symbol": question}
    elif "chords" in request:
        offered["chords"] = request["chords"]
    if not (declared := schema.get("properties")):
        return offered
    arguments = {name: value for name, value in offered.items() if name in declared}
    for name in arguments if "chords" in request else ():
        types = _types(declared[name], schema)
        if "array" in types:
            arguments[name] = request["chords"]
        elif "string" in types:
            arguments[name] = question
    return arguments


def _types(part: object, schema: Schema, seen: tuple[str, ...] = ()) -> list[object]:
    """The types that a part of a schema allows, through its unions and references."""
    if not isinstance(part, dict):
        return []
    named = part.get("type")
    types = list(named) if isinstance(named, list) else [named]
    for option in (*part.get("anyOf", ()), *part.get("oneOf", ()), *part.get("allOf", ())):
        types += _types(option, schema, seen)
    if (reference := part.get("$ref")) and reference not in seen:
        definitions = schema.get("$defs") or schema.get("definitions") or {}
        types += _types(definitions.get(reference.split("/")[-1]), schema, (*seen, reference))
    return types


async def _call(
    client: Client, tool: str, arguments: dict[str, object], timeout: float
) -> CallToolResult:
    with anyio.move_on_after(timeout):
        return await client.call_tool(tool, arguments)
    # The SDK has queued a cancellation. It has arrived when a ping sent after it is answered.
    with suppress(Exception), anyio.move_on_after(CANCELLING):
        await client.session.send_ping()
    raise timed_out(timeout)


def _reply(result: CallToolResult) -> object:
    texts = [block.text for block in result.content if isinstance(block, TextContent)]
    if result.is_error:
        raise Refused("reported a tool error", "\n".join(texts))
    return as_reply(result.structured_content, texts)


@contextmanager
def _faults_of(transport: Http | Stdio) -> Iterator[None]:
    """Turns whatever the SDK raises into the fault behind it."""
    try:
        yield
    except (KeyidError, EngineFault):
        raise
    except Exception as error:
        fault = _fault(error)
        raise (fault if isinstance(fault, Refused) else transport.fault or fault) from None


def _fault(error: BaseException) -> EngineFault:
    if isinstance(error, BaseExceptionGroup):
        return _fault(error.exceptions[0])
    if isinstance(error.__cause__, httpx2.ConnectError):
        return ServerTrouble("could not be reached", str(error.__cause__))
    if isinstance(error, ConnectionClosedError):
        return ServerTrouble("closed the connection", str(error.__cause__ or ""))
    if isinstance(error, MCPError):
        kind = Refused if error.code == INVALID_PARAMS else Raised
        return kind(f"answered with MCP error {error.code}", error.message)
    return EngineFault("broke the MCP protocol", f"{type(error).__name__}: {error}")
