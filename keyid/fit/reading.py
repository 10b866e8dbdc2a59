"""Fits and measures the weights that choose which chords of a text are played."""

import csv
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from keyid.errors import KeyidError
from keyid.reading import parse_symbol, read
from keyid.reading.dialect import standardise
from keyid.reading.formats import format_of
from keyid.reading.found import DOUBTED_BELOW
from keyid.reading.text.choice import Sizes, Weights, probability, settled
from keyid.reading.text.features import Features
from keyid.reading.text.rules import Reading
from keyid.reading.text.series import Series
from keyid.theory import Chord

_FILES = ("*posts*.jsonl", "*prose*.tsv", "*sheets.jsonl", "misread*.jsonl")
_REAL_POSTS = ("posts.jsonl", "posts-2.jsonl")
_FOLDS = 10
# The penalties on a weight's size and on its square. The first keeps the table short.
_LASSO, _RIDGE = 0.3, 2.0
# Questions and sheets must be read rightly. Each of their choices counts as this many from posts,
# and is doubled, for some rounds, until the weights make it with this chance.
_SURE_WEIGHT, _SURE_ROUNDS, _SURE_CHANCE = 3, 6, 0.75
# The rules were written with sight of these posts, and misread new ones more often. So that the
# doubt holds for those, a misread post counts this many times.
_MISREAD_WEIGHT = 2
_COLUMNS = ("any", "list", "letters", "line", "beside", "alone", "question")
_RISK_COLUMNS = ("short text", "long text")
_COMMENT = """\
# Log odds that a series of chords is played. Each of its features adds its weight under `any`,
# and under its kind: a `list`, a list of bare `letters`, a `line` of chords, or one or two chords
# `beside` a played list or `alone`. A short text adds `question`. `<key>` is any word of that kind.
# The last two columns give the log odds that a whole reading is right.
# Written by `python -m keyid.fit reader`.
"""

Sounds = tuple[object, ...]


class Example(NamedTuple):
    """Some features, the outcome to predict from them, and how much it counts."""

    sizes: Sizes
    outcome: bool
    weight: int = 1


class Case(NamedTuple):
    """A text, its right readings with the best first, and the right choice for each series."""

    file: str
    text: str
    readings: list[Sounds]
    choices: list[Example]

    @property
    def is_post(self) -> bool:
        return "posts" in self.file


class Trial(NamedTuple):
    """A case, read with weights that were fitted without its fold."""

    case: Case
    fold: int
    risks: Sizes
    is_right: bool


def heard(chords: Iterable[Chord | None]) -> Sounds:
    """Each chord's pitch, triad and bass, with immediate repeats collapsed."""
    sounds = ((it.root.pitch, it.quality, (it.bass or it.root).pitch) for it in chords if it)
    return tuple(sound for sound, _ in groupby(sounds))


def load_cases(folder: Path) -> list[Case]:
    """The labelled texts in a folder."""
    cases = []
    for path in sorted(path for pattern in _FILES for path in folder.glob(pattern)):
        for row in _rows(path):
            text, labels = row["question"], [row["chords"], *row.get("also_right", ())]
            readings = [heard(map(parse_symbol, label.split())) for label in labels]
            cases.append(Case(path.name, text, readings, [*_right_choices(text, readings)]))
    if not cases:
        raise KeyidError(f"{folder} holds no labelled texts; the project's are in tests/data/cases")
    return cases


def _rows(path: Path) -> Iterable[Mapping[str, Any]]:
    lines = path.read_text(encoding="utf-8").rstrip("\n").split("\n")
    if path.suffix == ".tsv":
        return csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    return map(json.loads, lines)


def _right_choices(text: str, readings: list[Sounds]) -> Iterator[Example]:
    """Each series that is weighed, as it looks when all before it were rightly chosen."""
    reading = Reading(text)
    ways = (_series_that_give(sounds, reading) for sounds in readings)
    played = next((way for way in ways if way is not None), None)
    if played is None or format_of(text):
        return
    features = Features(reading.series, reading.context)
    known = settled(reading.series, reading.context)
    for series in features.in_order():
        if series not in known:
            yield Example(features.sizes(series), series in played)
        if series in played:
            features.play(series)


def _series_that_give(sounds: Sounds, reading: Reading) -> list[Series] | None:
    """The fewest series that make up a reading, or None if no choice of them does."""
    ways: dict[int, list[Series]] = {0: []}  # By how many of the sounds they make up.
    for series in reading.series:
        typed = [token.word.text for token in series.tokens]
        its = heard(map(parse_symbol, standardise(typed, reading.context.language)))
        for done, way in list(ways.items()):
            # A series may open with the chord that the one before ended on.
            for start in {done, max(done - 1, 0)}:
                end = start + len(its)
                if sounds[start:end] == its and (end not in ways or len(way) + 1 < len(ways[end])):
                    ways[end] = [*way, series]
    return ways.get(len(sounds))


