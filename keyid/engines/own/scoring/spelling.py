"""One name for each of the 24 keys, to suit the way a question spells its chords."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from keyid.engines.own.scoring import lanes
from keyid.theory import MODES, Chord, Key, Mode, Note
from keyid.theory.key import nearest, plainest

_MOST_ACCIDENTALS = 7
# A key this near to the chords, in fifths, takes their side of the circle. The rest are plain.
_REACH = 5
_REACH_IF_UNUSUAL = 1


class Spelling(NamedTuple):
    """Keys by lane, with their names and their relatives' names."""

    keys: tuple[Key, ...]
    names: tuple[str, ...]
    relatives: tuple[str, ...]


def home_signature(chord: Chord) -> int:
    """The middle one of the key signatures that hold a chord."""
    if chord.quality == "diminished":
        return chord.root.fifths - 5
    return chord.root.fifths - (3 if chord.quality == "minor" else 0)


def spell_keys(roots: set[int], signatures: Sequence[int]) -> Spelling:
    """The keys' names, given the chords' roots, in fifths, and each one's `home_signature`."""
    centre = sorted(signatures)[len(signatures) // 2]
    unusual = roots - _tonics(centre)
    if not unusual:
        return _around(centre)
    # Where both of two twins are written, neither has a claim.
    twins = {root + step for root in roots for step in (-12, 12)}
    return _respelled(centre, tuple(sorted(unusual - twins)))


@cache
def _around(centre: int) -> Spelling:
    def spell(pitch: int, mode: Mode) -> Key:
        key = nearest(pitch, mode, centre)
        reach = _REACH if abs(key.signature) <= _MOST_ACCIDENTALS else _REACH_IF_UNUSUAL
        return key if abs(key.signature - centre) <= reach else plainest(pitch, mode)

    return _named([spell(*lanes.key_in(lane)) for lane in range(lanes.COUNT)])


@cache
def _tonics(centre: int) -> frozenset[int]:
    """The notes on which both keys are already spelled that way."""
    keys = _around(centre).keys
    pairs = zip(keys[::2], keys[1::2], strict=True)
    return frozenset(major.tonic.fifths for major, minor in pairs if major.tonic == minor.tonic)


@lru_cache(maxsize=4096)
def _respelled(centre: int, roots: tuple[int, ...]) -> Spelling:
    """The spelling around a signature, in which a tonic that is a chord's root is spelled so."""
    keys = list(_around(centre).keys)
    for root in map(Note, roots):
        for mode in MODES:
            keys[lanes.lane_of(Key(root, mode))] = Key(root, mode)
    return _named(keys)


def _named(keys: list[Key]) -> Spelling:
    return Spelling(*zip(*map(_names, keys), strict=True))


@cache
def _names(key: Key) -> tuple[Key, str, str]:
    return key, str(key), str(key.relative)
