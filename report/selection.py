"""Which grid rows and questions fit on the page: all of them, or the most telling."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from keyid.bench.measures.diffs import SETBACKS
from keyid.bench.measures.grids import Grid
from keyid.bench.run import Result
from report.excerpts import MOST_CHARACTERS, MOST_CHORDS
from report.model import Report

# About what a browser opens in a second.
_BUDGET = 3_500_000
# The short rows of so many questions take up the other half of that second.
_MANY_QUESTIONS = 20_000
_MOST_TABLE_ROWS = 1_000
_BYTES_PER_ANSWER = 1_200
_BYTES_PER_CHORD = 40
_BYTES_PER_CHARACTER = 2
_FEWEST_OF_A_FINDING = 3


class Selection(NamedTuple):
    """`others` are for the table of questions in no grid, and `places` are those shown in full.
    `rest` has all the others, the most telling first."""

    grids: list[Grid]
    others: list[int]
    places: list[int]
    rest: list[int]


def _most_telling_first(report: Report, batches: Sequence[Sequence[int]]) -> list[Sequence[int]]:
    return sorted(batches, key=lambda batch: [it.isdisjoint(batch) for it in report.telling])


def outside_grids(report: Report, most: int) -> list[int]:
    """The most telling of the questions that are in no grid."""
    batches = _most_telling_first(report, [[place] for place in report.outside_grids])
    return [place for (place,) in batches[:most]]


def _cost_of_answer(text: str, result: Result) -> int:
    texts = text, (result.reply and result.reply.text) or ""
    characters = sum(min(len(it), MOST_CHARACTERS) for it in texts)
    chords = min(len(result.chords), MOST_CHORDS)
    return _BYTES_PER_ANSWER + _BYTES_PER_CHARACTER * characters + _BYTES_PER_CHORD * chords


def _cost(report: Report, place: int) -> int:
    text = report.run.questions[place].text
    return sum(_cost_of_answer(text, results[place]) for results in report.run.results.values())


def _first_to_be_shown(report: Report) -> Iterator[int]:
    """What got worse, then the doubted tags, then a few answers for each finding."""
    for diff in report.all_diffs:
        yield from diff.places(*SETBACKS)
    yield from (doubt.place for doubt in report.doubts)
    for engine in report.engines:
        for finding in report.diagnosis(engine).findings:
            yield from finding.places[:_FEWEST_OF_A_FINDING]


def _in_order(report: Report, places: Sequence[int]) -> list[int]:
    """As in the file; but songs go by title, after those whose tag is doubted."""
    ranks = {doubt.place: rank for rank, doubt in enumerate(report.doubts)}
    titles = {place: report.run.questions[place].title.casefold() for place in places}
    return sorted(places, key=lambda place: (ranks.get(place, len(ranks)), titles[place], place))


def select(report: Report) -> Selection:
    """A grid row is shown only if each of its cells leads somewhere."""
    rows = [row.places for grid in report.grids for row in grid.rows]
    batches: list[Sequence[int]] = [[place] for place in _first_to_be_shown(report)]
    batches += _most_telling_first(report, [*rows, *([it] for it in report.outside_grids)])
    chosen: set[int] = set()
    budget = _BUDGET // 2 if len(report.run.questions) > _MANY_QUESTIONS else _BUDGET
    for batch in batches:
        budget -= sum(_cost(report, place) for place in batch if place not in chosen)
        if budget < 0:
            break
        chosen.update(batch)
    grids = [
        grid._replace(rows=[row for row in grid.rows if chosen.issuperset(row.places)])
        for grid in report.grids
    ]
    others = _in_order(report, outside_grids(report, _MOST_TABLE_ROWS))
    rest = dict.fromkeys(place for batch in batches for place in batch if place not in chosen)
    in_full = _in_order(report, list(chosen))
    return Selection([it for it in grids if it.rows], others, in_full, list(rest))
