"""From scores to a ranking of the 24 keys, with probabilities."""

from itertools import repeat
from math import exp
from operator import itemgetter

from keyid.engines.answer import RankedKey
from keyid.engines.own import lanes
from keyid.engines.own.model import SCORE_UNIT
from keyid.engines.own.progression import Progression
from keyid.engines.own.verdict import Verdict

_PARTS = 10_000
_MOST_IN_TOP = 3
# A key joins `top` if it is at least this likely, as a share of the first key's probability.
_RIVAL_SHARE = 0.3


def rank(verdict: Verdict, progression: Progression) -> tuple[RankedKey, ...]:
    """`progression` holds the chords to count, of which the verdict may have judged a part."""
    in_order, spelling = itemgetter(*verdict.order), verdict.spelling
    scores = in_order(verdict.tally.scores)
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
