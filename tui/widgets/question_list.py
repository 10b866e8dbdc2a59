"""A table with a row for each question, whatever its columns."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from textual.content import Content
from textual.style import Style

from keyid.display.styled import Piece, padded
from tui.paint import STYLES
from tui.state.workbench import Position
from tui.widgets.cursor_list import CursorList


class Column(NamedTuple):
    """`width` includes the gap after it. A click on its heading runs the `action`, if any."""

    heading: str
    width: int
    cell: Callable[[Position], Piece]
    grows: bool = False
    is_current: bool = False
    action: str = ""


class QuestionList(CursorList):
    """Where there is no room for all the columns, the last ones go."""

    positions: Sequence[Position] = ()
    _columns: Sequence[Column] = ()

    def on_mount(self) -> None:
        self.auto_links = False

    @property
    def position(self) -> Position | None:
        return self.positions[self.cursor] if self.positions else None

    def show(self, positions: Sequence[Position], columns: Sequence[Column]) -> None:
        """The cursor stays on its question, wherever that now stands."""
        chosen = self.position
        self.positions, self._columns = positions, columns
        self.set_rows(len(positions))
        if chosen and chosen != self.position and chosen in positions:
            self.action_move(positions.index(chosen) - self.cursor)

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
        heading = Content.styled(padded(column.heading, column.width - 1), "bold")
        if column.is_current:
            heading = heading.stylize("reverse", 0, len(column.heading))
        if column.action:
            heading = heading.stylize(Style.from_meta({"@click": column.action}))
        return heading + " "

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
