"""Grid: the lesson's grids, with live totals."""

from textual.app import ComposeResult
from textual.containers import Container, Vertical
from textual.widgets import Static

from keyid.bench.run import totals
from keyid.display.styled import Line, Piece
from keyid.engines import Engine
from tui.lineup import short_name
from tui.paint import paint_all
from tui.shelf import Shelf
from tui.views.view import ListView
from tui.widgets.answer_pane import AnswerPane
from tui.widgets.grid_table import GridTable


def _totals_row(shelf: Shelf, engine: Engine, width: int) -> Line:
    line = [Piece(f"{short_name(engine):<{width}}")]
    digits = len(f"{len(shelf.questions):,}")
    for mark, count in totals(shelf.totals[engine.name]).items():
        line += [Piece("  "), Piece(mark, mark), Piece(f" {count:<{digits},}")]
    state = "so far" if shelf.unmarked(engine) else f"in {shelf.file.stem}"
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
        width = max(len(short_name(engine)) for engine in table.engines)
        rows = [_totals_row(table.shelf, it, width) for it in table.engines] if table.shelf else []
        self.query_one("#totals", Static).update(paint_all(rows))
