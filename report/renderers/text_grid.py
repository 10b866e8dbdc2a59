"""Monospaced text: a grid as the lesson prints it, and a table."""

from collections.abc import Sequence

from keyid.display.styled import Line, Piece, one_line, width_of
from report.document import MarkGrid, Phrase, words

_WIDEST_GROUP = 24
_WIDEST_CELL = 60


def in_columns(rows: Sequence[Sequence[Phrase]]) -> list[str]:
    cells = [[one_line(words(cell), _WIDEST_CELL) for cell in row] for row in rows]
    widths = [max(map(width_of, column)) + 2 for column in zip(*cells, strict=True)]

    def padded(cell: str, width: int) -> str:
        return cell + " " * (width - width_of(cell))

    return ["".join(map(padded, row, widths)).rstrip() for row in cells]


def grid_lines(grid: MarkGrid, most_bands: int | None) -> list[Line]:
    bands = grid.bands[:most_bands]
    groups = [one_line(band.group, _WIDEST_GROUP) for band in bands]
    group_width = max(map(len, groups)) + 2
    width = max(group_width + max(map(len, bands[0].rows)), len(grid.title)) + 2
    heading = "".join(column.ljust(3) for column in grid.columns).rstrip()
    lines = [[Piece(grid.title.ljust(width) + heading, "strong")]]
    for group, band in zip(groups, bands, strict=True):
        for engine, cells in band.rows.items():
            line = [Piece((group.ljust(group_width) + engine).ljust(width))]
            for cell in cells:
                line += [Piece(cell.mark, cell.mark) if cell else Piece(" "), Piece("  ")]
            lines.append(line[:-1])
    if omitted := grid.omitted + len(grid.bands) - len(bands):
        lines.append([Piece(f"… and {omitted:,} more groups", "faint")])
    return lines
