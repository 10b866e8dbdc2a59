"""Song: one song's sheet, in any key."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from keyid.bench.question import Question
from keyid.display.song import playing_card, written_key
from keyid.display.styled import Line, plain, printable
from keyid.reading import KeyName
from keyid.theory.key import sounding, usual
from tui.answer_lines import song_lines
from tui.notices import tell
from tui.state.loaded_file import artist_of
from tui.state.workbench import ShownQuestion, Workbench
from tui.views.view import View
from tui.widgets.text_pane import TextPane


class _Sheet(TextPane):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("plus,equals_sign", "transpose(1)"),
        Binding("minus", "transpose(-1)"),
        Binding("n", "numbers"),
    ]

    _song: Question | None = None
    _semitones = 0
    _has_numbers = False

    def open(self, song: Question) -> None:
        self._song, self._semitones, self._has_numbers = song, 0, False
        self.set_title(" · ".join(filter(None, [song.title, artist_of(song)])))
        self.set_keys(["+ - transpose", "n numbers", "Ctrl+Y copies", "Esc goes back"])
        self.scroll_home(animate=False)
        self.redraw()

    def _lines(self, song: Question) -> list[Line]:
        if not (self._semitones or self._has_numbers):
            return song_lines(song, self.width)
        source = written_key(song)
        target = KeyName.of(usual(sounding(source, self._semitones))) if self._semitones else None
        return playing_card(song, self.width, source, target, self._has_numbers)

    def redraw(self) -> None:
        if self._song and self.width:
            self.set_lines(self._lines(self._song))

    def action_transpose(self, semitones: int) -> None:
        self._semitones = (self._semitones + semitones) % 12
        self.redraw()

    def action_numbers(self) -> None:
        self._has_numbers = not self._has_numbers
        self.redraw()


class SongView(View):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "screen.leave")]

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._sheet = _Sheet(id="sheet", is_paged=True)
        self._case: ShownQuestion | None = None

    def compose(self) -> ComposeResult:
        yield self._sheet

    @property
    def case(self) -> ShownQuestion | None:
        return self._case

    def open(self, case: ShownQuestion) -> None:
        self._case = case
        if case.song:
            self._sheet.open(case.song)

    def copy(self) -> None:
        """Copies the sheet as it is shown."""
        title = [self._case.question.title] if self._case else []
        lines = [*title, *(plain(line).rstrip() for line in self._sheet.lines)]
        self.app.copy_to_clipboard(printable("\n".join(lines) + "\n"))
        tell(self, "The sheet is on the clipboard, if your terminal allows that.")

    def redraw(self) -> None:
        """The sheet is our own engine's, whatever the others do."""

    def enter(self) -> None:
        self._sheet.focus()
