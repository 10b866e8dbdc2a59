"""Short messages in a corner of the screen."""

from textual.app import App
from textual.dom import DOMNode
from textual.notifications import Notification, Notify, SeverityLevel

from keyid.display.styled import first_lines, printable

_MOST_LINES = 10
_SECONDS = {"information": 8, "warning": 20, "error": 20}


def _notice(message: str, severity: SeverityLevel) -> Notification:
    lines = first_lines(printable(message).split("\n"), _MOST_LINES, "…")
    seconds = _SECONDS[severity]
    return Notification("\n".join(lines), severity=severity, timeout=seconds, markup=False)


def tell(node: DOMNode, message: str, severity: SeverityLevel = "information") -> None:
    node.app.post_message(Notify(_notice(message, severity)))


def take_back(node: DOMNode) -> None:
    """Clears every notice so far, also one that is still on its way to the screen."""
    node.app.call_later(node.app.clear_notifications)


class Troubles:
    """The live engines' warnings. Each replaces the last, which said much the same."""

    def __init__(self, app: App[None]) -> None:
        self._app = app
        self._last: Notification | None = None

    def report(self, message: str) -> None:
        """A live engine calls this from any thread, perhaps before the app is running."""
        last, self._last = self._last, _notice(message, "warning")
        if last:
            last.timeout = 0
        self._app.post_message(Notify(self._last))
