"""Finds the stretches of a passage that plainly establish another key."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from keyid.theory.degrees import FIFTH, FLAT_6, FLAT_7, FOURTH, SECOND, TONIC
from keyid.theory.harmony import Harmony, harmonies_in, harmony_in
from keyid.theory.key import Key
from keyid.theory.scales import scale_pitches

# In changes of chord. Anything shorter is a tonicisation, unless it is the ending.
SHORTEST_VISIT = 4
_LONG_VISIT = 6
_CADENCE = 3
# Over a byte for each chord, which is 1 if the chord is in a key.
_RUN = re.compile(b"\x01{%d,}" % _CADENCE)
# With its tonic first, any of these pairs shows a key without a cadence.
_LOOPS = {SECOND, FIFTH}, {FOURTH, FIFTH}, {FLAT_6, FLAT_7}
_CADENCES = (SECOND, FIFTH, TONIC), (FOURTH, FIFTH, TONIC), (TONIC, FOURTH, FIFTH)


class Visit(NamedTuple):
    """`key` is transposed with the chords, so that the passage's own key is on C."""

    start: int
    stop: int
    key: Key


def find_visits(chords: Sequence[Harmony]) -> list[Visit]:
    """In order. Of two that overlap, the longer is kept."""
    found: list[Visit] = []
    for key in _candidates(chords):
        if key != chords[0].key:
            found += _visits_to(key, chords)
    if len(found) < 2:
        return found
    kept: list[Visit] = []
    taken: set[int] = set()
    for visit in sorted(found, key=lambda it: it.start - it.stop):
        if taken.isdisjoint(places := range(visit.start, visit.stop)):
            kept.append(visit)
            taken.update(places)
    return sorted(kept)


def _candidates(chords: Sequence[Harmony]) -> Iterable[Key]:
    """A quick sieve, since most foreign chords are only colour."""
    foreign = [chord for chord in chords if not chord.is_diatonic]
    has_several = len(foreign) >= _CADENCE
    roots = [chord.root for chord in chords]
    keys: dict[Key, None] = {}
    # A cadence needs its tonic twice, or among several foreign chords.
    for five, one in pairwise(chords):
        if (five.is_diatonic and one.is_diatonic) or not (key := one.own_key) or key in keys:
            continue
        is_cadence = five.could_be_five and five.rise_to(one) == FOURTH
        if is_cadence and ((has_several and not one.is_diatonic) or roots.count(one.root) > 1):
            keys[key] = None
    # Without one, a key needs its V or VII, and must open or close the passage.
    for chord in dict.fromkeys(foreign) if has_several else ():
        has_seven = chord.kind == "minor" and (chord.root + FLAT_7) % 12 in roots
        if not (key := chord.own_key) or not (has_seven or (chord.root + FIFTH) % 12 in roots):
            continue
        if chord is chords[0] or harmony_in[key][chords[-1].chord].is_diatonic:
            keys[key] = None
    return keys


def _visits_to(key: Key, chords: Sequence[Harmony]) -> Iterator[Visit]:
    there = harmonies_in(key, [it.chord for it in chords])
    for run in _RUN.finditer(bytes([it.is_diatonic for it in there])):
        span = _trimmed(range(*run.span()), chords, there)
        if span.stop - span.start < _CADENCE:
            continue
        is_last = span.stop == len(chords)
        if _establishes(chords[span], there[span], is_last or not span.start) or (
            is_last and _is_a_far_cadence(chords[span], there[span])
        ):
            yield Visit(span.start, span.stop, key)


def _trimmed(run: range, here: Sequence[Harmony], there: Sequence[Harmony]) -> slice:
    """Chords that both keys share stay at home, unless they prepare or settle the new key."""
    foreign = [at for at in run if not here[at].is_diatonic]
    if not foreign:
        return slice(0, 0)
    start, stop = foreign[0], foreign[-1] + 1
    if run.start == 0 and there[0].is_tonic and start < SHORTEST_VISIT:
        start = 0
    while start > run.start and not (there[start].is_tonic or here[start - 1].is_tonic):
        if there[start - 1].root not in (TONIC, SECOND, FOURTH):
            break
        start -= 1
    if start and here[start - 1].kind == "dominant":
        start -= here[start - 1].rise_to(here[start]) == FOURTH
    if run.stop == len(here) and not any(it.is_tonic for it in here[stop:]):
        stop = run.stop
    while stop < run.stop and there[stop].is_tonic:
        stop += 1
    return slice(start, stop)


def _establishes(here: Sequence[Harmony], there: Sequence[Harmony], is_at_edge: bool) -> bool:
    """The same chords, as they stand at home and in the other key."""
    roots = _roots(there)
    if len(roots) < SHORTEST_VISIT or len(set(roots)) < _CADENCE:
        return False
    pairs = [pair for pair, _ in groupby(zip(here, there, strict=True))]
    here, there = zip(*pairs, strict=True)
    if not (tonic := next((ours for ours, theirs in pairs if theirs.is_tonic), None)):
        return False
    # The old tonic may only come back as a part of the new key's cadence.
    for (ours, _), (_, after) in pairwise(pairs):
        if ours.is_tonic and not (is_at_edge and _serves(tonic, after)):
            return False
    cadences = [one for one, other in pairwise(there) if one.is_five and other.is_tonic]
    foreign = sum(not it.is_diatonic for it in here)
    is_confirmed = bool(cadences) and roots.count(TONIC) > 1
    if tonic.is_diatonic_above:
        is_framed = roots[0] == roots[-1] == TONIC
        is_weighty = (is_at_edge and roots[-1] == TONIC) or len(roots) >= _LONG_VISIT
        return is_confirmed and is_weighty and foreign + is_framed > 1
    # Triads of the parallel minor come and go in rock without any change of key.
    if _could_be_borrowed(here):
        has_seventh = any(it.kind == "dominant" for it in cadences)
        if is_confirmed:
            return is_at_edge or has_seventh or len(roots) >= _LONG_VISIT
        return has_seventh and foreign >= SHORTEST_VISIT
    if is_confirmed:
        return True
    # With one tonic chord, the stretch must make straight for it.
    if foreign < _CADENCE or not set(roots[: roots.index(TONIC)]) <= {SECOND, FOURTH, FIFTH}:
        return False
    is_a_loop = roots[0] == TONIC and any(it <= set(roots) for it in _LOOPS)
    return bool(cadences) or (is_a_loop and is_at_edge)


def _is_a_far_cadence(here: Sequence[Harmony], there: Sequence[Harmony]) -> bool:
    """Three chords can only show a key if none of them could be at home."""
    if any(it.is_diatonic for it in here) or _could_be_borrowed(here):
        return False
    return _roots(there) in _CADENCES and any(it.is_five for it in there)


def _roots(chords: Sequence[Harmony]) -> tuple[int, ...]:
    """Without immediate repeats."""
    return tuple([root for root, _ in groupby(chords, attrgetter("root"))])


def _could_be_borrowed(chords: Sequence[Harmony]) -> bool:
    minor = scale_pitches(TONIC, "minor")
    return chords[0].key.mode == "major" and all(
        it.is_diatonic or it.core <= minor for it in chords
    )


def _serves(tonic: Harmony, following: Harmony) -> bool:
    """The old tonic is IV in the key of its dominant, and V in that of its subdominant."""
    return following.is_five if tonic.root == FIFTH else tonic.root == FOURTH and following.is_tonic
