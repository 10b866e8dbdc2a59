"""Scrolling lines of styled text, cheap enough to replace at every keystroke.

A `Static` would lay out the whole screen again, and wrap lines that already fit.
"""

from collections.abc import Callable, Iterable, Sequence

from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from keyid.display.styled import Line, Piece, Style, one_line, plain, width_of, wrapped
from tui.paint import STYLES, paint

_NARROWEST = 30


class TextPane(ScrollView, can_focus=True):
    ALLOW_SELECT = False
    WRAPS = True

    def __init__(self, id: str | None = None, is_paged: bool = False) -> None:
        """`is_paged` means that Page Down scrolls it, also while it lacks the focus."""
        super().__init__(id=id)
        self.is_paged = is_paged
        self.lines: list[Line] = []
        self._layout: Callable[[int], Iterable[Line]] = lambda width: ()
        self._title: Line = []
        self._keys: Sequence[str] = ()
        self._rows: list[Line] = []
        self._palette: dict[Style, RichStyle] = {}

    @property
    def width(self) -> int:
        """Zero until it is laid out. In a narrower window, lines are cut off."""
        width = self.scrollable_content_region.width
        return max(width, _NARROWEST) if width > 0 else 0

    def set_title(self, title: str, mark: Piece | None = None) -> None:
        line = [Piece(one_line(title, 200))]
        if mark and mark.text:
            line += [Piece("  "), mark]
        if line != self._title:
            self._title, self.border_title = line, paint(line)

    def set_keys(self, keys: Sequence[str]) -> None:
        """Names as many as there is room for, under the text."""
        self._keys = keys
        is_long = self.is_paged and len(self._rows) > self.size.height
        shown = [*keys, "PgDn scrolls"] if is_long else list(keys)
        while len(shown) > 1 and len(" · ".join(shown)) > self.width - 3:
            shown.pop()
        if (self.border_subtitle or "") != " · ".join(shown):
            self.border_subtitle = " · ".join(shown)

    def set_lines(self, lines: Sequence[Line]) -> None:
        self.set_layout(lambda width: lines)

    def set_layout(self, layout: Callable[[int], Iterable[Line]]) -> None:
        """Shows the lines that `layout` gives for its width, now and whenever that changes."""
        self._layout = layout
        self._draw()

    def _draw(self) -> None:
        if not (width := self.width):
            return
        self.lines = list(self._layout(width))
        rows = [row for line in self.lines for row in self._wrap(line, width)]
        if rows != self._rows:
            self._rows = rows
            self.virtual_size = Size(0, len(rows))
            self.refresh()
        self.set_keys(self._keys)

    def scroll_pages(self, pages: int) -> None:
        self.scroll_relative(y=pages * (self.size.height - 1), animate=False)

    def _style(self, name: Style) -> RichStyle:
        if name not in self._palette:
            style = self.visual_style + self.app.stylesheet.parse_style(STYLES[name])
            self._palette[name] = style.rich_style
        return self._palette[name]

    def _wrap(self, line: Line, width: int) -> list[Line]:
        text = plain(line)
        if width_of(text) <= width and text.isprintable():
            return [line]
        if self.WRAPS:
            return wrapped(line, width)
        return [[*wrapped(line, width - 1)[0], Piece("…", "faint")]]

    def on_resize(self) -> None:
        self._draw()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._palette = {}

    def render_line(self, y: int) -> Strip:
        number = self.scroll_offset.y + y
        row = self._rows[number] if number < len(self._rows) else []
        strip = Strip(Segment(text, self._style(style)) for text, style in row)
        return strip.extend_cell_length(self.width, self._style("plain"))
