"""Browse: every loaded question, song or symbol, filtered."""

from collections import Counter
from collections.abc import Iterator, Sequence

from textual import on
from textual.app import ComposeResult
from textual.containers import Container, Horizontal, Vertical
from textual.content import Content
from textual.widgets import Checkbox, Input, Select

from keyid.bench.marks import FAILING, MEANINGS, PARSER_MEANINGS
from keyid.bench.measures.diffs import disagree
from keyid.display.styled import one_line
from report.document import counted
from tui.dialogs.form import text_field
from tui.lines.columns import mark_columns, song_columns
from tui.state.lineup import is_ours
from tui.state.loaded_file import LoadedFile, folded, unit_of
from tui.state.workbench import Position, Workbench
from tui.views.view import ListView
from tui.widgets.answer_pane import AnswerPane
from tui.widgets.question_list import QuestionList

# The search reaches any other group.
_MOST_GROUPS = 200

# A file, and one of its groups or None for all of them.
_Group = tuple[LoadedFile, str | None]


def _groups(files: Sequence[LoadedFile]) -> Iterator[tuple[Content, _Group]]:
    for loaded in files:
        yield Content.styled(one_line(loaded.file.stem, 40), "bold"), (loaded, None)
        groups = list(dict.fromkeys(it.group for it in loaded.questions if it.group))
        for group in groups[:_MOST_GROUPS]:
            yield Content(f" {one_line(group, 40)}"), (loaded, group)


def _marks(unit: str) -> list[tuple[str, str]]:
    meanings = PARSER_MEANINGS if unit == "symbol" else MEANINGS
    marks = [mark for mark in meanings if (unit, mark) != ("symbol", "~")]
    return [("Any failure", FAILING), *((f"{mark} {meanings[mark]}", mark) for mark in marks)]


class _Toggle(Checkbox):
    """Shows its state without colour."""

    def render(self) -> Content:
        return Content.assemble("● " if self.value else "○ ", self.label)


class BrowseView(ListView):
    EMPTY = "Nothing is listed. Loosen the filters, or open a file with Ctrl+O."

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._search = text_field(placeholder="Search")
        self._group = Select[_Group]([], prompt="Any file", compact=True, id="group")
        self._mark = Select(_marks("question"), prompt="Any mark", compact=True, id="mark")
        self._disagree = _Toggle("Engines disagree", compact=True)
        self._list = QuestionList()
        self._files: Sequence[LoadedFile] = ()
        self._unit = "question"

    def compose(self) -> ComposeResult:
        filters = self._search, self._group, self._mark, self._disagree
        with Container(classes="split"):
            yield Vertical(Horizontal(*filters, id="filters"), self._list, classes="main")
            yield AnswerPane()

    @property
    def _listed_files(self) -> Sequence[LoadedFile]:
        chosen = self._group.selection
        return [chosen[0]] if chosen else self._files

    @property
    def _is_about_songs(self) -> bool:
        """A flip to another engine asks for the engines' marks instead."""
        return self._unit == "song" and is_ours(self.bench.lineup.current)

    def _places(self, loaded: LoadedFile) -> Sequence[int]:
        """The questions of a file that pass the filters."""
        lineup = self.bench.lineup
        places: Sequence[int] = range(len(loaded.questions))
        if (chosen := self._group.selection) and chosen[1]:
            places = [it for it in places if loaded.questions[it].group == chosen[1]]
        for word in folded(self._search.value).split():
            places = [it for it in places if word in loaded.searchable[it]]
        if self._is_about_songs:
            return places
        if marks := self._mark.selection:
            results = loaded.marks[lineup.current].results
            places = [it for it in places if it < len(results) and results[it].mark in marks]
        if self._disagree.value:
            rows = list(zip(*(loaded.marks[it].results for it in lineup.runners), strict=False))
            places = [it for it in places if it < len(rows) and disagree(rows[it])]
        return places

    def _renew_filters(self) -> None:
        if self._files != self.bench.files:
            self._files = list(self.bench.files)
            chosen, groups = self._group.selection, list(_groups(self._files))
            self._group.set_options(groups)
            if chosen in [group for _, group in groups]:
                self._group.value = chosen or Select.NULL
        unit = unit_of(self._listed_files)
        if _marks(unit) != _marks(self._unit):
            self._mark.set_options(_marks(unit))
        self._unit = unit
        self._mark.display = self._disagree.display = not self._is_about_songs
        self._search.placeholder = "Title, artist or tag" if unit == "song" else "Search"

    def _label_list(self) -> None:
        files = self._listed_files
        total = sum(len(loaded.questions) for loaded in files)
        title = f"{len(self._list.positions):,} of {counted(total, self._unit)}"
        keys = "/ searches · Tab reaches the filters · Ctrl+O opens a file"
        if self._is_about_songs:
            standings = Counter(it.standing for file in files for it in file.verdicts.values())
            doubted, close = standings["doubted"], standings["near tie"]
            title += f" · {counted(doubted, 'tag')} doubted, {counted(close, 'near tie')}"
            if standings.total() < total:
                title += " so far"
            keys = "/ searches · s sorts · Enter opens the sheet"
        self._list.border_title, self._list.border_subtitle = title, keys

    def _fill_list(self) -> None:
        self._renew_filters()
        files = self._listed_files
        if self._is_about_songs:
            columns = song_columns(any(loaded.has_artists for loaded in files))
        else:
            width = self._list.scrollable_content_region.width
            columns = mark_columns(self.bench.lineup, width, self._unit)
        self._list.show([Position(it, at) for it in files for at in self._places(it)], columns)
        self._label_list()

    def redraw(self) -> None:
        self._fill_list()
        self.preview()

    def marks_arrived(self) -> None:
        if self._mark.selection or self._disagree.value or self._is_about_songs:
            self._fill_list()
        self._list.refresh()
        self.preview()

    def show_file(self, loaded: LoadedFile) -> None:
        self._renew_filters()
        self._search.clear()
        self._mark.clear()
        self._disagree.value = False
        self._group.value = (loaded, None)
        self._filters_changed()

    def on_resize(self) -> None:
        self._fill_list()

    @on(Input.Changed)
    @on(Select.Changed)
    @on(Checkbox.Changed)
    def _filters_changed(self) -> None:
        if chosen := self._group.selection:
            self.bench.in_focus = chosen[0]
        self._fill_list()
        self._list.action_move(-self._list.cursor)

    @on(Input.Submitted)
    @on(Select.Changed)
    def _filter_chosen(self) -> None:
        if self.display:
            self.enter()

    def key_down(self) -> None:
        if self._search.has_focus:
            self.enter()

    def key_escape(self) -> None:
        self._search.clear()
        self.enter()

    def key_slash(self) -> None:
        self._search.focus()
