"""The matrix: how each parser does on each family of symbols."""

from typing import NamedTuple

from keyid.bench.marks import Mark
from keyid.bench.run import Run

ALL_FAMILIES = "All"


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
