"""Changes: what got worse and what was mended, from the compared engine to the current one."""

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content

from tui.lines.columns import change_columns
from tui.state.lineup import short_name
from tui.state.loaded_file import unit_of
from tui.views.view import ListView
from tui.widgets.answer_pane import AnswerPane
from tui.widgets.question_list import QuestionList


class ChangesView(ListView):
    EMPTY = "No change is listed. Ctrl+N flips to another engine, and compares it with this one."

    def compose(self) -> ComposeResult:
        with Container(classes="split"):
            yield QuestionList(classes="main")
            yield AnswerPane()

    def redraw(self) -> None:
        files, sides, changes = self.bench.files, self.bench.lineup.sides, self.bench.changes()
        rows = self.query_one(QuestionList)
        columns = change_columns(sides[0], sides[-1], changes.found, unit_of(files))
        rows.show(list(changes.found), columns)
        title = f"{' → '.join(map(short_name, sides))}: {changes}"
        if any(loaded.unmarked(it) for loaded in files for it in sides):
            title += " so far"
        rows.border_title = Content(title if sides[1:] else "There is only one engine")
        rows.border_subtitle = changes.details or "In all the loaded files"
        self.preview()
