"""Other people's engines: programs, Python functions, MCP servers, HTTP services and models.

`engine_file` reads an engine's `settings`. Each of the `kinds` is a `LiveEngine` that says how to
open a `session`, with a `process` or over the `web`. The `engine` shares questions among a `pool`
of sessions, and `answers` and `parsed` check their replies.
"""

from importlib.util import find_spec

from keyid.errors import KeyidError


def require_mcp() -> None:
    require_extra("mcp", module="mcp", feature="MCP")


def require_extra(extra: str, *, module: str, feature: str) -> None:
    """Refuses a feature whose library the default install leaves out, unless it is there."""
    if find_spec(module) is None:
        raise KeyidError(
            f"{feature} needs the `{extra}` extra. "
            f"In a clone of keyid, run: pip install '.[{extra}]'"
        )
