"""Rows of questions with a cursor, drawn only as far as they are visible."""

from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from tui.state.workbench import Position


class CursorList(ScrollView, can_focus=True):
    """The top line is a heading that does not scroll away."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("pageup", "page(-1)"),
        Binding("pagedown", "page(1)"),
        Binding("home", "move(-9999999)"),
        Binding("end", "move(9999999)"),
        Binding("enter", "screen.open"),
    ]
    ALLOW_SELECT = False

    class Moved(Message):
        """The cursor has moved."""

    cursor = 0
    _row_count = 0

    @property
    def position(self) -> Position | None:
        """The question under the cursor."""
        raise NotImplementedError

    def line(self, number: int, is_top: bool) -> Content:
        raise NotImplementedError

    def lines_of(self, row: int) -> range:
        raise NotImplementedError

    def point_at(self, column: int, number: int) -> None:
        raise NotImplementedError

    def set_rows(self, count: int) -> None:
        self._row_count = count
        self.cursor = max(0, min(self.cursor, count - 1))
        self.virtual_size = Size(0, self.lines_of(count - 1).stop if count else 1)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        number, width = self.scroll_offset.y + y, self.scrollable_content_region.width
        if width < 2:
            return Strip.blank(max(width, 0))
        line = self.line(number, y == 0) if number < self.virtual_size.height else Content()
        fitted = line.truncate(width, ellipsis=True, pad=True)
        return Strip(fitted.render_segments(self.visual_style), width)

    def action_move(self, rows: int) -> None:
        if self._row_count:
            self.cursor = max(0, min(self.cursor + rows, self._row_count - 1))
            lines = self.lines_of(self.cursor)
            region = Region(0, lines.start - 1, 1, len(lines) + 1)
            self.scroll_to_region(region, animate=False, immediate=True)
            self.refresh()
        self.post_message(self.Moved())

    def action_page(self, pages: int) -> None:
        if self._row_count:
            self.action_move(pages * max(1, (self.size.height - 1) // len(self.lines_of(0))))

    async def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) and offset.y and self._row_count:
            self.point_at(offset.x, self.scroll_offset.y + offset.y)
            self.action_move(0)
            if event.chain > 1:
                await self.run_action("screen.open")
