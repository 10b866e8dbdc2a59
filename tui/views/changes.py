"""Changes: what got worse and what was mended, from the compared engine to the current one."""

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content

from tui.state.lineup import short_name
from tui.views.columns import change_columns
from tui.views.view import ListView
from tui.widgets.answer_pane import AnswerPane
from tui.widgets.question_list import QuestionList


class ChangesView(ListView):
    EMPTY = "No change is listed. Ctrl+N flips to another engine, and compares it with this one."

    def compose(self) -> ComposeResult:
        with Container(classes="split"):
            yield QuestionList(self.bench, classes="main")
            yield AnswerPane()

    def redraw(self) -> None:
        changes = self.bench.changes()
        rows, sides = self.query_one(QuestionList), self.bench.lineup.sides
        found = {(loaded, change.place): change for loaded, change in changes.found}
        rows.show(list(found), change_columns(sides, found, self.bench.has_only_songs))
        title = f"{' → '.join(map(short_name, sides))}: {changes}"
        if any(loaded.unmarked(it) for loaded in self.bench.files for it in sides):
            title += " so far"
        rows.border_title = Content(title if sides[1:] else "There is only one engine")
        rows.border_subtitle = " · ".join(
            filter(None, [changes.details, "In all the loaded files"])
        )
        self.preview()
