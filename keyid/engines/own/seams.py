"""Where the form of a piece invites a change of key, whatever the keys are.

A *seam* is the place between two chords. Keys tend to change where the opening comes back or a
phrase is transposed, and seldom in the middle of a repeat or where the same notes go on.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple

from keyid.engines.own.sound import Sound

# In moves: a phrase, and as much of the opening as shows that it has come back.
_PHRASE = 4
_OPENING = 3
# In chords, on each side of a seam.
_EARSHOT = 12
_MOST_NOTES = 6

# A move without its pitch: two triads, and the semitones up from one root to the other.
_Step = tuple[str, int, str]


class Seam(NamedTuple):
    """`phrase` is what starts on the next chord, and `last_phrase` what started a chord earlier.

    `notes` counts those that are heard on one side only. `quarter` is that of the piece.
    """

    last_phrase: str
    phrase: str
    opening: str | None
    notes: int
    quarter: int

    @property
    def features(self) -> list[str]:
        names = [
            f"from {self.last_phrase} to {self.phrase} phrase",
            f"where {self.notes} notes differ",
            f"in quarter {self.quarter}",
        ]
        return [*names, f"at {self.opening} opening"] if self.opening else names


def seams_of(sounds: Sequence[Sound]) -> list[Seam]:
    """One for each move of some chords without immediate repeats."""
    steps = tuple([(a.triad, (b.root - a.root) % 12, b.triad) for a, b in pairwise(sounds)])
    phrases, heard = _phrases(sounds, steps), _notes_heard(sounds)
    seams = []
    for at in range(1, len(sounds)):
        opening = None
        if steps[at : at + _OPENING] == steps[:_OPENING]:
            opening = "repeated" if sounds[at].root == sounds[0].root else "transposed"
        notes = min((heard[at] ^ heard[at + _EARSHOT]).bit_count(), _MOST_NOTES)
        seams.append(Seam(phrases[at - 1], phrases[at], opening, notes, 1 + 4 * at // len(sounds)))
    return seams


def _phrases(sounds: Sequence[Sound], steps: tuple[_Step, ...]) -> list[str]:
    """Whether the phrase that starts on each chord has been heard before."""
    roots_by_phrase: dict[tuple[_Step, ...], set[int]] = {}
    kinds = []
    for at, sound in enumerate(sounds[:-_PHRASE]):
        roots = roots_by_phrase.setdefault(steps[at : at + _PHRASE], set())
        kinds.append("repeated" if sound.root in roots else "transposed" if roots else "new")
        roots.add(sound.root)
    return kinds + ["last"] * _PHRASE


def _notes_heard(sounds: Sequence[Sound]) -> list[int]:
    """A bit for each note within earshot before each place, which may be past the end."""
    padded = [0] * _EARSHOT + [sound.notes for sound in sounds]
    return [reduce(or_, padded[at : at + _EARSHOT]) for at in range(len(padded))]
