"""Grid: the lesson's grids, with live totals."""

from bisect import bisect_right
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.content import Content
from textual.widgets import Static

from keyid.bench.measures.grids import Grid, GridRow
from keyid.bench.run import totals
from keyid.bench.runner import Runner
from keyid.display.styled import Line, Piece, one_line, padded
from tui.paint import STYLES, paint_all
from tui.state.lineup import short_name
from tui.state.loaded_file import LoadedFile
from tui.state.workbench import Position, Workbench
from tui.views.view import ListView
from tui.widgets.answer_pane import AnswerPane
from tui.widgets.cursor_list import CursorList

_COLUMNS = 15
_CELL = 3
_ENGINE = 16
_WIDEST_GROUP = 30


class _Entry(NamedTuple):
    first_line: int
    loaded: LoadedFile
    grid: Grid
    row: GridRow


class GridTable(CursorList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "sideways(-1)"),
        Binding("right", "sideways(1)"),
    ]

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.bench = bench
        self.column = _COLUMNS // 2
        self._entries: list[_Entry] = []

    @property
    def runners(self) -> list[Runner]:
        return self.bench.lineup.sides

    @property
    def loaded(self) -> LoadedFile | None:
        return self._entries[self.cursor].loaded if self._entries else None

    @property
    def position(self) -> Position | None:
        if not self.loaded or (place := self._entries[self.cursor].row.cells[self.column]) is None:
            return None
        return Position(self.loaded, place)

    def reload(self) -> None:
        """A heading comes before each grid, and an empty line after it."""
        self._entries, line, height = [], 0, len(self.runners)
        for loaded in self.bench.files:
            for grid in loaded.grids:
                for row in grid.rows:
                    self._entries.append(_Entry(line + 1, loaded, grid, row))
                    line += height
                line += 2
        self.set_rows(len(self._entries))

    def lines_of(self, row: int) -> range:
        first = self._entries[row].first_line
        return range(first, first + len(self.runners))

    def _row_at(self, number: int) -> int:
        """A heading belongs to the row below it."""
        row = bisect_right(self._entries, number, key=lambda entry: entry.first_line) - 1
        return row + 1 if row < 0 or number > self.lines_of(row).stop else row

    @property
    def _margin(self) -> int:
        return min(self.scrollable_content_region.width - _COLUMNS * _CELL, _WIDEST_GROUP + _ENGINE)

    def line(self, number: int, is_top: bool) -> Content:
        if not self._entries:
            return Content.styled("No loaded file asks once per key. Ctrl+O opens one.", "italic")
        row = min(self._row_at(number), len(self._entries) - 1)
        first_line, loaded, grid, _ = self._entries[row]
        if is_top or number < first_line:
            title = f"{one_line(loaded.file.stem, max(self._margin - 14, 1))}, {grid.mode} keys"
            keys = "".join(f" {key.tonic!s:<2}" for key in grid.keys)
            return Content.styled(title.ljust(self._margin) + keys, "bold")
        return self._marks(row, number - first_line) if number in self.lines_of(row) else Content()

    def _marks(self, row: int, side: int) -> Content:
        _, loaded, _, (group, cells) = self._entries[row]
        runner, other = self.runners[side], self.runners[side - 1]
        is_current = runner is self.bench.lineup.current
        room = max(self._margin - _ENGINE, 2)
        name = padded(short_name(runner), _ENGINE)
        parts = [
            (padded(group if side == 0 else "", room - 1) + " ", ""),
            (name, STYLES["plain" if is_current else "faint"]),
        ]
        for column, place in enumerate(cells):
            if place is None:
                parts.append(("   ", ""))
                continue
            results = [Position(loaded, place).result(it) for it in (runner, other)]
            ours, theirs = (result and result.mark for result in results)
            style = STYLES[ours or "faint"]
            if is_current and ours and theirs and ours != theirs:
                style += " reverse"
            is_chosen = is_current and (row, column) == (self.cursor, self.column)
            parts.append((f"[{ours or '…'}]" if is_chosen else f" {ours or '…'} ", style))
        return Content.assemble(*parts)

    def point_at(self, column: int, number: int) -> None:
        self.cursor = self._row_at(number)
        if 0 <= (cell := (column - self._margin) // _CELL) < _COLUMNS:
            self.column = cell

    def move_to(self, position: Position) -> None:
        loaded, place = position
        for row, entry in enumerate(self._entries):
            if entry.loaded is loaded and place in entry.row.cells:
                self.cursor, self.column = row, entry.row.cells.index(place)
        self.action_move(0)

    def action_sideways(self, step: int) -> None:
        self.column = max(0, min(self.column + step, _COLUMNS - 1))
        self.action_move(0)


def _totals_row(loaded: LoadedFile, runner: Runner, width: int) -> Line:
    line = [Piece(f"{short_name(runner):<{width}}")]
    digits = len(f"{len(loaded.questions):,}")
    for mark, count in totals(loaded.marks[runner].totals).items():
        line += [Piece("  "), Piece(mark, mark), Piece(f" {count:<{digits},}")]
    state = "so far" if loaded.unmarked(runner) else f"in {loaded.file.stem}"
    return [*line, Piece(f"  {state}", "faint")]


class GridView(ListView):
    def compose(self) -> ComposeResult:
        with Container(classes="split"):
            with Vertical(classes="main"):
                yield Static(id="totals")
                yield GridTable(self.bench)
            yield AnswerPane()

    def redraw(self) -> None:
        self.query_one(GridTable).reload()
        self.preview()

    def preview(self) -> None:
        super().preview()
        table = self.query_one(GridTable)
        rows = []
        if loaded := table.loaded:
            width = max(len(short_name(runner)) for runner in table.runners)
            rows = [_totals_row(loaded, runner, width) for runner in table.runners]
            if details := self.bench.changes([loaded]).details:
                rows.append([Piece(details, "changed")])
        self.query_one("#totals", Static).update(paint_all(rows))
