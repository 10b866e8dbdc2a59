"""A table with a row for each question, whatever its columns.

Textual's `DataTable` takes seconds to fill with 100,000 rows.
"""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from keyid.display.styled import padded
from tui.lines.columns import Column
from tui.paint import STYLES, clickable
from tui.state.workbench import Position
from tui.widgets.cursor_list import CursorList


class QuestionList(CursorList):
    """`order` is the heading that it is sorted by. Where the columns do not fit, the last go."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("s", "next_order")]

    order = ""
    positions: Sequence[Position] = ()
    _unsorted: Sequence[Position] = ()
    _columns: Sequence[Column] = ()

    def on_mount(self) -> None:
        self.auto_links = False

    @property
    def position(self) -> Position | None:
        return self.positions[self.cursor] if self.positions else None

    def show(self, positions: Sequence[Position], columns: Sequence[Column]) -> None:
        """The cursor stays on its question, wherever that now stands."""
        chosen = self.position
        self.positions = self._unsorted = positions
        self._columns = columns
        for column in columns:
            if column.sort_key and column.heading == self.order:
                self.positions = sorted(positions, key=column.sort_key)
        self.set_rows(len(positions))
        if chosen and chosen != self.position and chosen in positions:
            self.action_move(self.positions.index(chosen) - self.cursor)

    def action_sort(self, heading: str) -> None:
        """Sorts by a column or, if it is sorted by that one already, by none."""
        self.order = "" if heading == self.order else heading
        self.show(self._unsorted, self._columns)
        self.action_move(-self.cursor)

    def action_next_order(self) -> None:
        if headings := [it.heading for it in self._columns if it.sort_key]:
            place = headings.index(self.order) + 1 if self.order in headings else 0
            self.action_sort([*headings, ""][place])

    def lines_of(self, row: int) -> range:
        return range(row + 1, row + 2)

    def point_at(self, column: int, number: int) -> None:
        self.cursor = number - 1

    def _fitted(self) -> list[Column]:
        columns = list(self._columns)
        spare = self.scrollable_content_region.width - sum(it.width for it in columns)
        while spare < 0 and columns and not columns[-1].grows:
            spare += columns.pop().width
        extra = max(spare, 0)
        return [it._replace(width=it.width + extra) if it.grows else it for it in columns]

    def _heading(self, column: Column) -> Content:
        arrow = " ▾" if column.sort_key and column.heading == self.order else ""
        heading = Content.styled(padded(column.heading + arrow, column.width - 1) + " ", "bold")
        if column.is_current:
            heading = heading.stylize("reverse", 0, len(column.heading))
        return clickable(heading, f"sort({column.heading!r})") if column.sort_key else heading

    def line(self, number: int, is_top: bool) -> Content:
        if is_top:
            return Content.assemble(*map(self._heading, self._fitted()))
        cells = []
        for column in self._fitted():
            text, style = column.cell(self.positions[number - 1])
            cells.append((padded(text, column.width - 1) + " ", STYLES[style]))
        line = Content.assemble(*cells)
        is_chosen = number - 1 == self.cursor
        return Content.styled(line.plain, "reverse $text-primary") if is_chosen else line
