"""`mcp:COMMAND` and `mcp:URL`: one tool of an MCP server."""

from pathlib import Path

from keyid.engines.live import require_mcp
from keyid.engines.live.engine import LiveEngine
from keyid.engines.live.process.host import HostSession
from keyid.engines.live.process.session import command_words, runnable
from keyid.engines.live.session import Session

_GRACE = 5.0  # seconds for the host to cancel a call that has timed out, and to say so


class ToolEngine(LiveEngine):
    fields = (*LiveEngine.fields, "tool", "argument", "headers")

    def _open_session(self) -> Session:
        require_mcp()
        settings, folder = self._settings, self._settings.folder.absolute()
        server = settings.url().geturl() if settings.has_url else runnable(settings.address, folder)
        arguments = {
            "server": server,
            "headers": settings.headers,
            "tool": settings.tool,
            "argument": settings.argument,
            "takes": settings.takes,
            "timeout": self._timeout,
        }
        client = "keyid.engines.live.kinds.mcp.client"
        return HostSession(client, arguments, folder, self._timeout, self._retrier(), _GRACE)

    def _files(self) -> list[Path]:
        words = [] if self._settings.has_url else command_words(self._settings.address)
        return [self._settings.folder / word for word in words]
