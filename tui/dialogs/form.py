"""A dialog of text fields."""

import glob
from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.suggester import Suggester
from textual.widgets import Input, Label, Static

from keyid.display.styled import printable
from keyid.errors import KeyidError


class _PathSuggester(Suggester):
    def __init__(self) -> None:
        super().__init__(use_cache=False, case_sensitive=True)

    async def get_suggestion(self, value: str) -> str | None:
        return min(glob.iglob(glob.escape(value) + "*"), default=None)  # noqa: PTH207


class Form(ModalScreen[None]):
    """If `accept` refuses the values, the form stays open, and says why."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "dismiss", show=False)]

    def __init__(
        self, title: str, hint: str, fields: dict[str, str], accept: Callable[..., object]
    ) -> None:
        super().__init__()
        self._title, self._hint, self._fields, self._accept = title, hint, fields, accept

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = self._title
            dialog.border_subtitle = "→ completes a path · Enter confirms · Esc cancels"
            yield Static(Content(self._hint), classes="hint")
            for label, value in self._fields.items():
                with Horizontal(classes="field"):
                    yield Label(label)
                    paths = _PathSuggester() if label in ("File", "Folder") else None
                    field = Input(printable(value), compact=True, suggester=paths)
                    field.cursor_blink = False
                    yield field
            yield Static(id="refusal")

    def on_input_submitted(self) -> None:
        try:
            self._accept(*(field.value.strip() for field in self.query(Input)))
        except KeyidError as error:
            refusal = self.query_one("#refusal", Static)
            refusal.update(Content(printable(str(error))))
            refusal.display = True
        else:
            self.dismiss()
