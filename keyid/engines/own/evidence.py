"""What the model notices in a progression. The engine and the fit share this one definition.

A *clue* is something that a listener could point at: this chord, that move, the last two chords.
Its *pattern* says nothing of pitch, and breaks into *features*, from the general (`move +5`) to the
particular (`move as dom/4 +5 min`). The model weighs a feature by the degree on which it falls.
"""

from collections.abc import Iterator, Sequence
from math import isqrt
from typing import Any

from msgspec import Struct

from keyid.engines.own.sound import Sound

# Strengths are whole numbers, so that sums are exact and ties survive transposition.
FULL = 100
EDGE = 60
_THROUGHOUT_SQUARED = 150**2

# ("chord", shape), or ("move", family, semitones up, family), or the name of one feature.
Pattern = tuple[Any, ...]
# A pattern, and the pitch class on which it starts.
Clue = tuple[Pattern, int]
# A name, and the semitones from the start of the pattern to the note that it is about.
Feature = tuple[str, int]
# A length and a style, or nothing.
Setting = tuple[str, ...]
Move = tuple[Sound, Sound]

NOTE: Pattern = ("has note",)


class Evidence(Struct, frozen=True, gc=False):
    """The distinct `chords` and `moves` with their strengths, and the clues at the two edges.

    `notes` has a bit for each pitch class that is heard. Each is a clue too, at full strength.
    """

    setting: Setting
    chords: dict[Sound, int]
    notes: int
    moves: dict[Move, int]
    opening: list[Clue]
    ending: list[Clue]

    def all_clues(self) -> Iterator[tuple[Setting, Clue, int]]:
        """Each with its strength. Moves mean the same in any setting."""
        for sound, strength in self.chords.items():
            yield self.setting, (("chord", sound.shape), sound.root), strength
        for pitch in pitches_in(self.notes):
            yield self.setting, (NOTE, pitch), FULL
        for (start, end), strength in self.moves.items():
            yield (), (move_pattern(start, end), start.root), strength
        for clue in self.opening + self.ending:
            yield self.setting, clue, EDGE


def gather(sounds: Sequence[Sound]) -> Evidence:
    """The clues in one or more chords. What recurs counts for the square root of its share."""
    before = sounds[0]
    changes = [before]
    chords: dict[Sound, int] = {}
    moves: dict[Move, int] = {}
    for sound in sounds:
        chords[sound] = chords.get(sound, 0) + 1
        if sound is not before:
            move = before, sound
            moves[move] = moves.get(move, 0) + 1
            changes.append(before := sound)
    notes = 0
    for sound, count in chords.items():
        chords[sound] = isqrt(count * _THROUGHOUT_SQUARED // len(sounds))
        notes |= sound.notes
    for move, count in moves.items():
        moves[move] = isqrt(count * _THROUGHOUT_SQUARED // len(changes))
    first, last = changes[0], changes[-1]
    opening: list[Clue] = [(("first", first.shape), first.root)]
    ending: list[Clue] = [(("last", last.shape), last.root)]
    if moves:
        opening.append(_edge("opening", first, changes[1]))
        ending.append(_edge("ending", changes[-2], last))
    return Evidence(setting_of(changes), chords, notes, moves, opening, ending)


def pitches_in(notes: int) -> list[int]:
    return [pitch for pitch in range(12) if notes >> pitch & 1]


def move_pattern(start: Sound, end: Sound, kind: str = "move") -> Pattern:
    return kind, start.family, (end.root - start.root) % 12, end.family


def _edge(kind: str, start: Sound, end: Sound) -> Clue:
    return (kind, start.triad, (end.root - start.root) % 12, end.triad), start.root


def setting_of(changes: Sequence[Sound]) -> Setting:
    """How long a progression is and how it is written, which change what some clues mean."""
    count = len(changes)
    length = (
        "pair" if count <= 2 else "short" if count <= 5 else "section" if count <= 16 else "song"
    )
    sevenths = inversions = 0
    for sound in changes:
        if sound.has_seventh:
            sevenths += 1
        if sound.is_inverted:
            inversions += 1
    if sevenths > 0.6 * count:
        return length, "sevenths"
    return length, "inversions" if inversions > 0.25 * count else "triads"


def features(pattern: Pattern) -> Iterator[Feature]:
    match pattern:
        case (name,):
            yield name, 0
        case "seam", name:
            # It is about no one note, so it counts alike on all twelve.
            yield from [(f"seam {name}", offset) for offset in range(12)]
        case kind, shape:
            triad, name, bass, *tones = shape.split()
            yield from [(f"{kind} root", 0), (f"{kind} bass", int(bass))]
            yield from [(f"{kind} {triad}", 0), (f"{kind} as {name}", 0)]
            if kind == "chord":
                yield from [("chord note", int(tone)) for tone in tones]
                if int(bass):
                    yield f"chord {triad}/{bass}", 0
        case kind, start, rise, end:
            triads = _triad_of(start), _triad_of(end)
            yield f"{kind} +{rise}", 0
            yield f"{kind} {triads[0]} +{rise} {triads[1]}", 0
            if triads != (start, end):
                yield f"{kind} as {start} +{rise} {end}", 0


def _triad_of(family: str) -> str:
    return family.partition("/")[0].replace("dom", "maj")
