"""From a target to the kind of session that reaches it."""

import itertools
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from keyid.engines.live import service
from keyid.engines.live.chat import Chat
from keyid.engines.live.command import split_command
from keyid.engines.live.extras import require_http, require_mcp
from keyid.engines.live.processes import CommandSession, HostSession
from keyid.engines.live.session import Session
from keyid.engines.live.settings import Settings
from keyid.errors import KeyidError

_COMPLETIONS = "/chat/completions"
_MCP_GRACE = 5.0  # seconds for the host to cancel a call in


def starter(
    settings: Settings, timeout: float, on_wait: Callable[[float], None]
) -> Callable[[], Session]:
    """What starts a session. A mistake in the target raises KeyidError."""
    folder = settings.folder.absolute()
    if settings.kind == "cmd":
        command = split_command(settings.address, folder)
        return partial(CommandSession, command, folder, timeout, itertools.count(1))
    if settings.kind == "py":
        return partial(HostSession, "py_host", _function(settings), folder, timeout, on_wait)
    if settings.kind == "mcp":
        require_mcp()
        tool = _tool(settings) | {"timeout": timeout}
        return partial(HostSession, "mcp_host", tool, folder, timeout, on_wait, _MCP_GRACE)
    require_http()
    from keyid.engines.live.web import WebSession

    url, headers = _url(settings), _headers(settings)
    if settings.kind == "http":
        converse = partial(service.converse, settings)
        return partial(WebSession, url, headers, converse, timeout, on_wait)
    # Each session reads the prompt's file, so a restart brings an edit in.
    return lambda: WebSession(url, headers, Chat(settings).converse, timeout, on_wait)


def _function(settings: Settings) -> dict[str, object]:
    module, _, attribute = settings.address.rpartition(":")
    if module.endswith(".py") and (settings.folder / module).is_file():
        raise KeyidError(f"{module} is a file; name its module, as `import` would")
    names = f"{module.replace('-', '_')}.{attribute}".split(".")
    if not all(f"_{name}".isidentifier() and name for name in names):
        raise KeyidError("expected py:MODULE:ATTRIBUTE, such as py:my_engine:identify")
    folders = dict.fromkeys([str(settings.folder.absolute()), str(Path.cwd())])
    return {"module": module, "attribute": attribute, "folders": list(folders)}


def _tool(settings: Settings) -> dict[str, object]:
    has_url = settings.has_url
    return {
        "server": _url(settings) if has_url else split_command(settings.address, settings.folder),
        "headers": _headers(settings),
        "tool": settings.tool,
        "argument": settings.argument,
        "takes": settings.takes,
    }


def _url(settings: Settings) -> str:
    with suppress(ValueError):
        url = urlsplit(settings.address)
        if url.hostname and url.port != 0 and len(settings.address.split()) == 1:
            if settings.kind == "llm":
                base = url.path.rstrip("/").removesuffix(_COMPLETIONS)
                url = url._replace(path=base + _COMPLETIONS)
            return url.geturl()
    raise KeyidError("the URL needs a host, no spaces, and a port below 65536 if it has one")


def _headers(settings: Settings) -> dict[str, str]:
    """A token that was read from a file often ends in a newline."""
    return {name: value.strip() for name, value in settings.headers.items()}
