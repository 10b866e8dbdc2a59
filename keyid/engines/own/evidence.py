"""What the model notices in a progression. The engine and the fit share this one definition.

A *clue* is something a listener could point at: this chord, that move, the opening. It breaks into
*features*, from the general (`move +5`) to the particular (`move dom/3 +5 min`). A feature says
nothing of pitch, but is anchored at one; the model weighs it by the degree of its anchor in a key.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, repeat
from math import sqrt
from typing import Any, NamedTuple

from keyid.theory import Chord

# Strengths are whole numbers, so that sums are exact and ties survive transposition.
FULL = 100

_TRIADS = {
    "major": "maj",
    "minor": "min",
    "diminished": "dim",
    "augmented": "maj",
    "suspended": "sus",
    "power": "power",
}


class Sound(NamedTuple):
    """A chord without its spelling. `triad`, `family` and `kind` name it ever more closely."""

    root: int
    bass: int
    triad: str
    family: str
    kind: str
    notes: frozenset[int]
    has_seventh: bool

    @classmethod
    def of(cls, chord: Chord) -> "Sound":
        root, bass = chord.root.pitch, (chord.bass or chord.root).pitch
        triad = _TRIADS[chord.quality]
        family = "dom" if triad == "maj" and chord.seventh == "minor" else triad
        if bass != root:
            family += f"/{(bass - root) % 12}"
        notes = frozenset((root + tone) % 12 for tone in chord.tones)
        return cls(root, bass, triad, family, _kind(chord), notes, chord.seventh is not None)


def _kind(chord: Chord) -> str:
    sixth = 9 in chord.tones
    match chord.quality, chord.seventh:
        case (("major" | "augmented"), "minor"):
            return "7alt" if chord.tones & {1, 3, 8} else "7b5" if 6 in chord.tones else "7"
        case (("major" | "augmented"), "major"):
            return "maj7#11" if 6 in chord.tones else "maj7"
        case "major", _:
            return "6" if sixth else "add9" if 2 in chord.tones else "M"
        case "minor", None:
            return "m6" if sixth else "m"
        case "minor", seventh:
            return "m(maj7)" if seventh == "major" else "m7"
        case "diminished", seventh:
            return "m7b5" if seventh == "minor" else "dim7" if seventh else "mb5"
        case "suspended", seventh:
            return "7sus" if seventh else "sus4" if 5 in chord.tones else "sus2"
    return "aug" if chord.quality == "augmented" else "5"


class Setting(NamedTuple):
    """How long a progression is and how it is written, which change what some clues mean."""

    length: str
    style: str


# A kind and what it is about: ("move", (G7, C)).
Clue = tuple[str, Any]
Feature = tuple[str, int]


class Evidence(NamedTuple):
    setting: Setting
    clues: list[Clue]
    strengths: list[int]


def gather(sounds: Sequence[Sound]) -> Evidence:
    """The clues in one or more chords. What recurs counts for the square root of its share."""
    changes = [sound for sound, _ in groupby(sounds)]
    chords, moves = Counter(sounds), Counter(pairwise(changes))
    roots, _, triads, _, _, notes, _ = zip(*chords, strict=True)
    clues: list[Clue] = [
        *zip(repeat("chord"), chords),
        *zip(repeat("move"), moves),
        *zip(repeat("has"), dict.fromkeys(zip(roots, triads, strict=True))),
        ("notes", frozenset().union(*notes)),
        ("first", changes[0]),
        ("last", changes[-1]),
    ]
    if moves:
        clues += [
            ("opening", (changes[0], changes[1])),
            ("ending", (changes[-2], changes[-1])),
            ("loop", (changes[-1], changes[0])),
        ]
    strengths = [round(FULL * sqrt(count / len(sounds))) for count in chords.values()]
    strengths += [round(FULL * sqrt(count / len(changes))) for count in moves.values()]
    strengths += [FULL] * (len(clues) - len(strengths))
    return Evidence(_setting(changes), clues, strengths)


def _setting(changes: Sequence[Sound]) -> Setting:
    count = len(changes)
    length = "short" if count <= 5 else "section" if count <= 16 else "song"
    if sum([sound.has_seventh for sound in changes]) > 0.6 * count:
        return Setting(length, "sevenths")
    if sum([sound.bass != sound.root for sound in changes]) > 0.25 * count:
        return Setting(length, "inversions")
    return Setting(length, "triads")


def features(clue: Clue) -> Iterator[Feature]:
    """A clue's features, each with the pitch class at which it is anchored."""
    match clue:
        case "notes", notes:
            yield from zip(repeat("has note"), notes)
        case "has", (root, triad):
            yield "has root", root
            yield f"has {triad}", root
        case kind, Sound() as sound:
            yield f"{kind} root", sound.root
            yield f"{kind} bass", sound.bass
            yield f"{kind} {sound.triad}", sound.root
            yield f"{kind} as {sound.kind}", sound.root
            if kind == "chord":
                yield from zip(repeat("chord note"), sound.notes)
                if sound.bass != sound.root:
                    yield f"chord {sound.family}", sound.root
        case kind, (start, end):
            rise = (end.root - start.root) % 12
            yield f"{kind} +{rise}", start.root
            yield f"{kind} {start.triad} +{rise} {end.triad}", start.root
            if kind == "move" and (start.family, end.family) != (start.triad, end.triad):
                yield f"{kind} as {start.family} +{rise} {end.family}", start.root
