"""From scores to a ranking of the 24 keys, with probabilities."""

from itertools import repeat
from math import exp, floor, log
from operator import itemgetter

from keyid.engines.answer import RankedKey
from keyid.engines.own import lanes
from keyid.engines.own.model import SCORE_UNIT
from keyid.engines.own.progression import Progression
from keyid.engines.own.verdict import Verdict

_PARTS = 10_000
_MOST_IN_TOP = 3
# A key joins `top` if it is at least 0.3 times as likely as the first.
_RIVAL_SCORE = log(0.3)
_HUNDREDTH = SCORE_UNIT // 100


def rank(verdict: Verdict, progression: Progression) -> tuple[RankedKey, ...]:
    """`progression` holds the chords to count, of which the verdict may have judged a part."""
    in_order, spelling = itemgetter(*verdict.order), verdict.spelling
    best = verdict.scores[verdict.lane]
    scores = [(score - best) // _HUNDREDTH / 100 for score in in_order(verdict.scores)]
    homes = dict(zip(progression.symbols, progression.homes, strict=True))
    fields = zip(
        in_order(spelling.names),
        in_order(spelling.relatives),
        in_order(lanes.unpack(sum(homes.values()))),
        repeat(len(homes)),
        scores,
        _probabilities(scores),
    )
    # Several times as quick as calling RankedKey for each key.
    return tuple(map(tuple.__new__, repeat(RankedKey), fields))


def count_top(ranking: tuple[RankedKey, ...]) -> int:
    """How many keys to name: the first, and its real rivals."""
    count = 1
    while count < _MOST_IN_TOP and ranking[count].score >= _RIVAL_SCORE:
        count += 1
    return count


def _probabilities(scores: list[float]) -> list[float]:
    """To four places. The first key takes what rounding down leaves over, so they sum to 1."""
    odds = list(map(exp, scores))
    scale = _PARTS / sum(odds)
    chances = [floor(each * scale) / _PARTS for each in odds]
    chances[0] = round((1 - sum(chances[1:])) * _PARTS) / _PARTS
    return chances
