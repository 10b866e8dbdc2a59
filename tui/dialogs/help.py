"""The help screen."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from keyid.bench.marks import MEANINGS
from keyid.bench.runner import Runner
from keyid.display.styled import Line, Piece, wrapped
from keyid.engines.ga import PATCHES
from tui.keys import KEYS
from tui.paint import paint_all
from tui.state.lineup import about, short_name

_WIDTH = 75
_INTRODUCTION = "An engine names the key of a chord progression. These are on the bench:"
_ABOUT_GA = (
    "GuitarAlchemist (GA) is an open-source music chatbot. The engines named for its commits "
    "reproduce its key finder, bugs and all."
)
_STEPS = {
    "Ask": "Type chords or a question. Ctrl+N flips to the next engine.",
    "Lesson": "F7 takes you through its five questions and four exercises.",
    "Songs": "Ctrl+O opens a folder. / searches it, and s sorts. Enter opens a song's sheet, "
    "with the verdict on its key tag, and + and - transpose it.",
    "See why": "In Browse, ↑ ↓ choose a row and Ctrl+N an engine that has x, r or ~ there. "
    "Enter shows its whole answer, with the cause.",
    "Report": "Ctrl+Y copies an issue about the wrong answer on show.",
    "Mend": "Edit your own engine (keyid-tui -e mine.toml), and press Ctrl+R.",
    "The rest": "Ctrl+X lists every action. Ctrl+C quits.",
}
_VIEWS = {
    "Ask": "One question, with every engine's answer as you type",
    "Grid": "Progressions that a file asks in every key, a mark for each",
    "Browse": "Every loaded question or song, with each engine's mark",
    "Changes": "What got worse and what was mended since the engine before",
    "Findings": "An engine's bugs in one file, and the key tags that keyid doubts",
}
_IN_VIEWS = {
    "Enter": "Ask: keep the question, and ask a model. Elsewhere: open it",
    "↑ ↓": "Ask: recall earlier questions. Elsewhere: move",
    "Ctrl+J": "Start a new line in the question",
    "Esc": "Go back to the list, or clear the question; ↑ brings it back",
    "PgUp PgDn": "Scroll the answer, the finding or the list",
    "Tab": "Move between panes and filters",
    "?": "Show the help, unless you are in the middle of a question",
}
_PRESUMED = (
    "A question that no loaded file holds is marked against keyid's own answer, which may be "
    "wrong too. The other engines then only agree or differ."
)
_HIGHLIGHTS: Line = [
    Piece("read", "read"),
    Piece("misread", "misread"),
    Piece("dropped", "dropped"),
    Piece("invented", "invented"),
    Piece("left out on purpose", "ignored"),
]


def _table(title: Piece, rows: Mapping[str, str]) -> Iterator[Line]:
    yield [title]
    indent = max(10, *(len(name) + 1 for name in rows))
    for name, meaning in rows.items():
        for place, line in enumerate(wrapped([Piece(meaning)], _WIDTH - indent)):
            yield [Piece(("" if place else name).ljust(indent), "read"), *line]


def _sections(runners: Sequence[Runner]) -> Iterator[list[Line]]:
    has_ga = any(runner.traits.ga for runner in runners)
    engines = _table(Piece(_INTRODUCTION), {short_name(it): about(it) for it in runners})
    yield [*engines, [Piece(_ABOUT_GA)]] if has_ga else [*engines]
    yield [*_table(Piece("How to", "strong"), _STEPS)]
    marks = ([Piece(mark, mark), Piece(f" {meaning}")] for mark, meaning in MEANINGS.items())
    yield [[Piece("Marks", "strong")], *marks, [Piece(_PRESUMED)]]
    yield [*_table(Piece("Views (Ctrl+T goes to the next)", "strong"), _VIEWS)]
    keys = {key.key.title(): key.tooltip for key in KEYS}
    yield [*_table(Piece("Keys", "strong"), keys | _IN_VIEWS)]
    styles = [piece for it in _HIGHLIGHTS for piece in (it, Piece("  "))]
    yield [[Piece("What an engine made of each chord", "strong")], styles]
    if has_ga:
        symptoms = {name: patch.symptom for name, patch in PATCHES.items()}
        yield [*_table(Piece("Each patch mends one of GA's bugs", "strong"), symptoms)]


class Help(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,f1,q,question_mark", "dismiss")]

    def __init__(self, runners: Sequence[Runner]) -> None:
        super().__init__()
        self._lines = [line for section in _sections(runners) for line in (*section, [])][:-1]

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as dialog:
            dialog.border_title = "Help"
            dialog.border_subtitle = "↓ and PgDn show more · Esc closes"
            yield Static(paint_all(self._lines))
