"""Where a piece changes key, and which of its keys is the main one."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise
from operator import is_not

from keyid.engines.own.scoring import lanes
from keyid.engines.own.scoring.model import SCORE_UNIT
from keyid.engines.own.scoring.path import Stretch, best_path
from keyid.engines.own.scoring.ranking import KeyScores
from keyid.theory import Chord, Key
from keyid.theory.harmony import Harmony, harmonies_in
from keyid.theory.roles import Passage
from keyid.theory.visits import SHORTEST_VISIT, Visit, find_visits

_SHORTEST_PIECE = 12
# A piece no longer than one verse only changes key if another holds chords that its own lacks.
_LONGEST_VERSE = 16
_LEAST_FOREIGN = 6
# What a key gains as the main one: for being visited, for holding all the chords (and so in
# proportion for fewer), and for opening the piece.
_VISITED = 1 * SCORE_UNIT
_HOLDING = 2 * SCORE_UNIT
_OPENING = 1 * SCORE_UNIT
# In changes of chord, for the rule that serves where the fitted model has too little to go on. An
# opening I V I is enough to set the first key.
_FIRST_PHRASE = 3
_SHORTEST_BY_RULE = _FIRST_PHRASE + SHORTEST_VISIT
_LONGEST_BY_RULE = 24


def fitted_stretches(scored: KeyScores) -> list[Stretch]:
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
    stretches = best_path(scored.model.changes, [sounds[at] for at in places])
    places.append(len(sounds))
    return [Stretch(lane, places[start], places[stop]) for lane, start, stop in stretches]


def among_visited(scored: KeyScores, stretches: list[Stretch]) -> KeyScores:
    """The scores of a piece that changes key, led by a key that it visits, not a compromise."""
    bonuses = Counter({stretches[0].lane: _OPENING})
    for lane, start, stop in stretches:
        bonuses[lane] += _HOLDING * (stop - start) // stretches[-1].stop
    shortfall = scored.scores[scored.lane] - max(scored.scores[lane] for lane in bonuses)
    return scored.favouring({lane: bonus + shortfall + _VISITED for lane, bonus in bonuses.items()})


def plain_stretches(passage: Passage, chords: Sequence[Chord]) -> list[Stretch]:
    """Stretches of a short piece whose visits to other keys, and all between, are whole phrases."""
    first = passage.harmonies[0]
    if (
        passage.is_diatonic
        or len(chords) < _SHORTEST_BY_RULE
        or (first.is_tonic and not passage.visits)
    ):
        return []
    if not _SHORTEST_BY_RULE <= _count_changes(passage.harmonies) <= _LONGEST_BY_RULE:
        return []
    if stretches := _stretches_around(passage.visits, passage.harmonies, passage.key):
        return stretches
    # The key of the whole may be a compromise between two, so listen from the first chord too.
    if first.is_tonic or not first.own_key:
        return []
    opening = Key(chords[0].root, first.own_key.mode)
    if not all(it.is_diatonic for it in harmonies_in(opening, chords[:_FIRST_PHRASE])):
        return []
    harmonies = harmonies_in(opening, chords)
    return _stretches_around(find_visits(harmonies), harmonies, opening)


def _stretches_around(
    visits: Sequence[Visit], chords: Sequence[Harmony], home: Key
) -> list[Stretch]:
    if not visits or any(
        _count_changes(chords[it.start : it.stop]) < SHORTEST_VISIT for it in visits
    ):
        return []
    stretches, at = [], 0
    for start, stop, key in [*visits, Visit(len(chords), len(chords), home)]:
        if between := chords[at:start]:
            if not _is_at_home(between, is_opening=not at):
                return []
            stretches.append(Stretch(lanes.lane_of(home), at, start))
        if start < stop:
            lane = lanes.transposed(lanes.lane_of(key), home.tonic.pitch)
            stretches.append(Stretch(lane, start, stop))
        at = stop
    return stretches if len(stretches) > 1 else []


def _is_at_home(chords: Sequence[Harmony], is_opening: bool) -> bool:
    changes = [chord for chord, _ in groupby(chords)]
    if len(changes) == _FIRST_PHRASE and is_opening:
        return changes[0].is_tonic and changes[1].is_five and changes[2].is_tonic
    is_mostly_diatonic = 2 * sum(it.is_diatonic for it in chords) > len(chords)
    return (
        len(changes) >= SHORTEST_VISIT and is_mostly_diatonic and any(it.is_tonic for it in chords)
    )


def _count_changes(chords: Sequence[Harmony]) -> int:
    return 1 + sum(map(is_not, chords, chords[1:]))
