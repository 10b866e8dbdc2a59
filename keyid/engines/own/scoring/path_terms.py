"""The terms of a path's score. The engine and the fit share this one definition.

A *path* gives each chord a key. It scores each chord, with the move to it, in that chord's key.
Where it changes key it also scores the two keys' relation, the seam, and three moves: the last in
the old key, and the one across the boundary and the one after it in the new key.

A *seam* is the place between two chords. Keys tend to change where the opening comes back or a
phrase is transposed, and seldom in the middle of a repeat or where the same notes go on.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple

from keyid.engines.own.scoring import lanes
from keyid.engines.own.scoring.sound import Sound
from keyid.engines.own.scoring.terms import Setting, Term, chord_term, move_term, setting_of

SHORTEST_STRETCH = 4
# A piece's distinct moves, as a share of its length.
_LOOPING, _VARIED = 0.25, 0.5
# In moves: a phrase, and as much of the opening as shows that it has come back.
_PHRASE = 4
_OPENING = 3
# In chords, on each side of a seam.
_EARSHOT = 12
_MOST_NOTES = 6

# A move without its pitch: two triads, and the semitones up from one root to the other.
_Step = tuple[str, int, str]


class MoveTerms(NamedTuple):
    """What a move says of its key, and what it says `before`, `across` or `after` a boundary."""

    within: list[Term]
    before: list[Term]
    across: list[Term]
    after: list[Term]


def path_setting(sounds: Sequence[Sound]) -> Setting:
    """A piece's style and variety. A chorale changes key far more readily than a looping song."""
    _, style = setting_of(sounds)
    share = len(set(pairwise(sounds))) / len(sounds)
    if share < _LOOPING:
        return style, "looping"
    return style, "varied" if share > _VARIED else "repeating"


def move_terms(start: Sound, end: Sound, setting: Setting) -> MoveTerms:
    style, _ = setting
    return MoveTerms(
        within=[move_term("move", start, end), chord_term("chord", end, (style,))],
        before=[move_term("before", start, end), chord_term("leaves from", end)],
        across=[move_term("across", start, end), chord_term("enters on", end)],
        after=[move_term("after", start, end)],
    )


def opening_terms(first: Sound, setting: Setting) -> list[Term]:
    style, _ = setting
    return [chord_term("chord", first, (style,)), chord_term("first", first)]


def ending_terms(last: Sound) -> list[Term]:
    return [chord_term("last", last)]


def seam_terms(seam: "Seam", setting: Setting) -> list[Term]:
    _, variety = setting
    return [(("seam", name), 0, (variety,)) for name in seam.features]


def change_term(old: int, setting: Setting) -> Term:
    """The term for leaving a lane, whose weights go by the old tonic's degree in the new key."""
    tonic, mode = lanes.key_in(old)
    return (f"change from {mode}",), tonic, setting


class Seam(NamedTuple):
    """The place between two chords, in the form of the piece.

    `phrase` is what starts on the next chord, and `last_phrase` what started a chord earlier.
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
    """A seam for each move of some chords without immediate repeats."""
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
        if sound.root in roots:
            kinds.append("repeated")
        else:
            kinds.append("transposed" if roots else "new")
        roots.add(sound.root)
    return kinds + ["last"] * _PHRASE


def _notes_heard(sounds: Sequence[Sound]) -> list[int]:
    """A bit for each note within earshot before each place, which may be past the end."""
    padded = [0] * _EARSHOT + [sound.notes for sound in sounds]
    return [reduce(or_, padded[at : at + _EARSHOT]) for at in range(len(padded))]
