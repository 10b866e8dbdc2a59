"""The suite `chords`, and the matrix of how each parser does on each family of its symbols."""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import msgspec

from keyid.bench.marks import Mark
from keyid.bench.parsers.expected import Expected
from keyid.bench.question import Question, QuestionFile
from keyid.bench.run import Run

CHORDS = "chords"
ALL_FAMILIES = "All"


@cache
def chord_suite() -> QuestionFile:
    rows = json.loads((files("questions") / f"{CHORDS}.json").read_bytes())["symbols"]
    questions = [
        Question(row["symbol"], group=row["family"], symbol=msgspec.convert(row, Expected))
        for row in rows
    ]
    return QuestionFile(CHORDS, CHORDS, questions, is_model_labelled=True)


class MatrixRow(NamedTuple):
    """`cells` has, for each engine, the places of this family's symbols by their mark."""

    family: str
    places: list[int]
    cells: dict[str, dict[Mark, list[int]]]


def matrix(run: Run) -> list[MatrixRow]:
    """A row for each family, in the suite's order, and then one for all of them."""
    families: dict[str, list[int]] = {}
    for place, question in enumerate(run.questions):
        families.setdefault(question.group, []).append(place)
    families[ALL_FAMILIES] = list(range(len(run.questions)))
    return [
        MatrixRow(family, places, {name: _by_mark(run, name, places) for name in run.engines})
        for family, places in families.items()
    ]


def _by_mark(run: Run, engine: str, places: list[int]) -> dict[Mark, list[int]]:
    marked: dict[Mark, list[int]] = {}
    for place in places:
        marked.setdefault(run.results[engine][place].mark, []).append(place)
    return marked
