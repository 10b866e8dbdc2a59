"""Chooses the series that are played, and says how likely that reading is to be right.

Both are logistic regressions. `python -m keyid.fit reader` fits their weights.
"""

import math
import pkgutil
from collections.abc import Mapping, Set
from functools import cache

from keyid.reading.text import cues, lexicon, reasons
from keyid.reading.text.features import Features, is_scale, lists_every_degree
from keyid.reading.text.series import Series
from keyid.reading.text.tokens import Context, Token

WEIGHTS_FILE = "weights.tsv"
# Log odds, by the table's column and the feature's name.
Weights = Mapping[tuple[str, str], float]
# How much there is of each feature, likewise.
Sizes = Mapping[tuple[str, str], float]
# For each series that was weighed, the chance that it was rightly chosen.
Chances = Mapping[Series, float]

_OF_NOTES = lexicon.ABOUT_NOTES | lexicon.INSTRUMENT | lexicon.ONE_CHORD
_UNREADABLE = "a symbol is unreadable"
_NEAR = 8
_NEVER = 0.001  # Keeps log odds finite.


@cache
def shipped_weights() -> Weights:
    return parse_weights((pkgutil.get_data(__package__, WEIGHTS_FILE) or b"").decode())


def parse_weights(table: str) -> Weights:
    lines = table.splitlines()
    (_, *columns), *rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return {
        (column, feature): float(cell)
        for feature, *cells in rows
        for column, cell in zip(columns, cells, strict=True)
        if cell != "."
    }


def probability(sizes: Sizes, weights: Weights) -> float:
    """The chance that the weights give some features. With no features, nothing is in doubt."""
    log_odds = sum(weights.get(name, 0) * size for name, size in sizes.items())
    return (1 + math.tanh(log_odds / 2)) / 2 if sizes else 1.0


def settled(found: list[Series], context: Context) -> dict[Series, bool]:
    """The series that need no weighing, each with whether it is played."""
    if context.is_sheet:
        played = [series for series in found if series.is_charted or series.opens_with_chords]
        in_lyrics = [series for series in found if series.first.before and not series.is_presented]
        return dict.fromkeys(in_lyrics, False) | dict.fromkeys(played, True)
    is_one_case = len({series.first.is_lower for series in found}) == 1
    if is_one_case and all(it.is_charted and not _may_be_notes(it, context.words) for it in found):
        return dict.fromkeys(found, True)
    lists = [series for series in found if len(series) > 2]
    return {lists[0]: True} if len(lists) == 1 and _is_the_subject(lists[0], context) else {}


def _is_the_subject(series: Series, context: Context) -> bool:
    """Whether a text's only list is plainly its chords: the text is short, or asks for its key."""
    near = {*series.lead_in, *(token.folded for token in series.last.following(_NEAR))}
    is_inventory = series.links and series.links <= lexicon.AND  # `A, B and C`
    may_be_words = series.is_bare and (is_inventory or series.first.is_lower)
    may_be_notes = _may_be_notes(series, context.words if is_scale(series) else near)
    if series.is_choice or may_be_words or may_be_notes:
        return False
    is_reference = lists_every_degree(series) or is_scale(series)
    return context.is_brief or not (is_reference or near.isdisjoint(lexicon.KEY))


def _may_be_notes(series: Series, words: Set[str]) -> bool:
    """Whether it is bare letters among words about notes. A scale has five notes or more."""
    topics = _OF_NOTES if len(set(series.chords)) > 4 else _OF_NOTES - lexicon.SCALE
    return series.is_bare and not topics.isdisjoint(words)


def choose(found: list[Series], context: Context, weights: Weights) -> Chances:
    """Labels each series that is not played."""
    known, features = settled(found, context), Features(found, context)
    chances = {}
    for series in features.in_order():
        is_played = known.get(series)
        if is_played is None:
            chance = probability(features.sizes(series), weights)
            is_played, chances[series] = chance > 0.5, max(chance, 1 - chance)
        if is_played:
            features.play(series)
    for series in found:
        if series not in features.played:
            why = _reason_for_a_row(series, features)
            for token in series.tokens:
                token.leave_out(why or _reason(token, series, features, context))
    return chances


def _reason_for_a_row(series: Series, features: Features) -> str | None:
    """Why an unplayed series is left out, if its shape tells."""
    if series.is_row_of_letters and not (series.is_choice or features.is_quoted(series)):
        return reasons.SCALE if is_scale(series) else reasons.NOTE
    return reasons.DIATONIC if lists_every_degree(series) else None


def _reason(token: Token, series: Series, features: Features, context: Context) -> str:
    """Why a token of an unplayed series is left out."""
    if token.is_small_word or token.word.shape == "unlikely":
        return reasons.WORD
    is_played_elsewhere = token.chord and features.is_played(token.chord)
    is_offered = series.is_choice or (len(series) == 1 and cues.GUESSED.fit(token))
    if (is_offered and token.word.is_key) or (token.is_written_key and not is_played_elsewhere):
        return reasons.KEY
    if is_played_elsewhere:
        return reasons.AGAIN
    is_about_music = features.played or context.words & lexicon.MUSIC
    return reasons.COMMENT if is_about_music else reasons.NOT_MUSIC


def risks(tokens: list[Token], chances: Chances, context: Context) -> Sizes:
    """The features of a whole reading. There are none if nothing in it could have gone wrong."""
    has_unreadable = any(token.is_garbled for token in tokens)
    if not (chances or has_unreadable):
        return {}
    if context.is_brief:  # A question is doubted only for a symbol that cannot be read.
        return {("short text", "always"): 1, ("short text", _UNREADABLE): has_unreadable}
    all_right = min(max(math.prod(chances.values()), _NEVER), 1 - _NEVER)
    return {
        ("long text", "always"): 1,
        ("long text", _UNREADABLE): has_unreadable,
        ("long text", "log odds that every choice is right"): math.log(all_right / (1 - all_right)),
    }


def least_sure(tokens: list[Token], chances: Chances) -> tuple[Token, Token]:
    """The first and last token of an unreadable symbol, or else of the closest choice."""
    if garbled := next((token for token in tokens if token.is_garbled), None):
        return garbled, garbled
    series = min(chances, key=chances.__getitem__)
    return series.first, series.last
