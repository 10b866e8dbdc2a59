"""What `keyid-report` prints: the grids, the totals and the gates."""

from collections.abc import Iterator

from keyid.bench.marks import MEANINGS
from keyid.display.styled import Line, Piece, one_line
from report.document import words
from report.model import Report
from report.sections import diff_title, marks_in
from report.text_grid import grid_lines

_MOST_ROWS = 30
_MOST_WORSE = 10


def _totals(report: Report) -> Iterator[Line]:
    totals = report.totals
    marks = marks_in(*totals.values())
    width, digits = max(map(len, totals)), len(str(len(report.run.questions)))
    for (engine, counts), accuracy in zip(totals.items(), report.accuracies, strict=False):
        line = [Piece(engine.ljust(width), "strong")]
        for mark in marks:
            line += [Piece("  "), Piece(mark, mark), Piece(f" {counts.get(mark, 0):<{digits}}")]
        if accuracy.keys.total:
            line.append(Piece(f"  key right by pitch {accuracy.keys.percent:.1f}%", "faint"))
        yield line
    yield []
    yield from ([Piece(mark, mark), Piece(f" {MEANINGS[mark]}", "faint")] for mark in marks)


def _gates(report: Report) -> Iterator[Line]:
    for diff in report.baseline_diffs:
        yield [Piece(words(diff_title(diff)))]
        for kind, place, before, after in diff.changes[:_MOST_WORSE]:
            if kind == "worse":
                question = one_line(report.run.questions[place].text, 70)
                yield [Piece(f"  {before.mark} → {after.mark}  {question}")]
    for passed, why in report.gates:
        verdict = Piece("Gate passed: ", "=") if passed else Piece("Gate failed: ", "x")
        yield [verdict, Piece(words(why))]


def terminal_lines(report: Report) -> Iterator[Line]:
    yield [Piece(one_line(report.run.file.name, 200), "strong"), Piece(f": {report.size}")]
    for grid in report.grids:
        yield from [[], *grid_lines(report.run, grid, _MOST_ROWS)]
        if (omitted := len(grid.rows) - _MOST_ROWS) > 0:
            yield [Piece(f"… and {omitted:,} more rows", "faint")]
    diffs = [[Piece(words(diff_title(diff)))] for diff in report.diffs]
    notes = [[Piece(words(note), "faint")] for note in report.notes]
    for paragraph in filter(None, [list(_totals(report)), diffs, notes, list(_gates(report))]):
        yield from [[], *paragraph]
    yield []
