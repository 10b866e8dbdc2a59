"""What the model notices in a progression. The engine and the fit share this one definition.

A *clue* is something a listener could point at: this chord, that move, the opening. It breaks into
*features*, from the general (`move +5`) to the particular (`move dom/3 +5 min`). A feature says
nothing of pitch, but is anchored at one; the model weighs it by the degree of its anchor in a key.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, repeat
from math import isqrt
from typing import Any, Literal, NamedTuple

from keyid.theory import Chord

# Strengths are whole numbers, so that sums are exact and ties survive transposition.
FULL = 100
_RECURRING = 150
_EDGE = 60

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


Topic = Literal["chords", "moves", "opening", "ending"]
# A kind, what it is about, and its strength: ("move", (G7, C), 75).
Clue = tuple[str, Any, int]
Feature = tuple[str, int]


class Evidence(NamedTuple):
    setting: Setting
    clues: dict[Topic, list[Clue]]


def gather(sounds: Sequence[Sound]) -> Evidence:
    """The clues in one or more chords. What recurs counts for the square root of its share."""
    changes = [sound for sound, _ in groupby(sounds)]
    chords, moves = Counter(sounds), Counter(pairwise(changes))
    notes = frozenset().union(*[sound.notes for sound in chords])
    clues: dict[Topic, list[Clue]] = {
        "chords": [*_shares("chord", chords, len(sounds)), ("notes", notes, FULL)],
        "opening": [("first", changes[0], _EDGE)],
        "ending": [("last", changes[-1], _EDGE)],
    }
    if moves:
        clues["moves"] = _shares("move", moves, len(changes))
        clues["opening"].append(("opening", (changes[0], changes[1]), _EDGE))
        clues["ending"].append(("ending", (changes[-2], changes[-1]), _EDGE))
    return Evidence(_setting(changes), clues)


def _shares(kind: str, counts: Counter[Any], total: int) -> list[Clue]:
    return [(kind, item, isqrt(_RECURRING**2 * count // total)) for item, count in counts.items()]


def _setting(changes: Sequence[Sound]) -> Setting:
    count = len(changes)
    length = "short" if count <= 5 else "section" if count <= 16 else "song"
    if sum([sound.has_seventh for sound in changes]) > 0.6 * count:
        return Setting(length, "sevenths")
    if sum([sound.bass != sound.root for sound in changes]) > 0.25 * count:
        return Setting(length, "inversions")
    return Setting(length, "triads")


def features(kind: str, about: Any) -> Iterator[Feature]:
    """A clue's features, each with the pitch class at which it is anchored."""
    match kind, about:
        case "notes", notes:
            yield from zip(repeat("has note"), notes)
        case _, Sound() as sound:
            yield f"{kind} root", sound.root
            yield f"{kind} bass", sound.bass
            yield f"{kind} {sound.triad}", sound.root
            yield f"{kind} as {sound.kind}", sound.root
            if kind == "chord":
                yield from zip(repeat("chord note"), sound.notes)
                if sound.bass != sound.root:
                    yield f"chord {sound.family}", sound.root
        case _, (start, end):
            rise = (end.root - start.root) % 12
            yield f"{kind} +{rise}", start.root
            yield f"{kind} {start.triad} +{rise} {end.triad}", start.root
            if kind == "move" and (start.family, end.family) != (start.triad, end.triad):
                yield f"{kind} as {start.family} +{rise} {end.family}", start.root
