"""The best path through the keys: a key for each chord, at a price for each change."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from keyid.engines.own import lanes, packed
from keyid.engines.own.evidence import Setting
from keyid.engines.own.packed import Packed
from keyid.engines.own.path_evidence import (
    SHORTEST_STRETCH,
    Sign,
    path_setting,
    sign_of_change,
    signs_of_ending,
    signs_of_move,
    signs_of_opening,
    signs_of_seam,
)
from keyid.engines.own.seams import Seam, seams_of
from keyid.engines.own.sound import Sound
from keyid.engines.own.weights import WEIGHT_UNIT, Weights

# Most pieces never change key, so the best path must beat the best single key. A longer piece has
# more places in which it could do so by chance, and must gain more.
_GAIN_PER_CHORD = 0.08 * WEIGHT_UNIT
_ENOUGH_GAIN = 4.5 * WEIGHT_UNIT
_BARRED = -1000 * WEIGHT_UNIT


class Stretch(NamedTuple):
    lane: int
    start: int
    stop: int


def _belong_together(start: Sound, end: Sound) -> bool:
    """A ii and its V, or a dominant seventh or a suspension and its resolution."""
    rise = (end.root - start.root) % 12
    if start.triad == "sus":
        return rise == 0
    if start.family.startswith("dom"):
        return rise == 5
    return start.triad in ("min", "dim") and rise == 5 and end.triad in ("maj", "sus")


class _Scorer:
    """Scores the signs of one piece. Its lanes count from the first chord's root, as if that were
    C, so that ties fall the same way in every transposition."""

    def __init__(self, weights: Weights, setting: Setting, origin: int) -> None:
        self._tables, self._setting, self._origin = weights.tables, setting, origin

    def total(self, signs: Iterable[Sign]) -> Packed:
        total = 0
        for pattern, pitch, setting in signs:
            total += self._tables[setting][pattern] << (pitch - self._origin) % 12 * packed.SEMITONE
        return packed.wrapped(total)

    def move(self, start: Sound, end: Sound) -> tuple[Packed, ...]:
        within, before, across, after = map(self.total, signs_of_move(start, end, self._setting))
        if _belong_together(start, end):
            across = _BARRED * packed.ONES
        return within, before, across, after

    def seam(self, seam: Seam) -> Packed:
        return self.total(signs_of_seam(seam, self._setting))

    def change(self, old: int) -> Packed:
        """From one lane to each of the others."""
        pattern, tonic, setting = sign_of_change(old, self._setting)
        weights = packed.transpose(self._tables[setting][pattern], tonic)
        return weights + _BARRED * packed.one_in(old)


def best_path(weights: Weights, sounds: Sequence[Sound]) -> list[Stretch]:
    """For chords without immediate repeats. It is empty if one key will do.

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
    steady = list(accumulate(within, initial=scorer.total(signs_of_opening(sounds[0], setting))))
    gains = [0] * (2 * SHORTEST_STRETCH - 1)
    leaders = {}
    for start in range(SHORTEST_STRETCH, count - SHORTEST_STRETCH + 1):
        last = start - 1
        leaving = packed.unpack(steady[last] + gains[last] + before[last - 1])
        leader = leaders[start] = leaving.index(best := max(leaving))
        entering = best * packed.ONES + change(leader) + seams[last] + across[last] + after[start]
        gains.append(gains[-1] + packed.positive_part(entering - steady[last] - gains[-1]))

    unchanged = steady[-1] + scorer.total(signs_of_ending(sounds[-1]))
    scores = packed.unpack(unchanged + gains[-1])
    if max(scores) - max(packed.unpack(unchanged)) < min(_GAIN_PER_CHORD * count, _ENOUGH_GAIN):
        return []
    stretches, lane, stop = [], scores.index(max(scores)), count
    for start in reversed(leaders):
        settled = start + SHORTEST_STRETCH - 1
        if settled < stop and not packed.is_zero_in(gains[settled] - gains[settled - 1], lane):
            stretches.append(Stretch(lanes.transposed(lane, origin), start, stop))
            lane, stop = leaders[start], start
    return [Stretch(lanes.transposed(lane, origin), 0, stop), *reversed(stretches)]
