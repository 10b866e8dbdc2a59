"""The marks at a glance: the lesson's grids, and a table of the questions that are in none."""

from collections.abc import Iterator

from keyid.bench.measures.grids import Grid, GridRow, outside
from keyid.display.styled import one_line
from keyid.theory import Key
from report.counts import Subset, count
from report.document import Band, Block, Cell, Chapter, MarkGrid, Phrase, Table, code
from report.model import Report
from report.phrases import in_brief, question_at

_MOST_BANDS = 100
_MOST_ROWS = 500


def grids(report: Report) -> Iterator[Block]:
    for grid in report.grids:
        bands = [_band(report, grid, row) for row in grid.rows[:_MOST_BANDS]]
        columns = [str(key.tonic) for key in grid.keys]
        yield MarkGrid(f"{grid.mode} keys", columns, bands, len(grid.rows) - len(bands))


def _band(report: Report, grid: Grid, row: GridRow) -> Band:
    def cell(engine: str, key: Key, place: int | None) -> Cell | None:
        if place is None:
            return None
        result = report.run.results[engine][place]
        name = one_line(row.group, 40) or "Question"
        label = f"{name} in {key}, {engine}: {report.meanings[result.mark]}"
        if result.top:
            label += f"; it says {one_line(result.top[0], 40)}"
        hint = f"{one_line(report.run.text_at(place), 70)} → {one_line(result.top_in_brief, 60)}"
        if caveat := result.mark == "=" and result.caveat:
            label, hint = f"{label}. {caveat}", f"{hint}. {caveat}"
        return Cell(place, result.mark, label, hint, bool(caveat))

    columns = list(zip(grid.keys, row.cells, strict=True))
    rows = {engine: [cell(engine, *column) for column in columns] for engine in report.engines}
    return Band(row.group, rows)


def outside_grids(report: Report) -> Iterator[Block]:
    """Every engine's mark and first key, failures first. A hunt's findings say it better."""
    run = report.run
    others = set(outside(run.questions, report.grids))
    if not others or report.is_hunt:
        return

    def row(place: int) -> list[Phrase]:
        question = run.questions[place]
        expected = question.expected_keys or question.expected_chords
        answers = [in_brief(results[place]) for results in run.results.values()]
        return [[question_at(run, place)], [code(expected)], *answers]

    listed = [place for place in report.worst_first if place in others][:_MOST_ROWS]
    table = Table(
        [["Question"], ["Expected"], *([code(engine)] for engine in report.engines)],
        list(map(row, listed)),
        whole=count(Subset("In no grid", others), "{} question{s}"),
        omitted=len(others) - len(listed),
        engines=report.engines,
        wide=True,
    )
    title = "Questions in no grid" if report.grids else "Questions at a glance"
    yield Chapter([f"{title}, failures first"], [table])
