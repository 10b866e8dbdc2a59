"""A dialog of text fields."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, Label, Static

from keyid.display.styled import Piece, printable
from keyid.errors import KeyidError
from tui.widgets.text_pane import TextPane


def expanded(typed: str) -> Path:
    if not typed:
        raise KeyidError("Give a name.")
    # Unlike Path.expanduser, this leaves an unknown ~user as it is.
    return Path(os.path.expanduser(typed))  # noqa: PTH111


def text_field(value: str = "", placeholder: str = "") -> Input:
    field = Input(printable(value), placeholder, compact=True)
    field.cursor_blink = False
    return field


class Form(ModalScreen[None]):
    """If `accept` refuses the values, the form stays open, and says why.

    A `text` is shown above the fields.
    """

    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss"),
        Binding("enter", "accept", priority=True),
        Binding("up", "scroll(-1)"),
        Binding("down", "scroll(1)"),
        Binding("pageup", "scroll(-10)"),
        Binding("pagedown", "scroll(10)"),
    ]

    def __init__(
        self,
        title: str,
        hint: str,
        fields: dict[str, str],
        accept: Callable[..., object],
        verb: str,
        text: str = "",
    ) -> None:
        super().__init__()
        self._title, self._hint, self._fields, self._accept = title, hint, fields, accept
        self._verb, self._text = verb, text

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog tall" if self._text else "dialog") as dialog:
            keys = ["↑ ↓ scroll"] if self._text else []
            if len(self._fields) > 1:
                keys.append("Tab moves on")
            dialog.border_title = Content(printable(self._title))
            dialog.border_subtitle = " · ".join([*keys, f"Enter {self._verb}", "Esc closes"])
            if self._text:
                yield (pane := TextPane())
                pane.can_focus = False
                pane.set_lines([[Piece(line)] for line in self._text.splitlines()])
            yield Static(Content(printable(self._hint)), classes="hint")
            for label, value in self._fields.items():
                with Horizontal(classes="field"):
                    yield Label(label)
                    yield text_field(value)
            yield Static(id="refusal")

    def action_scroll(self, lines: int) -> None:
        if self._text:
            self.query_one(TextPane).scroll_relative(y=lines, animate=False)
        elif lines > 0:
            self.focus_next()
        else:
            self.focus_previous()

    def action_accept(self) -> None:
        try:
            self._accept(*(field.value.strip() for field in self.query(Input)))
        except KeyidError as error:
            refusal = self.query_one("#refusal", Static)
            refusal.update(Content(printable(str(error))))
            refusal.display = True
        else:
            self.dismiss()
