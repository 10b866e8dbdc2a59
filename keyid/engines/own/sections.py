"""Where a longer piece changes key, and which of its keys is the main one."""

from collections import Counter
from itertools import pairwise

from keyid.engines.own.key_scores import KeyScores
from keyid.engines.own.model import SCORE_UNIT, Model
from keyid.engines.own.path import Stretch, best_path

__all__ = ["Stretch", "among_visited", "find_stretches", "main_stretch"]

_SHORTEST_PIECE = 12
# A piece no longer than one verse only changes key if another holds chords that its own lacks.
_LONGEST_VERSE = 16
_LEAST_FOREIGN = 6
# What a key gains as the main one: for being visited, for holding all the chords (and so in
# proportion for fewer), and for opening the piece.
_VISITED = 1 * SCORE_UNIT
_HOLDING = 2 * SCORE_UNIT
_OPENING = 1 * SCORE_UNIT


def find_stretches(model: Model, scored: KeyScores) -> list[Stretch]:
    """Stretches that cover the piece, each in another key than the last; none for one key."""
    progression = scored.progression
    sounds = progression.sounds
    if len(sounds) < _SHORTEST_PIECE:
        return []
    is_plain = progression.most_held_elsewhere(scored.lane) < _LEAST_FOREIGN
    if is_plain and len(sounds) <= _LONGEST_VERSE:
        return []
    # Writing a chord again says nothing about where the key changes.
    places = [0, *(at for at, (one, other) in enumerate(pairwise(sounds), 1) if one is not other)]
    if len(places) < _SHORTEST_PIECE or (is_plain and len(places) <= _LONGEST_VERSE):
        return []
    stretches = best_path(model.changes, [sounds[at] for at in places])
    places.append(len(sounds))
    return [Stretch(lane, places[start], places[stop]) for lane, start, stop in stretches]


def among_visited(scored: KeyScores, stretches: list[Stretch]) -> KeyScores:
    """Ranks a piece that changes key. Its first key is one that it visits, never a compromise."""
    bonuses = Counter({stretches[0].lane: _OPENING})
    for lane, start, stop in stretches:
        bonuses[lane] += _HOLDING * (stop - start) // stretches[-1].stop
    shortfall = scored.scores[scored.lane] - max(scored.scores[lane] for lane in bonuses)
    return scored.favouring({lane: bonus + shortfall + _VISITED for lane, bonus in bonuses.items()})


def main_stretch(stretches: list[Stretch], lane: int) -> Stretch:
    """The longest stretch in a key that the piece visits."""
    return max((it for it in stretches if it.lane == lane), key=lambda it: it.stop - it.start)
