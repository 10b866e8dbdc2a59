"""Chord parsers: the matrix of families by library, and the symbols behind each cell."""

from collections.abc import Iterator

from keyid.bench.marks import Mark
from keyid.bench.parsers.expected import described
from keyid.bench.parsers.suite import MatrixRow, matrix
from keyid.bench.run import Run
from report.counts import PageLink, Subset
from report.document import Block, Chapter, Paragraph, Phrase, Table, asked, code, joined, marked
from report.model import Report

_COUNTED: tuple[Mark, ...] = ("=", "x", "r")
_WORST_FIRST: tuple[Mark, ...] = ("!", "r", "x", "=", "-")
_HOW_TO_READ = (
    "Each cell counts the symbols that were right / refused / wrong, and is marked for the worst "
    "among them. Those in a notation that a library skips are not counted."
)


def parser_matrix(report: Report) -> Iterator[Block]:
    rows = [
        [[row.family], [f"{len(row.places):,}"], *_cells(report, number, row)]
        for number, row in enumerate(matrix(report.run))
    ]
    headings: list[Phrase] = [["Family"], ["Symbols"], *([code(it)] for it in report.engines)]
    table = Table(headings, rows, engines=report.engines, tinted=True)
    yield Chapter(["The matrix"], [Paragraph([_HOW_TO_READ]), table])


def behind_the_matrix(report: Report) -> Iterator[Block]:
    """For each library and family, the symbols by their mark."""
    *families, _ = matrix(report.run)
    libraries = []
    for engine in report.engines:
        chapters = [
            _symbols(report.run, engine, row)._replace(id=_cell_id(report, engine, number))
            for number, row in enumerate(families)
        ]
        whole = _cell_id(report, engine, len(families))
        libraries.append(Chapter([code(engine)], chapters, folded=True, id=whole, engine=engine))
    yield Chapter(["The symbols in each cell"], libraries)


def _cells(report: Report, number: int, row: MatrixRow) -> Iterator[Phrase]:
    for engine, places in row.cells.items():
        worst = next(mark for mark in _WORST_FIRST if mark in places)
        counts = " / ".join(f"{len(places.get(mark, ())):,}" for mark in _COUNTED)
        target = Subset(section=_cell_id(report, engine, number))
        yield [marked(worst), " ", PageLink("skipped" if worst == "-" else counts, target)]


def _cell_id(report: Report, engine: str, row: int) -> str:
    return f"m{report.engines.index(engine) + 1}-{row + 1}"


def _symbols(run: Run, engine: str, row: MatrixRow) -> Chapter:
    places = row.cells[engine]
    blocks: list[Block] = [readings_table(run, engine, places["r"])] if "r" in places else []
    for mark in _WORST_FIRST:
        if mark in places and mark != "r":
            symbols = ", ".join(run.text_at(place) for place in places[mark])
            blocks.append(Paragraph([marked(mark), " ", symbols]))
    tags: list[Phrase] = [
        [marked(it), f" {len(places[it]):,}"] for it in _WORST_FIRST if it in places
    ]
    return Chapter([row.family], blocks, folded=True, tags=[joined(tags, " ", " ")])


def readings_table(run: Run, engine: str, places: list[int]) -> Table:
    def row(place: int) -> list[Phrase]:
        question = run.questions[place]
        got = described(question.symbol, run.results[engine][place].parsed)
        return [[asked(question.text, place)], [code(str(question.symbol))], [code(got)]]

    return Table([["Symbol"], ["Expected"], ["Got"]], list(map(row, places)))
