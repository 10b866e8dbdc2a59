"""Monospaced text: a grid as the lesson prints it, and a table."""

from collections.abc import Sequence

from keyid.bench.measures.grids import Grid
from keyid.bench.run import Run
from keyid.display.styled import Line, Piece, one_line, width_of
from report.document import Phrase, words

_WIDEST_GROUP = 24
_WIDEST_CELL = 60


def in_columns(rows: Sequence[Sequence[Phrase]]) -> list[str]:
    cells = [[one_line(words(cell), _WIDEST_CELL) for cell in row] for row in rows]
    widths = [max(map(width_of, column)) + 2 for column in zip(*cells, strict=True)]

    def padded(cell: str, width: int) -> str:
        return cell + " " * (width - width_of(cell))

    return ["".join(map(padded, row, widths)).rstrip() for row in cells]


def grid_lines(run: Run, grid: Grid, most_rows: int) -> list[Line]:
    rows = grid.rows[:most_rows]
    names = [one_line(row.group, _WIDEST_GROUP) for row in rows]
    name_width = max(map(len, names), default=0) + 2
    engine_width = max(map(len, run.results)) + 2
    title = f"{grid.mode} keys"
    engine_width = max(engine_width, len(title) + 2 - name_width)
    heading = "".join(f"{key.tonic!s:<3}" for key in grid.keys).rstrip()
    lines = [[Piece(title.ljust(name_width + engine_width) + heading, "strong")]]
    for name, row in zip(names, rows, strict=True):
        for engine, results in run.results.items():
            line = [Piece(name.ljust(name_width) + engine.ljust(engine_width))]
            for place in row.cells:
                mark = None if place is None else results[place].mark
                line += [Piece(mark, mark) if mark else Piece(" "), Piece("  ")]
            lines.append(line[:-1])
    return lines
