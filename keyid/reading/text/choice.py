"""Chooses the series that are played, and says how likely that reading is to be right.

Both are logistic regressions. `python -m keyid.fit reader` fits their weights.
"""

import math
import pkgutil
import re
from collections.abc import Iterable, Mapping
from functools import cache

from keyid.reading.text import cues, lexicon, reasons
from keyid.reading.text.features import Features
from keyid.reading.text.series import Series
from keyid.reading.text.tokens import Context, Token

WEIGHTS_FILE = "weights.tsv"
# Log odds, by column and feature.
Weights = Mapping[tuple[str, str], float]
# The size of each feature of a whole reading, likewise.
Risks = Mapping[tuple[str, str], float]

_OF_NOTES = lexicon.ABOUT_NOTES | lexicon.INSTRUMENT | lexicon.ONE_CHORD


@cache
def shipped_weights() -> Weights:
    lines = (pkgutil.get_data(__package__, WEIGHTS_FILE) or b"").decode().splitlines()
    (_, *columns), *rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {
        (column, feature): float(cell)
        for feature, *cells in rows
        for column, cell in zip(columns, cells, strict=True)
        if cell != "."
    }


def logistic(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2


def settled(found: list[Series], context: Context) -> dict[Series, bool]:
    """The series that need no weighing, each with whether it is played."""
    if context.is_sheet:  # Its lines of chords are played, and a name among its lyrics is not.
        sure = (it for it in found if it.is_charted or (it.first.before and not it.is_presented))
        return {series: series.is_charted for series in sure}
    is_about_notes = not context.words.isdisjoint(_OF_NOTES)
    is_one_case = len({series.first.is_lower for series in found}) == 1
    if all(series.is_charted for series in found) and is_one_case and not is_about_notes:
        return dict.fromkeys(found, True)
    lists = [series for series in found if len(series) > 2]
    if context.is_brief and len(lists) == 1 and not lists[0].is_choice:
        may_be_notes = is_about_notes or lists[0].links or lists[0].first.is_lower
        return {} if lists[0].is_bare and may_be_notes else {lists[0]: True}
    return {}


def choose(found: list[Series], context: Context, weights: Weights) -> dict[Series, float]:
    """Labels each series that is not played. Returns the chance that each choice is right."""
    known, features = settled(found, context), Features(found, context)
    chances, unplayed = {}, {}
    for series in features.in_order():
        names = []
        if (is_played := known.get(series)) is None:
            names, columns = features.of(series), features.settings(series)
            odds = sum(weights.get((column, name), 0) for column in columns for name in names)
            is_played, chances[series] = odds > 0, logistic(abs(odds))
        if is_played:
            features.play(series)
        else:
            unplayed[series] = names
    for series, names in unplayed.items():
        for token, chord in zip(series.tokens, series.chords, strict=True):
            token.leave_out(_reason(token, series, names, features.is_played(chord)))
    return chances


def _reason(token: Token, series: Series, features: list[str], is_played: bool) -> str:
    """Why a token of an unplayed series is left out. `is_played` is about its chord elsewhere."""
    if len(series) > 2 and series.is_bare and not series.is_choice:
        if "a scale" in features:
            return reasons.SCALE
        if "its moves are already played" not in features:
            return reasons.NOTE
    if token.is_small_word or token.word.shape == "unlikely":
        return reasons.WORD
    if "every degree in turn" in features:
        return reasons.DIATONIC
    is_offered = series.is_choice or (len(series) == 1 and cues.GUESSED.fit(token))
    if (is_offered and token.word.is_key) or (token.is_written_key and not is_played):
        return reasons.KEY
    if is_played:
        return reasons.AGAIN
    is_unmusical = "text is not about music" in features and "nothing is played yet" in features
    return reasons.NOT_MUSIC if is_unmusical else reasons.COMMENT


def risks(tokens: list[Token], chances: Mapping[Series, float], context: Context) -> Risks:
    """The features of a whole reading. There are none if nothing in it could have gone wrong."""
    garbled = [token for token in tokens if token.is_garbled]
    if not (chances or garbled):
        return {}
    all_right = min(max(math.prod(chances.values()), 0.001), 0.999)
    played = [token for token in tokens if token.chord]
    neighbours = [other for token in played for other in (token.before, token.after)]
    sizes = {
        "always": 1,
        "log odds that every choice is right": math.log(all_right / (1 - all_right)),
        "a chord's neighbour is left out": any(token.label for token in neighbours),
        "a chord's neighbour starts like one": any(
            not t.word.chord and re.match("[A-H]", t.word.text) for t in neighbours
        ),
        "a minus is read as minor": any(token.folded[-1] == "-" for token in played),
        "nothing is played": not played,
        "not in English": context.language != "english",
        "log of the number of choices": math.log1p(len(chances)),
    }
    column = "whole question" if context.is_brief else "whole post"
    return {(column, name): size for name, size in sizes.items()} | {
        ("whole", "a symbol is unreadable"): bool(garbled)
    }


def probability(features: Risks, weights: Weights) -> float:
    """The chance that a reading with these `risks` is exactly right."""
    if not features:
        return 1.0
    return logistic(sum(weights.get(name, 0) * size for name, size in features.items()))


def least_sure(tokens: Iterable[Token], chances: Mapping[Series, float]) -> tuple[Token, Token]:
    """The first and last token of an unreadable symbol, or else of the closest choice."""
    if garbled := next((token for token in tokens if token.is_garbled), None):
        return garbled, garbled
    series = min(chances, key=chances.__getitem__)
    return series.first, series.last
