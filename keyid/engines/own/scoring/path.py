"""The best path through the keys: a key for each chord, at a price for each change."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from keyid.engines.own.scoring import lanes, packed
from keyid.engines.own.scoring.model import WEIGHT_UNIT, Weights
from keyid.engines.own.scoring.packed import Packed
from keyid.engines.own.scoring.path_terms import (
    SHORTEST_STRETCH,
    Seam,
    change_term,
    ending_terms,
    move_terms,
    opening_terms,
    path_setting,
    seam_terms,
    seams_of,
)
from keyid.engines.own.scoring.sound import Sound
from keyid.engines.own.scoring.terms import Setting, Term

# Most pieces never change key, so the best path must beat the best single key. A longer piece has
# more places in which it could do so by chance, and must gain more.
_GAIN_PER_CHORD = 0.08 * WEIGHT_UNIT
_ENOUGH_GAIN = 4.5 * WEIGHT_UNIT
_BARRED = -1000 * WEIGHT_UNIT


class Stretch(NamedTuple):
    """Some consecutive chords in one key."""

    lane: int
    start: int
    stop: int


def _belong_together(start: Sound, end: Sound) -> bool:
    """Whether two chords are a ii and its V, or a seventh or a suspension and its resolution."""
    rise = (end.root - start.root) % 12
    if start.triad == "sus":
        return rise == 0
    if start.family.startswith("dom"):
        return rise == 5
    return start.triad in ("min", "dim") and rise == 5 and end.triad in ("maj", "sus")


class _Scorer:
    """Scores the terms of one piece.

    Its lanes count from the `origin`, the first chord's root, as if that were C, so that ties fall
    the same way in every transposition.
    """

    def __init__(self, weights: Weights, setting: Setting, origin: int) -> None:
        self._weights, self._setting, self._origin = weights, setting, origin

    def total(self, terms: Iterable[Term]) -> Packed:
        return packed.transpose(self._weights.total([(term, 1) for term in terms]), -self._origin)

    def move(self, start: Sound, end: Sound) -> tuple[Packed, ...]:
        within, before, across, after = map(self.total, move_terms(start, end, self._setting))
        if _belong_together(start, end):
            across = _BARRED * packed.ONES
        return within, before, across, after

    def seam(self, seam: Seam) -> Packed:
        return self.total(seam_terms(seam, self._setting))

    def change(self, old: int) -> Packed:
        """The score for changing from one lane to each of the others."""
        term = change_term(lanes.transposed(old, self._origin), self._setting)
        return self.total([term]) + _BARRED * packed.one_in(old)


def best_path(weights: Weights, sounds: Sequence[Sound]) -> list[Stretch]:
    """The stretches of some chords without immediate repeats, or none if one key will do.

    This is Viterbi's algorithm, except that a path only changes from the key that is leading.
    """
    count, setting, origin = len(sounds), path_setting(sounds), sounds[0].root
    scorer = _Scorer(weights, setting, origin)
    change = cache(scorer.change)
    # The move at an index leads from the chord there to the next.
    within, before, across, after = zip(*map(cache(scorer.move), sounds, sounds[1:]), strict=True)
    seams = list(map(cache(scorer.seam), seams_of(sounds)))

    # For each key, up to each chord: the score of never changing, and what the best path that is in
    # that key, and has been for long enough, gains over it.
    steady = list(accumulate(within, initial=scorer.total(opening_terms(sounds[0], setting))))
    gains = [0] * (2 * SHORTEST_STRETCH - 1)
    leaders = {}
    for start in range(SHORTEST_STRETCH, count - SHORTEST_STRETCH + 1):
        last = start - 1
        leaving = packed.unpack(steady[last] + gains[last] + before[last - 1])
        best = max(leaving)
        leader = leaders[start] = leaving.index(best)
        entering = best * packed.ONES + change(leader) + seams[last] + across[last] + after[start]
        gains.append(gains[-1] + packed.positive_part(entering - steady[last] - gains[-1]))

    unchanged = steady[-1] + scorer.total(ending_terms(sounds[-1]))
    scores = packed.unpack(unchanged + gains[-1])
    if max(scores) - max(packed.unpack(unchanged)) < min(_GAIN_PER_CHORD * count, _ENOUGH_GAIN):
        return []
    # Back from the end: a key was entered where its gain last grew.
    stretches, lane, stop = [], scores.index(max(scores)), count
    for start in reversed(leaders):
        settled = start + SHORTEST_STRETCH - 1
        if settled < stop and packed.unpack(gains[settled] - gains[settled - 1])[lane]:
            stretches.append(Stretch(lanes.transposed(lane, origin), start, stop))
            lane, stop = leaders[start], start
    return [Stretch(lanes.transposed(lane, origin), 0, stop), *reversed(stretches)]
