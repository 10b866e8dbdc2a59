"""From scores to a ranking of the 24 keys, with probabilities."""

from itertools import repeat
from math import exp
from operator import itemgetter

from keyid.engines.answer import RankedKey
from keyid.engines.own import lanes
from keyid.engines.own.model import SCORE_UNIT
from keyid.engines.own.progression import Progression
from keyid.engines.own.spelling import Spelling

_PARTS = 10_000
_MOST_IN_TOP = 3
# A key joins `top` if it is at least this likely, as a share of the first key's probability.
_RIVAL_SHARE = 0.3

_LANES_FROM = [
    tuple((2 * pitch + step) % lanes.COUNT for step in range(lanes.COUNT)) for pitch in range(12)
]


def order_lanes(scores: tuple[int, ...], progression: Progression) -> list[int]:
    """Best first. Ties go upwards from the first chord's root, so they transpose with it."""
    return sorted(_LANES_FROM[progression.sounds[0].root], key=scores.__getitem__, reverse=True)


def rank(
    scores: tuple[int, ...], order: list[int], progression: Progression, spelling: Spelling
) -> tuple[RankedKey, ...]:
    in_order = itemgetter(*order)
    scores = in_order(scores)
    homes = dict(zip(progression.symbols, progression.homes, strict=True))
    worst = scores[-1]
    fields = zip(
        in_order(spelling.names),
        in_order(spelling.relatives),
        in_order(lanes.unpack(sum(homes.values()))),
        repeat(len(homes)),
        [(score - worst) * 100 // SCORE_UNIT / 100 for score in scores],
        _probabilities(scores),
    )
    # Four times as quick as calling RankedKey 24 times.
    return tuple(map(tuple.__new__, repeat(RankedKey), fields))


def count_top(ranking: tuple[RankedKey, ...]) -> int:
    """How many keys to name: the first, and its real rivals."""
    chances = [ranked.probability or 0 for ranked in ranking[:_MOST_IN_TOP]]
    return sum([chance >= _RIVAL_SHARE * chances[0] for chance in chances])


def _probabilities(scores: tuple[int, ...]) -> list[float]:
    """To four places. The first key takes what rounding down leaves over, so they sum to 1."""
    best = scores[0]
    odds = [exp((score - best) / SCORE_UNIT) for score in scores]
    scale = _PARTS / sum(odds)
    parts = [chance * scale // 1 for chance in odds]
    parts[0] += _PARTS - sum(parts)
    return [part / _PARTS for part in parts]
