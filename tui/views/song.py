"""Song: one song's sheet, in any key."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from keyid.bench.question import Question
from keyid.display.song import playing_card, written_key
from keyid.display.styled import Line, plain
from keyid.reading import KeyName
from keyid.theory.key import sounding
from tui.lines.answers import song_lines
from tui.state.loaded_file import artist_of
from tui.state.workbench import ShownQuestion, Workbench
from tui.views.view import View
from tui.widgets.text_pane import TextPane


def _heading(song: Question) -> str:
    return " · ".join(filter(None, [song.title, artist_of(song)]))


class SongView(View):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("plus,equals_sign", "transpose(1)"),
        Binding("minus", "transpose(-1)"),
        Binding("n", "numbers"),
        Binding("escape", "screen.leave"),
    ]

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._sheet = TextPane(id="sheet", is_paged=True)
        self._case: ShownQuestion | None = None
        self._semitones, self._has_numbers = 0, False

    def compose(self) -> ComposeResult:
        yield self._sheet

    @property
    def case(self) -> ShownQuestion | None:
        return self._case

    def open(self, case: ShownQuestion) -> None:
        self._case, self._semitones, self._has_numbers = case, 0, False
        self._sheet.scroll_home(animate=False)
        self.redraw()

    def redraw(self) -> None:
        if not (song := self._case and self._case.song):
            return
        self._sheet.set_title(_heading(song))
        self._sheet.set_keys(["+ - transpose", "n numbers", "Ctrl+Y copies", "Esc goes back"])
        is_rewritten = self._semitones or self._has_numbers
        self._sheet.set_layout(partial(self._to_play if is_rewritten else song_lines, song))

    def _to_play(self, song: Question, width: int) -> list[Line]:
        source = written_key(song)
        target = KeyName.of(sounding(source, self._semitones)) if self._semitones else None
        return playing_card(song, width, source, target, self._has_numbers)

    def enter(self) -> None:
        self._sheet.focus()

    def as_text(self) -> str:
        """The sheet to play from, in the key on show and under its heading."""
        if not (song := self._case and self._case.song):
            return ""
        lines = (plain(line).rstrip() for line in self._to_play(song, self._sheet.width))
        return "\n".join([_heading(song), *lines]) + "\n"

    def action_transpose(self, semitones: int) -> None:
        self._semitones = (self._semitones + semitones) % 12
        self.redraw()

    def action_numbers(self) -> None:
        self._has_numbers = not self._has_numbers
        self.redraw()
