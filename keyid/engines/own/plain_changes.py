"""Changes of key in a short progression, which gives the fitted model too little to go on."""

from collections.abc import Sequence
from itertools import groupby
from operator import is_not

from keyid.engines.own import lanes
from keyid.engines.own.sections import Stretch
from keyid.theory import Chord, Key
from keyid.theory.harmony import Harmony, harmonies_in
from keyid.theory.roles import Passage
from keyid.theory.visits import SHORTEST_VISIT, Visit, find_visits

# In changes of chord. For anything longer, the fitted model has the last word.
_LONGEST = 24
# An opening I V I is enough to set the first key.
_OPENING = 3
_SHORTEST = _OPENING + SHORTEST_VISIT


def plain_stretches(passage: Passage, chords: Sequence[Chord]) -> list[Stretch]:
    """Where the visits to other keys, and all that lies between them, are whole phrases."""
    first = passage.harmonies[0]
    if passage.is_diatonic or len(chords) < _SHORTEST or (first.is_tonic and not passage.visits):
        return []
    if not _SHORTEST <= _changes(passage.harmonies) <= _LONGEST:
        return []
    if stretches := _around(passage.visits, passage.harmonies, passage.key):
        return stretches
    # The key of the whole may be a compromise between two, so listen from the first chord too.
    if first.is_tonic or not first.own_key:
        return []
    opening = Key(chords[0].root, first.own_key.mode)
    if not all(it.is_diatonic for it in harmonies_in(opening, chords[:_OPENING])):
        return []
    harmonies = harmonies_in(opening, chords)
    return _around(find_visits(harmonies), harmonies, opening)


def _around(visits: Sequence[Visit], chords: Sequence[Harmony], home: Key) -> list[Stretch]:
    if not visits or any(_changes(chords[it.start : it.stop]) < SHORTEST_VISIT for it in visits):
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
    if len(changes) == _OPENING and is_opening:
        return changes[0].is_tonic and changes[1].is_five and changes[2].is_tonic
    is_mostly_diatonic = 2 * sum(it.is_diatonic for it in chords) > len(chords)
    return (
        len(changes) >= SHORTEST_VISIT and is_mostly_diatonic and any(it.is_tonic for it in chords)
    )


def _changes(chords: Sequence[Harmony]) -> int:
    return 1 + sum(map(is_not, chords, chords[1:]))
