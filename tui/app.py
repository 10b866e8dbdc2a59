"""The application: one main screen, whose input comes in order."""

import os
from collections.abc import Sequence
from time import monotonic
from typing import ClassVar

from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.theme import BUILTIN_THEMES

from keyid.bench.files import SUITES
from keyid.bench.parsers.suite import CHORDS
from keyid.bench.runner import Runner
from tui.input_queue import InputQueue
from tui.notices import Troubles
from tui.screen import MainScreen
from tui.state.lineup import can_parse, is_parser


def _suites_for(runners: Sequence[Runner]) -> list[str]:
    """The shipped suites that these engines can answer."""
    if not any(map(is_parser, runners)):
        return list(SUITES)
    return [CHORDS] if all(map(can_parse, runners)) else [CHORDS, *SUITES]


class KeyidApp(App[None]):
    TITLE = "keyid"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]

    def __init__(self, files: Sequence[str]) -> None:
        super().__init__()
        chosen = os.environ.get("TEXTUAL_THEME", "")
        self.theme = chosen if chosen in BUILTIN_THEMES else "textual-dark"
        self.runners: Sequence[Runner] = ()
        self._files = files
        self.troubles = Troubles(self)
        self._input = InputQueue(self)

    def get_default_screen(self) -> MainScreen:
        self.main = MainScreen(self.runners, self._files or _suites_for(self.runners))
        return self.main

    def get_css_variables(self) -> dict[str, str]:
        """The mark r is violet, as in the HTML, and no theme has that colour."""
        violet = "#c4a7ff" if self.current_theme.dark else "#5b2fc0"
        return {**super().get_css_variables(), "text-violet": violet}

    async def on_event(self, event: events.Event) -> None:
        if self._input.holds(event):
            return
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.main.marking.last_input = monotonic()
            # At 80×24 a notice covers part of the answer.
            self.clear_notifications()
        await super().on_event(event)
