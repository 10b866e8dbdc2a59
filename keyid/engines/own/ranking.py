"""From scores to a ranking of the 24 keys, with probabilities."""

from math import exp, floor, log

from keyid.engines.answer import RankedKey
from keyid.engines.own.key_scores import KeyScores
from keyid.engines.own.model import SCORE_UNIT
from keyid.engines.own.progression import Progression

_PARTS = 10_000
_MOST_IN_TOP = 3
# A key joins `top` if it is at least 0.3 times as likely as the first.
_RIVAL_GAP = -log(0.3) * SCORE_UNIT
_HUNDREDTH = SCORE_UNIT // 100


def rank(scored: KeyScores, progression: Progression) -> tuple[RankedKey, ...]:
    """`progression` holds the chords to count, of which a part may have been scored."""
    best = scored.scores[scored.lane]
    scores = [(score - best) // _HUNDREDTH / 100.0 for score in scored.scores]
    matches, total = progression.matches()
    _, names, relatives = scored.spelling
    chances = _probabilities(scores, scored.order)
    return tuple(
        [
            RankedKey(names[at], relatives[at], matches[at], total, scores[at], chances[at])
            for at in scored.order
        ]
    )


def count_top(scored: KeyScores, visited: list[int]) -> int:
    """How many keys to name: the first, and its real rivals.

    If the piece changes key, a rival must be among the lanes that it `visited`.
    """
    least = scored.scores[scored.lane] - _RIVAL_GAP
    for count, lane in enumerate(scored.order[1:_MOST_IN_TOP], 1):
        if scored.scores[lane] < least or (visited and lane not in visited):
            return count
    return _MOST_IN_TOP


def _probabilities(scores: list[float], order: list[int]) -> list[float]:
    """To four places. The first takes what rounding down leaves over, so they sum to 1."""
    scale = _PARTS / sum(map(exp, scores))
    chances, left = [0.0] * len(scores), _PARTS
    for lane in order[1:]:
        if not (parts := floor(exp(scores[lane]) * scale)):
            break
        chances[lane] = parts / _PARTS
        left -= parts
    chances[order[0]] = left / _PARTS
    return chances
