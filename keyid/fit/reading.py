"""Fits and measures the weights that choose which chords of a text are played."""

import csv
import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from keyid.errors import KeyidError
from keyid.reading import parse_symbol
from keyid.reading.dialect import standardise
from keyid.reading.text.choice import Risks, Weights, settled
from keyid.reading.text.features import Features
from keyid.reading.text.rules import Reading
from keyid.reading.text.series import Series
from keyid.theory import Chord

_FILES = ("*posts*.jsonl", "*prose*.tsv", "*sheets.jsonl", "misread*.jsonl")
# The rules were written beside these posts, so they would make the reader too sure of itself.
_EASY = ("posts.jsonl", "more-posts.jsonl")
_FOLDS = 10
_COLUMNS = (
    "any",
    "list",
    "letters",
    "beside",
    "alone",
    "line",
    "question",
    "whole",
    "whole post",
    "whole question",
)
# The penalties on a weight's size and on its square. The first keeps the table short.
_LASSO, _RIDGE = 0.3, 2.0
# Questions and sheets must be read rightly, so each counts as this many posts.
_SURE_WEIGHT = 8
_COMMENT = """\
# Log odds that a series of chords is played. Each of its features adds its weight under `any`,
# and under its kind: a `list`, a list of bare `letters`, or one or two chords `beside` a played
# list or `alone`. A short text adds `question`. Words in capitals are tables of the lexicon.
# Under `reading` are the log odds that a whole reading is right.
# Written by `python -m keyid.fit reader`.
"""

Sounds = tuple[object, ...]
# The size of each feature by its column and name, and the outcome to predict.
Example = tuple[Mapping[tuple[str, str], float], bool]


class Case(NamedTuple):
    """A text, its right readings with the best first, and the right choice for each series."""

    file: str
    text: str
    readings: list[Sounds]
    choices: list[Example]


def heard(chords: Iterable[Chord | None]) -> Sounds:
    """Each chord's pitch, triad and bass, with immediate repeats collapsed."""
    sounds = ((it.root.pitch, it.quality, (it.bass or it.root).pitch) for it in chords if it)
    return tuple(sound for sound, _ in groupby(sounds))


def load_cases(folder: Path) -> list[Case]:
    cases = []
    for path in sorted(path for pattern in _FILES for path in folder.glob(pattern)):
        lines = path.read_text(encoding="utf-8").rstrip("\n").split("\n")
        table = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
        for row in table if path.suffix == ".tsv" else map(json.loads, lines):
            labels = row["chords"], *row.get("also_right", ())
            readings = [heard(map(parse_symbol, label.split())) for label in labels]
            text = row["question"]
            choices = _right_choices(text, readings) * (1 if "posts" in path.name else _SURE_WEIGHT)
            cases.append(Case(path.name, text, readings, choices))
    if not cases:
        raise KeyidError(f"{folder} holds no labelled texts; the project's are in tests/data/cases")
    return cases


def _right_choices(text: str, readings: list[Sounds]) -> list[Example]:
    """Each series that is weighed, as it looks when all before it were rightly chosen."""
    reading = Reading(text)
    ways = (_series_that_give(sounds, reading) for sounds in readings)
    played = next((way for way in ways if way is not None), None)
    if played is None:
        return []
    features = Features(reading.series, reading.context)
    known, examples = settled(reading.series, reading.context), []
    for series in features.in_order():
        if series not in known:
            names, columns = features.of(series), features.settings(series)
            sizes = {(column, name): 1.0 for column in columns for name in names}
            examples.append((sizes, series in played))
        if series in played:
            features.play(series)
    return examples


def _series_that_give(sounds: Sounds, reading: Reading) -> list[Series] | None:
    """The fewest series that make up a reading, or None if no choice of them does."""
    ways: dict[int, list[Series]] = {0: []}  # By how many of the sounds they make up.
    for series in reading.series:
        symbols = standardise(
            [token.word.text for token in series.tokens], reading.context.language
        )
        its = heard(map(parse_symbol, symbols))
        for done, way in list(ways.items()):
            # A series may open with the chord that the one before ended on.
            for start in {done, max(done - 1, 0)}:
                end = start + len(its)
                if sounds[start:end] == its and (end not in ways or len(way) + 1 < len(ways[end])):
                    ways[end] = [*way, series]
    return ways.get(len(sounds))


def _regression(examples: Sequence[Example]) -> Weights:
    """Logistic regression under an elastic net, to two decimals."""
    counts = Counter(name for sizes, _ in examples for name in sizes)
    names = {name: at for at, name in enumerate(sorted(counts))}
    cells = [
        (size, row, names[name])
        for row, (sizes, _) in enumerate(examples)
        for name, size in sizes.items()
    ]
    values, rows, columns = zip(*cells, strict=True)
    design = sparse.csr_array((values, (rows, columns)), dtype=float)
    outcomes = np.array([outcome for _, outcome in examples])

    # A weight is the difference of two numbers that are never negative, which makes its size smooth.
    def loss_and_slope(parts: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        weights = parts[: len(names)] - parts[len(names) :]
        odds = design @ weights
        loss = np.logaddexp(0, odds).sum() - odds @ outcomes + _RIDGE * weights @ weights / 2
        slope = design.T @ (special.expit(odds) - outcomes) + _RIDGE * weights
        return loss + _LASSO * parts.sum(), np.concatenate([slope, -slope]) + _LASSO

    start, bounds = np.zeros(2 * len(names)), optimize.Bounds(0, np.inf)
    parts = optimize.minimize(
        loss_and_slope, start, jac=True, tol=1e-7, method="L-BFGS-B", bounds=bounds
    ).x
    weights = (parts[: len(names)] - parts[len(names) :]).round(2)
    return {name: float(weight) for name, weight in zip(names, weights, strict=True) if weight}


class Trial(NamedTuple):
    """A case, read with weights that were fitted without it."""

    case: Case
    risks: Risks
    is_right: bool
    fold: int


def _trials(cases: Sequence[Case]) -> list[Trial]:
    trials = []
    for fold in range(_FOLDS):
        others = (case for at, case in enumerate(cases) if at % _FOLDS != fold)
        weights = _regression([choice for case in others for choice in case.choices])
        for case in cases[fold::_FOLDS]:
            reading = Reading(case.text)
            is_right = heard(reading.chart(weights).chords) in case.readings
            trials.append(Trial(case, reading.risks, is_right, fold))
    return trials


def _reading_weights(trials: Iterable[Trial]) -> Weights:
    return _regression(
        [(it.risks, it.is_right) for it in trials if it.risks and it.case.file not in _EASY]
    )


def weights_file(cases: Sequence[Case]) -> str:
    """The table of weights, a feature to a row."""
    choices = [choice for case in cases for choice in case.choices]
    weights = {**_regression(choices), **_reading_weights(_trials(cases))}
    rows = [("feature", *_COLUMNS)]
    for name in sorted({name for _, name in weights}):
        rows.append((name, *(str(weights.get((column, name), ".")) for column in _COLUMNS)))
    return _COMMENT + "".join("\t".join(row) + "\n" for row in rows)
