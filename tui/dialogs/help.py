"""The help screen."""

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from keyid.bench.marks import MEANINGS
from keyid.display.styled import Line, Piece
from keyid.engines import ENGINES
from keyid.engines.ga import PATCHES
from tui.keys import KEYS
from tui.paint import paint_all

_IN_VIEWS = {
    "Enter": "Ask: keep the question. Elsewhere: open it in Ask",
    "↑ ↓": "Ask: recall earlier questions. Elsewhere: move",
    "Ctrl+J": "Start a new line in the question",
    "Esc": "Clear the question; ↑ brings it back",
    "PgUp PgDn": "Scroll the answer, or the list",
    "Tab": "Move between panes, to scroll or filter",
}
_HIGHLIGHTS: Line = [
    Piece("read", "read"),
    Piece("misread", "misread"),
    Piece("dropped", "dropped"),
    Piece("invented", "invented"),
    Piece("left out on purpose", "ignored"),
]


def _table(title: str, rows: dict[str, str]) -> Iterator[Line]:
    yield [Piece(title, "strong")]
    yield from ([Piece(f"{name:<10}", "read"), Piece(meaning)] for name, meaning in rows.items())
    yield []


def _lines() -> Iterator[Line]:
    yield [Piece("Type a question, then flip engines to see what each one reads and says.")]
    yield [Piece("Under a wrong answer stand its cause and the patch that mends it.")]
    yield []
    yield from _table("Everywhere", {key.key.title(): key.tooltip for key in KEYS})
    yield from _table("In the views", _IN_VIEWS)
    yield [Piece("Chords in a question", "strong")]
    yield from [[piece for it in _HIGHLIGHTS for piece in (it, Piece("  "))], []]
    yield [Piece("Marks", "strong"), Piece(" (reversed in Grid where the compared engine differs)")]
    yield from ([Piece(mark, mark), Piece(f" {meaning}")] for mark, meaning in MEANINGS.items())
    yield []
    yield from _table("Engines (the compared one is underlined)", ENGINES)
    yield from _table(
        "Patches mend these faults", {name: it.symptom for name, it in PATCHES.items()}
    )


class Help(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,f1,q", "dismiss", show=False)]

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as dialog:
            dialog.border_title = "Help"
            dialog.border_subtitle = "↓ scrolls · Esc closes"
            yield Static(paint_all(_lines()))
