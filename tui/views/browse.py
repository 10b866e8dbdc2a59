"""Browse: every loaded question, filtered."""

from collections.abc import Iterator, Sequence

from textual import on
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical
from textual.content import Content
from textual.widgets import Checkbox, Input, Select

from keyid.bench.diffs import disagree
from keyid.bench.marks import FAILING, MEANINGS
from keyid.display.styled import one_line
from tui.shelf import Shelf
from tui.views.view import ListView
from tui.widgets.answer_pane import AnswerPane
from tui.widgets.cursor_list import Spot
from tui.widgets.question_list import QuestionList

# The text filter reaches any other group.
_MOST_GROUPS = 200
_MARKS = [("Any failure", FAILING), *((f"{mark} {it}", mark) for mark, it in MEANINGS.items())]


class _Toggle(Checkbox):
    """Shows its state without colour."""

    def render(self) -> Content:
        return Content.assemble("● " if self.value else "○ ", self.label)


class BrowseView(ListView):
    _shelves: Sequence[Shelf] = ()

    def compose(self) -> ComposeResult:
        with Container(classes="split"):
            with Vertical(classes="main"):
                with Horizontal(id="filters"):
                    yield Input(placeholder="Filter by text", compact=True)
                    yield Select[tuple[Shelf, str | None]](
                        [], prompt="Any group", compact=True, id="group"
                    )
                    yield Select(_MARKS, prompt="Any mark", compact=True, id="mark")
                    yield _Toggle("Engines disagree", compact=True)
                yield QuestionList(self.bench)
            yield AnswerPane()

    def _groups(self) -> Iterator[tuple[Content, tuple[Shelf, str | None]]]:
        for shelf in self._shelves:
            yield Content.styled(one_line(shelf.file.stem, 40), "bold"), (shelf, None)
            groups = list(dict.fromkeys(it.group for it in shelf.questions if it.group))
            for group in groups[:_MOST_GROUPS]:
                yield Content(f" {one_line(group, 40)}"), (shelf, group)

    def _places(self, shelf: Shelf) -> Sequence[int]:
        lineup = self.bench.lineup
        places: Sequence[int] = range(len(shelf.questions))
        if chosen := self.query_one("#group", Select).selection:
            if chosen[0] is not shelf:
                return ()
            places = [it for it in places if chosen[1] in (None, shelf.questions[it].group)]
        if text := self.query_one(Input).value.casefold():
            places = [it for it in places if text in shelf.searchable[it]]
        if marks := self.query_one("#mark", Select).selection:
            results = shelf.results[lineup.current.name]
            places = [it for it in places if it < len(results) and results[it].mark in marks]
        if self.query_one(Checkbox).value:
            rows = list(zip(*(shelf.results[it.name] for it in lineup.engines), strict=False))
            places = [it for it in places if it < len(rows) and disagree(rows[it])]
        return places

    def redraw(self) -> None:
        if self._shelves != self.bench.shelves:
            self._shelves = list(self.bench.shelves)
            menu, groups = self.query_one("#group", Select), list(self._groups())
            chosen = menu.selection
            menu.set_options(groups)
            if chosen in [group for _, group in groups]:
                menu.value = chosen
        spots: list[Spot] = [(shelf, it) for shelf in self._shelves for it in self._places(shelf)]
        questions = self.query_one(QuestionList)
        questions.show(spots)
        total = sum(len(shelf.questions) for shelf in self._shelves)
        questions.border_title = f"{len(spots):,} of {total:,} questions"
        questions.border_subtitle = "/ filters · Ctrl+O opens a file"
        self.preview()

    def marks_arrived(self) -> None:
        if self.query_one("#mark", Select).selection or self.query_one(Checkbox).value:
            self.redraw()
        else:
            self.query_one(QuestionList).refresh()
            self.preview()

    def show_file(self, shelf: Shelf) -> None:
        self.redraw()
        self.query_one("#group", Select).value = (shelf, None)

    @on(Input.Changed)
    @on(Select.Changed)
    @on(Checkbox.Changed)
    def _filters_changed(self) -> None:
        self.redraw()
        self.query_one(QuestionList).action_move(-len(self.query_one(QuestionList).spots))

    def on_input_submitted(self) -> None:
        self.enter()

    def key_escape(self) -> None:
        if (text := self.query_one(Input)).has_focus:
            text.clear()
            self.enter()

    def key_slash(self) -> None:
        self.query_one(Input).focus()
