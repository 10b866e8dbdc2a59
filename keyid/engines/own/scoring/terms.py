"""The terms of a key's score. The engine and the fit share this one definition.

A *term* is something that a listener could point at: this chord, that move, the last two chords.
Its *pattern* says nothing of pitch, and breaks into *features*, from the general (`move +5`) to the
particular (`move as dom/4 +5 min`). The model weighs a feature by the degree on which it falls.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import isqrt
from typing import Any, NamedTuple, TypeVar

from keyid.engines.own.scoring.sound import Sound

# Strengths are whole numbers, so that sums are exact and ties survive transposition.
FULL = 100
_AT_AN_EDGE = 60
_THROUGHOUT = 150

# ("chord", shape), or ("move", family, semitones up, family), or the name of one feature.
Pattern = tuple[Any, ...]
# The kind of piece in which a pattern is weighed, such as ("short", "triads"); or () for any.
Setting = tuple[str, ...]
# A pattern, the pitch class on which it starts, and its setting.
Term = tuple[Pattern, int, Setting]
# Terms, each with its strength.
Terms = list[tuple[Term, int]]
# A name, and the semitones from the start of the pattern to the note that it is about.
Feature = tuple[str, int]
_Item = TypeVar("_Item")


class KeyTerms(NamedTuple):
    """All the terms of a progression, by the topics on which a reason can be given."""

    chords: Terms
    moves: Terms
    opening: Terms
    ending: Terms


def key_terms(sounds: Sequence[Sound]) -> KeyTerms:
    """The terms in one or more chords."""
    changes = [sound for sound, _ in groupby(sounds)]
    setting = setting_of(changes)
    chords: Terms = []
    pitches: set[int] = set()
    for sound, strength in _strengths(sounds, len(sounds)):
        chords.append((chord_term("chord", sound, setting), strength))
        pitches |= sound.pitches
    chords += [((("has note",), pitch, setting), FULL) for pitch in sorted(pitches)]
    moves = [(move_term("move", *move), strength) for move, strength in move_strengths(changes)]
    opening = [(chord_term("first", changes[0], setting), _AT_AN_EDGE)]
    ending = [(chord_term("last", changes[-1], setting), _AT_AN_EDGE)]
    if moves:
        opening.append((_edge_term("opening", changes[0], changes[1], setting), _AT_AN_EDGE))
        ending.append((_edge_term("ending", changes[-2], changes[-1], setting), _AT_AN_EDGE))
    return KeyTerms(chords, moves, opening, ending)


def loop_terms(sounds: Sequence[Sound]) -> KeyTerms:
    """The terms in chords that go round: they are heard twice, and have no ending."""
    return key_terms([*sounds, *sounds])._replace(ending=[])


def move_strengths(changes: Sequence[Sound]) -> list[tuple[tuple[Sound, Sound], int]]:
    """Each distinct move with its strength, among chords without immediate repeats."""
    return _strengths(list(pairwise(changes)), len(changes))


def _strengths(items: Sequence[_Item], total: int) -> list[tuple[_Item, int]]:
    """Each distinct item, with a strength that grows as the square root of its share."""
    counts: dict[_Item, int] = {}
    for item in items:
        counts[item] = counts.get(item, 0) + 1
    return [(item, isqrt(count * _THROUGHOUT**2 // total)) for item, count in counts.items()]


def chord_term(kind: str, sound: Sound, setting: Setting = ()) -> Term:
    return (kind, sound.shape), sound.root, setting


def move_term(kind: str, start: Sound, end: Sound) -> Term:
    """A move's term, which means the same in any setting."""
    return (kind, start.family, (end.root - start.root) % 12, end.family), start.root, ()


def _edge_term(kind: str, start: Sound, end: Sound, setting: Setting) -> Term:
    return (kind, start.triad, (end.root - start.root) % 12, end.triad), start.root, setting


def setting_of(changes: Sequence[Sound]) -> Setting:
    """How long a progression is and how it is written, which change what some terms mean."""
    count = len(changes)
    if count <= 5:
        length = "pair" if count <= 2 else "short"
    else:
        length = "section" if count <= 16 else "song"
    if sum([sound.has_seventh for sound in changes]) > 0.6 * count:
        return length, "sevenths"
    if sum([sound.is_inverted for sound in changes]) > 0.25 * count:
        return length, "inversions"
    return length, "triads"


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
