"""A dialog of text fields."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, Label, Static

from keyid.display.styled import printable
from keyid.errors import KeyidError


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
            dialog.border_subtitle = "Enter confirms · Esc cancels"
            yield Static(Content(self._hint), classes="hint")
            for label, value in self._fields.items():
                with Horizontal(classes="field"):
                    yield Label(label)
                    field = Input(printable(value), compact=True)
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
