"""Browse: every loaded question, filtered."""

from collections.abc import Iterator, Sequence

from textual import on
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical
from textual.content import Content
from textual.widgets import Checkbox, Input, Select

from keyid.bench.marks import FAILING, MEANINGS
from keyid.bench.measures.diffs import disagree
from keyid.display.styled import one_line
from report.document import counted
from tui.dialogs.form import text_field
from tui.state.loaded_file import LoadedFile
from tui.state.workbench import Position
from tui.views.view import ListView
from tui.widgets.answer_pane import AnswerPane
from tui.widgets.question_list import QuestionList

# The text filter reaches any other group.
_MOST_GROUPS = 200
_MARKS = [("Any failure", FAILING), *((f"{mark} {it}", mark) for mark, it in MEANINGS.items())]


class _Toggle(Checkbox):
    """Shows its state without colour."""

    def render(self) -> Content:
        return Content.assemble("● " if self.value else "○ ", self.label)


class BrowseView(ListView):
    EMPTY = "Nothing is listed. Loosen the filters, or open a file with Ctrl+O."

    _files: Sequence[LoadedFile] = ()

    def compose(self) -> ComposeResult:
        with Container(classes="split"):
            with Vertical(classes="main"):
                with Horizontal(id="filters"):
                    yield text_field(placeholder="Search")
                    yield Select[tuple[LoadedFile, str | None]](
                        [], prompt="Any file", compact=True, id="group"
                    )
                    yield Select(_MARKS, prompt="Any mark", compact=True, id="mark")
                    yield _Toggle("Engines disagree", compact=True)
                yield QuestionList(self.bench)
            yield AnswerPane()

    def _groups(self) -> Iterator[tuple[Content, tuple[LoadedFile, str | None]]]:
        for loaded in self._files:
            yield Content.styled(one_line(loaded.file.stem, 40), "bold"), (loaded, None)
            groups = list(dict.fromkeys(it.group for it in loaded.questions if it.group))
            for group in groups[:_MOST_GROUPS]:
                yield Content(f" {one_line(group, 40)}"), (loaded, group)

    def _places(self, loaded: LoadedFile) -> Sequence[int]:
        lineup = self.bench.lineup
        places: Sequence[int] = range(len(loaded.questions))
        if chosen := self.query_one("#group", Select).selection:
            if chosen[0] is not loaded:
                return ()
            places = [it for it in places if chosen[1] in (None, loaded.questions[it].group)]
        if text := self.query_one(Input).value.casefold():
            places = [it for it in places if text in loaded.searchable[it]]
        if marks := self.query_one("#mark", Select).selection:
            results = loaded.marks[lineup.current].results
            places = [it for it in places if it < len(results) and results[it].mark in marks]
        if self.query_one(Checkbox).value:
            rows = list(zip(*(loaded.marks[it].results for it in lineup.runners), strict=False))
            places = [it for it in places if it < len(rows) and disagree(rows[it])]
        return places

    def redraw(self) -> None:
        if self._files != self.bench.files:
            self._files = list(self.bench.files)
            menu, groups = self.query_one("#group", Select), list(self._groups())
            chosen = menu.selection
            menu.set_options(groups)
            if chosen in [group for _, group in groups]:
                menu.value = chosen
        positions: list[Position] = [
            (loaded, it) for loaded in self._files for it in self._places(loaded)
        ]
        questions = self.query_one(QuestionList)
        questions.show(positions)
        chosen = self.query_one("#group", Select).selection
        files = [chosen[0]] if chosen else self._files
        unit = "song" if {it.file.unit for it in files} == {"song"} else "question"
        total = counted(sum(len(loaded.questions) for loaded in files), unit)
        questions.border_title = f"{len(positions):,} of {total}"
        tags = "Findings has the doubted tags" if unit == "song" else "Ctrl+O opens a file"
        questions.border_subtitle = f"/ searches · Tab reaches the filters · {tags}"
        self.preview()

    def marks_arrived(self) -> None:
        if self.query_one("#mark", Select).selection or self.query_one(Checkbox).value:
            self.redraw()
        else:
            self.query_one(QuestionList).refresh()
            self.preview()

    def show_file(self, loaded: LoadedFile) -> None:
        self.redraw()
        self.query_one(Input).clear()
        self.query_one("#mark", Select).clear()
        self.query_one(Checkbox).value = False
        self.query_one("#group", Select).value = (loaded, None)
        self._filters_changed()

    @on(Input.Changed)
    @on(Select.Changed)
    @on(Checkbox.Changed)
    def _filters_changed(self) -> None:
        if chosen := self.query_one("#group", Select).selection:
            self.bench.in_focus = chosen[0]
        self.redraw()
        self.query_one(QuestionList).action_move(-len(self.query_one(QuestionList).positions))

    @on(Select.Changed)
    def _filter_chosen(self) -> None:
        if self.display:
            self.enter()

    def on_input_submitted(self) -> None:
        self.enter()

    def key_escape(self) -> None:
        if (text := self.query_one(Input)).has_focus:
            text.clear()
            self.enter()

    def key_slash(self) -> None:
        self.query_one(Input).focus()
