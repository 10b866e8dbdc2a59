"""`mcp:COMMAND` and `mcp:URL`, inside their host: the SDK's client, calling one tool."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import httpx2
from anyio.from_thread import start_blocking_portal
from mcp import Client, MCPError
from mcp.shared.exceptions import ConnectionClosedError
from mcp.types import TextContent

from keyid.engines.live.fault import Fault
from keyid.engines.live.host import Identify
from keyid.engines.live.mcp_result import as_reply
from keyid.engines.live.mcp_transports import Http, Stdio
from keyid.engines.live.shape import encodable
from keyid.errors import KeyidError

TOOL = "ga_key_identify"


@contextmanager
def open_engine(kind: str, *address: str) -> Iterator[Identify]:
    logging.disable()  # Standard error is the server's.
    transport = Http(*address) if kind == "http" else Stdio(*address)
    with start_blocking_portal() as portal, ExitStack() as stack:
        with _faults_of(transport):
            # The result is checked by what we need of it, not by the schema that it promised.
            client = Client(transport.streams(), validate_tool_results=False)
            connection = portal.wrap_async_context_manager(client)
            connection.__enter__()
            # Our exceptions are kept from the SDK, which would wrap them in groups.
            stack.callback(connection.__exit__, None, None, None)
            tools = portal.call(_tool_names, client)

        def identify(question: str) -> object:
            with _faults_of(transport):
                result = portal.call(client.call_tool, TOOL, {"query": encodable(question)})
            texts = [block.text for block in result.content if isinstance(block, TextContent)]
            if result.is_error:
                raise Fault("reported a tool error", "\n".join(texts))
            return as_reply(result.structured_content, texts)

        if TOOL not in tools:
            others = ", ".join(tools) or "none"
            raise KeyidError(f"the server has no tool {TOOL}; its tools are: {others}")
        yield identify


async def _tool_names(client: Client) -> list[str]:
    if client.server_capabilities.tools is None:
        return []
    page = await client.list_tools()
    names = [tool.name for tool in page.tools]
    while page.next_cursor and TOOL not in names:
        page = await client.list_tools(cursor=page.next_cursor)
        names += [tool.name for tool in page.tools]
    return names


@contextmanager
def _faults_of(transport: Http | Stdio) -> Iterator[None]:
    """Turn whatever the SDK raises into the fault behind it."""
    try:
        yield
    except KeyidError:
        raise
    except Exception as error:
        raise transport.fault or _fault(error) from None


def _fault(error: BaseException) -> Fault:
    if isinstance(error, BaseExceptionGroup):
        return _fault(error.exceptions[0])
    if isinstance(error.__cause__, httpx2.ConnectError):
        return Fault("could not be reached", str(error.__cause__))
    if isinstance(error, ConnectionClosedError):
        return Fault("closed the connection", str(error.__cause__ or ""))
    if isinstance(error, MCPError):
        return Fault(f"answered with MCP error {error.code}", error.message)
    return Fault("broke the MCP protocol", f"{type(error).__name__}: {error}")
