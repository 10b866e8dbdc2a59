"""The 24 keys' scores for a progression, and the ranking that follows from them."""

from collections.abc import Collection, Mapping
from copy import copy
from math import exp, floor, log

from keyid.engines.answer import RankedKey
from keyid.engines.own.scoring import lanes, packed
from keyid.engines.own.scoring.model import SCORE_UNIT, Model
from keyid.engines.own.scoring.packed import Packed
from keyid.engines.own.scoring.progression import Progression
from keyid.engines.own.scoring.terms import key_terms, loop_terms

_MOST_IN_TOP = 3
# A key joins `top` if it is at least 0.3 times as likely as the first.
_RIVAL_GAP = -log(0.3) * SCORE_UNIT
_HUNDREDTH = SCORE_UNIT // 100
# Probabilities have four places.
_PARTS = 10_000
_LANES = list(range(lanes.COUNT))


class KeyScores:
    """The score of each lane, and the lanes in `order`, with the first key and its `rival`.

    `by_topic` is what the chords, the moves, the opening and the ending each give the keys.
    """

    def __init__(self, progression: Progression, model: Model, is_loop: bool = False) -> None:
        self.progression = progression
        self.model = model
        self.spelling = progression.spelling()
        self.is_loop = is_loop
        topics = loop_terms(progression.sounds) if is_loop else key_terms(progression.sounds)
        self.by_topic = [model.keys.total(terms) for terms in topics]
        self._sort(list(packed.unpack(sum(self.by_topic))))

    def favouring(self, bonuses: Mapping[int, int]) -> "KeyScores":
        """A copy in which some lanes have more score than the chords give them."""
        favoured = copy(self)
        favoured._sort([score + bonuses.get(lane, 0) for lane, score in enumerate(self.scores)])
        return favoured

    def _sort(self, scores: list[int]) -> None:
        self.scores = scores
        # Ties go upwards from the first chord's root, so that they transpose with it.
        start = lanes.transposed(0, self.progression.sounds[0].root)
        upwards = _LANES[start:] + _LANES[:start]
        self.order = sorted(upwards, key=scores.__getitem__, reverse=True)
        keys, names, _ = self.spelling
        self.lane, self.rival_lane = self.order[:2]
        self.key, self.name = keys[self.lane], names[self.lane]
        self.rival, self.rival_name = keys[self.rival_lane], names[self.rival_lane]

    def margin(self, part: Packed) -> int:
        """How much more a part of the score gives the first key than its rival."""
        by_lane = packed.unpack(part)
        return by_lane[self.lane] - by_lane[self.rival_lane]

    def count_top(self, visited: Collection[int]) -> int:
        """How many keys to name: the first, and its real rivals.

        If the piece changes key, a rival must be among the lanes that it `visited`.
        """
        least = self.scores[self.lane] - _RIVAL_GAP
        for count, lane in enumerate(self.order[1:_MOST_IN_TOP], 1):
            if self.scores[lane] < least or (visited and lane not in visited):
                return count
        return _MOST_IN_TOP

    def ranking(self) -> tuple[RankedKey, ...]:
        best = self.scores[self.lane]
        log_odds = [(score - best) // _HUNDREDTH / 100 for score in self.scores]
        chances = _probabilities(log_odds, self.order)
        matches, total = self.progression.matches()
        _, names, relatives = self.spelling
        ranked = [
            RankedKey(names[at], relatives[at], matches[at], total, log_odds[at], chances[at])
            for at in self.order
        ]
        return tuple(ranked)


def _probabilities(log_odds: list[float], order: list[int]) -> list[float]:
    """Each lane's probability. The first takes what rounding down leaves, so they sum to 1."""
    scale = _PARTS / sum(map(exp, log_odds))
    chances, left = [0.0] * len(log_odds), _PARTS
    for lane in order[1:]:
        if not (parts := floor(exp(log_odds[lane]) * scale)):
            break
        chances[lane] = parts / _PARTS
        left -= parts
    chances[order[0]] = left / _PARTS
    return chances
