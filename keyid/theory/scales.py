"""Scales by name, on any tonic."""

from collections.abc import Iterable, Set
from functools import lru_cache

from keyid.theory.note import Note

# Each scale's notes, in fifths from the tonic.
_SCALES = {
    "major": (0, 2, 4, -1, 1, 3, 5),
    "lydian": (0, 2, 4, 6, 1, 3, 5),
    "mixolydian": (0, 2, 4, -1, 1, 3, -2),
    "phrygian dominant": (0, -5, 4, -1, 1, -4, -2),
    "spanish phrygian": (0, -5, -3, 4, -1, 1, -4, -2),
    "major pentatonic": (0, 2, 4, 1, 3),
    "minor pentatonic": (0, -3, -1, 1, -2),
    "blues": (0, -3, -1, -6, 1, -2),
    "minor": (0, 2, -3, -1, 1, -4, -2),
    "dorian": (0, 2, -3, -1, 1, 3, -2),
    "phrygian": (0, -5, -3, -1, 1, -4, -2),
    "locrian": (0, -5, -3, -1, -6, -4, -2),
    "harmonic minor": (0, 2, -3, -1, 1, -4, 5),
    "melodic minor": (0, 2, -3, -1, 1, 3, 5),
    "lydian dominant": (0, 2, 4, 6, 1, 3, -2),
    "mixolydian b13": (0, 2, 4, -1, 1, -4, -2),
    "lydian augmented": (0, 2, 4, 6, 8, 3, 5),
    "altered": (0, -5, -3, 4, -6, -4, -2),
    "whole tone": (0, 2, 4, 6, 8, -2),
    "half-whole diminished": (0, -5, -3, 4, 6, 1, 3, -2),
    "whole-half diminished": (0, 2, -3, -1, -6, -4, 3, 5),
}


@lru_cache(maxsize=1024)
def scale_notes(tonic: Note, name: str) -> tuple[Note, ...]:
    """A scale's notes. Only one with a note on each letter may have double sharps or flats."""
    notes = tuple(map(tonic.shifted, _SCALES[name]))
    if len(notes) == len({note.letter for note in notes}) == 7:
        return notes
    return tuple(it.shifted(-6 * it.sharps) if abs(it.sharps) == 2 else it for it in notes)


@lru_cache(maxsize=1024)
def scale_pitches(tonic: int, name: str) -> frozenset[int]:
    """A scale's pitch classes, on a tonic that is a pitch class."""
    return frozenset((tonic + 7 * fifths) % 12 for fifths in _SCALES[name])


def first_holding(pitches: Set[int], tonic: int, names: Iterable[str]) -> str | None:
    """The first of some scales on a tonic that has all of some pitch classes."""
    for name in names:
        if pitches <= scale_pitches(tonic, name):
            return name
    return None
