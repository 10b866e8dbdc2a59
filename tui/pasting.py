"""Keeps pasted escape characters as text.

Textual takes one inside a bracketed paste for the start of a key, and scrambles what follows.
"""

from collections.abc import Iterable

from textual._xterm_parser import XTermParser
from textual.message import Message

_START, _END = "\x1b[200~", "\x1b[201~"


class PasteGuard:
    """Input arrives in chunks, and a marker may be split between two."""

    def __init__(self) -> None:
        self._is_pasting = False
        self._held = ""

    def filter(self, chunk: str) -> str:
        passed = []
        for character in chunk:
            marker = _END if self._is_pasting else _START
            self._held += character
            while not marker.startswith(self._held):
                if self._is_pasting:
                    passed.append(self._held[0].replace("\x1b", "␛"))
                self._held = self._held[1:]
            if not self._is_pasting:
                passed.append(character)
            elif self._held == _END:
                passed.append(_END)
            if self._held == marker:
                self._is_pasting, self._held = not self._is_pasting, ""
        return "".join(passed)


def guard_pastes() -> None:
    guard, feed = PasteGuard(), XTermParser.feed

    def guarded_feed(self: XTermParser, data: str) -> Iterable[Message]:
        # To the parser, an empty chunk is the end of the input.
        passed = guard.filter(data)
        return feed(self, passed) if passed or not data else ()

    XTermParser.feed = guarded_feed  # type: ignore[method-assign]
