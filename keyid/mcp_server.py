"""`keyid-mcp`: any engine behind GuitarAlchemist's tool, as an MCP server on stdio."""

import json
import signal
from typing import TYPE_CHECKING

from keyid import __version__
from keyid.console import Parser, run, warn
from keyid.engines import OWN, Engine
from keyid.engines.live import require_mcp
from keyid.engines.messages import tool_result
from keyid.lineup import open_engines

if TYPE_CHECKING:
    from mcp.server.mcpserver import MCPServer

_TOOL = """\
Name the key of a chord progression. `query` is the question or the chords as the user wrote them, \
such as "What key is C Am F G in?". The result lists the chords that were read, the best keys \
(`topCandidates`, likeliest first) and the next best (`partialMatches`), or gives an `error`."""
_OF_OUR_OWN = """ \
`answer` comes first and is the reply in a sentence; if it says that the chords may have been \
misread, tell the user so. The query may also ask, in English or Spanish, why a chord works, what \
scale to play, to transpose, where to put a capo, for Nashville numbers, for a key's chords, \
whether a chord is in a key, or which key has some notes or sharps: `asked` then has the values. \
`numerals` and `roles` say what each chord does, and `reasons` explains them. To check a key, name \
it in the query, as in "Is C D G in the key of C?": `stated` then says whether the chords agree."""

_EXAMPLES = """\
  keyid-mcp               our engine: adds probabilities, numerals, roles and reasons
  keyid-mcp -e 6baf32e    that commit of GuitarAlchemist, limits included

An MCP client starts this command; it is not for typing into. To configure one:
  {"mcpServers": {"keyid": {"command": "keyid-mcp"}}}"""


def build_server(engine: Engine) -> "MCPServer[None]":
    # The SDK is optional, and takes a second to import.
    from mcp.server.mcpserver import MCPServer
    from mcp.types import CallToolResult, TextContent, ToolAnnotations

    server: MCPServer[None] = MCPServer("keyid", version=__version__, log_level=None)

    description = _TOOL + _OF_OUR_OWN if engine.traits.is_own else _TOOL

    @server.tool(description=description, annotations=ToolAnnotations(read_only_hint=True))
    def ga_key_identify(query: str) -> CallToolResult:
        answer = engine.identify(query)
        result = tool_result(answer)
        text = TextContent(text=json.dumps(result, ensure_ascii=False))
        return CallToolResult(content=[text], structured_content=result, is_error=answer.failed)

    return server


def _serve() -> int:
    description = "Serve the tool ga_key_identify(query) to an MCP client, on stdio."
    parser = Parser("keyid-mcp", description, _EXAMPLES, default_engines=OWN)
    options = parser.parse_args()
    specs = options.engines or [OWN]
    if len(specs) > 1:
        parser.error("a server has one engine")
    require_mcp()
    with open_engines(specs, timeout=options.timeout, on_trouble=warn) as [engine]:
        # An exception would wait for the SDK's thread that reads stdin. There is nothing to save,
        # and a live engine's guard ends it.
        for ending in (signal.SIGINT, signal.SIGTERM):
            signal.signal(ending, signal.SIG_DFL)
        build_server(engine).run()
    return 0


def main() -> int:
    return run(_serve)
