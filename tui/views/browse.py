"""Browse: every loaded question, song or symbol, filtered."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal, Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import Checkbox, Input, Select

from keyid.bench.marks import FAILING, MEANINGS, PARSER_MEANINGS
from keyid.bench.measures.diffs import disagree
from keyid.display.styled import one_line
from report.document import counted
from tui.dialogs.form import text_field
from tui.state.lineup import is_ours
from tui.state.loaded_file import LoadedFile, folded
from tui.state.workbench import Position, Workbench
from tui.views.columns import (
    mark_columns,
    song_columns,
    song_headings,
    sorted_songs,
    symbol_columns,
)
from tui.views.view import ListView
from tui.widgets.answer_pane import AnswerPane
from tui.widgets.question_list import Column, QuestionList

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


class _SortedList(QuestionList):
    """`order` is the heading that songs are sorted by, or None for the order of their files."""

    class Sorted(Message):
        pass

    order: str | None = None

    def action_sort(self, heading: str | None) -> None:
        self.order = None if heading == self.order else heading
        self.post_message(self.Sorted())


class BrowseView(ListView):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("s", "next_order")]
    EMPTY = "Nothing is listed. Loosen the filters, or open a file with Ctrl+O."

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._search = text_field(placeholder="Search")
        self._group = Select[_Group]([], prompt="Any file", compact=True, id="group")
        self._mark = Select(_marks("question"), prompt="Any mark", compact=True, id="mark")
        self._disagree = _Toggle("Engines disagree", compact=True)
        self._list = _SortedList(bench)
        self._files: Sequence[LoadedFile] = ()
        self._unit = "question"

    def compose(self) -> ComposeResult:
        with Container(classes="split"):
            with Vertical(classes="main"):
                yield Horizontal(
                    self._search, self._group, self._mark, self._disagree, id="filters"
                )
                yield self._list
            yield AnswerPane()

    @property
    def _listed_files(self) -> Sequence[LoadedFile]:
        chosen = self._group.selection
        return [chosen[0]] if chosen else self._files

    @property
    def _is_about_songs(self) -> bool:
        """A flip to another engine asks for the engines' marks instead."""
        return self._unit == "song" and is_ours(self.bench.lineup.current)

    @property
    def _has_artists(self) -> bool:
        return any(loaded.has_artists for loaded in self._listed_files)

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
            places = [it for it in places if loaded.mark(lineup.current, it) in set(marks)]
        if self._disagree.value:
            rows = list(zip(*(loaded.marks[it].results for it in lineup.runners), strict=False))
            places = [it for it in places if it < len(rows) and disagree(rows[it])]
        return places

    def _positions(self) -> list[Position]:
        positions = [(loaded, it) for loaded in self._listed_files for it in self._places(loaded)]
        order = self._list.order if self._unit == "song" else None
        return sorted_songs(positions, order) if order else positions

    def _columns(self) -> list[Column]:
        lineup, width = self.bench.lineup, self._list.scrollable_content_region.width
        if self._is_about_songs:
            return song_columns(self._has_artists, self._list.order)
        if self._unit == "symbol":
            return symbol_columns(lineup, width)
        return mark_columns(lineup, width, self._unit == "song")

    def _renew_filters(self) -> None:
        if self._files != self.bench.files:
            self._files = list(self.bench.files)
            chosen, groups = self._group.selection, list(_groups(self._files))
            self._group.set_options(groups)
            if chosen in [group for _, group in groups]:
                self._group.value = chosen or Select.NULL
        units = {loaded.file.unit for loaded in self._listed_files}
        unit = units.pop() if len(units) == 1 else "question"
        if _marks(unit) != _marks(self._unit):
            self._mark.set_options(_marks(unit))
        self._unit = unit
        self._mark.display = self._disagree.display = not self._is_about_songs
        self._search.placeholder = (
            "Search by title, artist or tag" if self._is_about_songs else "Search"
        )

    def _label_list(self) -> None:
        files = self._listed_files
        total = counted(sum(len(loaded.questions) for loaded in files), self._unit)
        title = f"{len(self._list.positions):,} of {total}"
        keys = "/ searches · Tab reaches the filters · Ctrl+O opens a file"
        if self._is_about_songs:
            standings = Counter(it.standing for file in files for it in file.verdicts.values())
            doubted, close = standings["doubted"], standings["near tie"]
            title += f" · {counted(doubted, 'tag')} doubted, {counted(close, 'near tie')}"
            if standings.total() < sum(len(loaded.questions) for loaded in files):
                title += " so far"
            keys = "/ searches · s sorts · Enter opens the sheet"
        self._list.border_title, self._list.border_subtitle = title, keys

    def _fill_list(self) -> None:
        self._renew_filters()
        self._list.show(self._positions(), self._columns())
        self._label_list()

    def redraw(self) -> None:
        self._fill_list()
        self.preview()

    def marks_arrived(self) -> None:
        if self._mark.selection or self._disagree.value or self._list.order:
            self._fill_list()
        else:
            self._list.refresh()
            self._label_list()
        self.preview()

    def show_file(self, loaded: LoadedFile) -> None:
        self._renew_filters()
        self._search.clear()
        self._mark.clear()
        self._disagree.value = False
        self._group.value = (loaded, None)
        self._filters_changed()

    def on_resize(self) -> None:
        self._list.show(self._list.positions, self._columns())

    @on(Input.Changed)
    @on(Select.Changed)
    @on(Checkbox.Changed)
    @on(_SortedList.Sorted)
    def _filters_changed(self) -> None:
        if chosen := self._group.selection:
            self.bench.in_focus = chosen[0]
        self._fill_list()
        self._list.action_move(-self._list.cursor)
        self.on_cursor_list_moved()

    @on(Select.Changed)
    def _filter_chosen(self) -> None:
        if self.display:
            self.enter()

    def action_next_order(self) -> None:
        """Sorts the songs by each column in turn, and then by none."""
        if self._is_about_songs:
            turns = [*song_headings(self._has_artists), None]
            place = turns.index(self._list.order) if self._list.order in turns else -1
            self._list.action_sort(turns[(place + 1) % len(turns)])

    def on_input_submitted(self) -> None:
        self.enter()

    def key_down(self) -> None:
        if self._search.has_focus:
            self.enter()

    def key_escape(self) -> None:
        self._search.clear()
        self.enter()

    def key_slash(self) -> None:
        self._search.focus()
