"""Where a question is typed, pasted or recalled."""

from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.widgets import TextArea
from textual.widgets.text_area import Edit, EditResult

from keyid.display.styled import one_line, printable
from keyid.limits import LONGEST_QUESTION, TOO_LONG
from tui.state.history import History


class QuestionBox(TextArea):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", priority=True),
        Binding("ctrl+j,shift+enter", "new_line"),
    ]

    class Submitted(Message):
        pass

    def __init__(self, question: str) -> None:
        super().__init__(
            question,
            highlight_cursor_line=False,
            placeholder="Type chords or a question, or paste a chord sheet",
        )
        self.cursor_blink = False
        self._untyped = self._exact = question
        self._earlier = History()
        self._recalled = len(self._earlier.questions)
        self._draft = ""
        self._labels = ("", "", "")

    def on_mount(self) -> None:
        self.select_all()

    def on_unmount(self) -> None:
        self._remember()

    def label(self, song: str, enter: str, escape: str) -> None:
        """With a song's title, if it is one, and with what Enter and Esc do."""
        if (song, enter, escape) != self._labels:
            self._labels = song, enter, escape
            self.border_title = Content(one_line(song, 60) or "Question")
            self.border_subtitle = f"Enter {enter} · ↑ recalls · Esc {escape}"

    def check_consume_key(self, key: str, character: str | None = None) -> bool:
        """No question begins with a question mark, so there it asks for help."""
        if character == "?" and self.selected_text == self.text:
            return False
        return super().check_consume_key(key, character)

    @property
    def question(self) -> str:
        """As it was given, even where the box shows a control character as a picture."""
        return self._exact if self.text == printable(self._exact) else self.text

    def ask(self, question: str) -> None:
        self._remember()
        self._untyped = question
        self._put(question)
        self.select_all()

    def _put(self, question: str) -> None:
        self._exact = question
        self.load_text(printable(question))
        self.move_cursor(self.document.end)

    def edit(self, edit: Edit) -> EditResult:
        edit.text = printable(edit.text)
        replaced = self.get_text_range(edit.from_location, edit.to_location)
        if len(self.text) - len(replaced) + len(edit.text) > LONGEST_QUESTION:
            self.notify(f"Not pasted: {TOO_LONG}.", severity="error")
            edit.text = replaced
        return super().edit(edit)

    def _remember(self) -> None:
        if self.question != self._untyped:
            self._earlier.add(self.question)
        self._recalled = len(self._earlier.questions)

    def _recall(self, step: int) -> None:
        """The place after the last question holds what was being typed."""
        if self.question not in self._earlier.questions[self._recalled : self._recalled + 1]:
            self._recalled, self._draft = len(self._earlier.questions), self.question
        entries = [*self._earlier.questions, self._draft]
        place = self._recalled + step
        while 0 <= place < len(entries) and entries[place] == self.question:
            place += step
        if 0 <= place < len(entries):
            self._recalled = place
            self._put(entries[place])

    def action_submit(self) -> None:
        self._untyped = ""
        self._remember()
        self.select_all()
        self.post_message(self.Submitted())

    def action_new_line(self) -> None:
        self.replace("\n", *self.selection, maintain_selection_offset=False)

    def action_cursor_up(self, select: bool = False) -> None:
        if select or not self.navigator.is_first_wrapped_line(self.cursor_location):
            super().action_cursor_up(select)
        else:
            self._recall(-1)

    def action_cursor_down(self, select: bool = False) -> None:
        if select or not self.navigator.is_last_wrapped_line(self.cursor_location):
            super().action_cursor_down(select)
        else:
            self._recall(1)
