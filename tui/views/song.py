"""Song: one song's sheet, in any key."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from keyid.display.song import playing_card, written_key
from keyid.display.styled import plain
from keyid.reading import KeyName
from keyid.theory.key import sounding, usual
from tui.lines.answers import song_lines
from tui.state.loaded_file import artist_of
from tui.state.workbench import ShownQuestion, Workbench
from tui.views.view import View
from tui.widgets.text_pane import TextPane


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
        self._sheet.set_title(" · ".join(filter(None, [song.title, artist_of(song)])))
        self._sheet.set_keys(["+ - transpose", "n numbers", "Ctrl+Y copies", "Esc goes back"])
        if not (self._semitones or self._has_numbers):
            self._sheet.set_layout(partial(song_lines, song))
            return
        source, numbers = written_key(song), self._has_numbers
        target = KeyName.of(usual(sounding(source, self._semitones))) if self._semitones else None
        self._sheet.set_layout(lambda width: playing_card(song, width, source, target, numbers))

    def enter(self) -> None:
        self._sheet.focus()

    def as_text(self) -> str:
        """The sheet as it is shown, under its title."""
        title = [self._case.question.title] if self._case else []
        return "\n".join([*title, *(plain(line).rstrip() for line in self._sheet.lines)]) + "\n"

    def action_transpose(self, semitones: int) -> None:
        self._semitones = (self._semitones + semitones) % 12
        self.redraw()

    def action_numbers(self) -> None:
        self._has_numbers = not self._has_numbers
        self.redraw()