def _regression(examples: Sequence[Example]) -> Weights:
    """Logistic regression under an elastic net, to two decimals."""
    if not examples:
        return {}
    names = sorted({name for example in examples for name in example.sizes})
    places = {name: at for at, name in enumerate(names)}
    sizes = [size for example in examples for size in example.sizes.values()]
    columns = [places[name] for example in examples for name in example.sizes]
    row_starts = np.cumsum([0, *(len(example.sizes) for example in examples)])
    design = sparse.csr_array((sizes, columns, row_starts), dtype=float)
    outcomes = np.array([example.outcome for example in examples])
    counts = np.array([example.weight for example in examples])

    # Each weight is the difference of two parts that are never negative, so its size is smooth.
    def loss_and_slope(parts: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        weights = parts[: len(names)] - parts[len(names) :]
        odds = design @ weights
        loss = counts @ (np.logaddexp(0, odds) - odds * outcomes) + _RIDGE * weights @ weights / 2
        slope = design.T @ (counts * (special.expit(odds) - outcomes)) + _RIDGE * weights
        return loss + _LASSO * parts.sum(), np.concatenate([slope, -slope]) + _LASSO

    start, bounds = np.zeros(2 * len(names)), optimize.Bounds(0, np.inf)
    parts = optimize.minimize(
        loss_and_slope, start, jac=True, tol=1e-9, method="L-BFGS-B", bounds=bounds
    ).x
    weights = (parts[: len(names)] - parts[len(names) :]).round(2)
    return {name: float(weight) for name, weight in zip(names, weights, strict=True) if weight}


def _choice_weights(cases: Iterable[Case]) -> Weights:
    posts: list[Example] = []
    sure: list[Example] = []
    for case in cases:
        (posts if case.is_post else sure).extend(case.choices)
    sure = [example._replace(weight=_SURE_WEIGHT) for example in sure]
    for _ in range(_SURE_ROUNDS):
        weights = _regression(posts + sure)
        weak = [at for at, it in enumerate(sure) if _chance_of(it, weights) < _SURE_CHANCE]
        if not weak:
            break
        for at in weak:
            sure[at] = sure[at]._replace(weight=2 * sure[at].weight)
    return weights


def _chance_of(example: Example, weights: Weights) -> float:
    chance = probability(example.sizes, weights)
    return chance if example.outcome else 1 - chance


def _risk_weights(trials: Iterable[Trial]) -> Weights:
    """Fitted on held-out readings, so that they foretell how a new text fares."""
    examples = []
    for trial in trials:
        is_misread_post = trial.case.is_post and not trial.is_right
        if trial.risks:
            weight = _MISREAD_WEIGHT if is_misread_post else 1
            examples.append(Example(trial.risks, trial.is_right, weight))
    return _regression(examples)


def cross_validate(cases: Sequence[Case]) -> list[Trial]:
    trials = []
    for fold in range(_FOLDS):
        weights = _choice_weights(case for at, case in enumerate(cases) if at % _FOLDS != fold)
        for case in cases[fold::_FOLDS]:
            reading = Reading(case.text)
            chart = read(case.text) if format_of(case.text) else reading.chart(weights)
            trials.append(Trial(case, fold, reading.risks, heard(chart.chords) in case.readings))
    return trials


def weights_file(cases: Sequence[Case]) -> str:
    """The table of weights, a feature to a row."""
    weights = {**_choice_weights(cases), **_risk_weights(cross_validate(cases))}
    columns = _COLUMNS + _RISK_COLUMNS
    rows = [["feature", *columns]]
    for name in sorted({name for _, name in weights}):
        rows.append([name, *(str(weights.get((column, name), ".")) for column in columns)])
    return _COMMENT + "".join("\t".join(row) + "\n" for row in rows)


def accuracy_table(cases: Sequence[Case]) -> str:
    """The cross-validated figures, in Markdown. A fold's doubt is fitted without it too."""
    trials = cross_validate(cases)
    weights = [_risk_weights(it for it in trials if it.fold != fold) for fold in range(_FOLDS)]
    files = {case.file for case in cases}
    posts = {case.file for case in cases if case.is_post}
    groups = {
        **{f"Forum posts, `{file}`": {file} for file in _REAL_POSTS},
        "Forum posts, both sets": {*_REAL_POSTS},
        "Posts that a model wrote": posts.difference(_REAL_POSTS),
        "Questions and sheets": files - posts,
    }
    rows = [["Texts", "Count", "Exact", "Misread without a doubt", "Doubted"], ["---"] * 5]
    for name, its_files in groups.items():
        if group := [trial for trial in trials if trial.case.file in its_files]:
            right = np.array([trial.is_right for trial in group])
            chances = np.array([probability(it.risks, weights[it.fold]) for it in group])
            doubted = chances < DOUBTED_BELOW
            shares = (f"{each.mean():.1%}" for each in (right, ~right & ~doubted, doubted))
            rows.append([name, f"{len(group):,}", *shares])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
