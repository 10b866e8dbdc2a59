"""Chords as the model hears them: without their spelling, and sorted into types."""

from functools import lru_cache
from sys import intern
from weakref import WeakValueDictionary

from keyid.theory import Chord

_TRIADS = {
    "major": "maj",
    "minor": "min",
    "diminished": "dim",
    "augmented": "maj",
    "suspended": "sus",
    "power": "power",
}


class Sound:
    """A chord without its spelling.

    `root` and `pitches` are pitch classes, and `notes` has a bit for each of those. The rest is
    alike on every root. `family` is coarse, for moves: a triad, or `dom` for a dominant seventh,
    then any bass as in `maj/4`. `shape` says all: the triad, the kind, the bass and the tones.
    """

    def __init__(self, chord: Chord) -> None:
        self.root = chord.root.pitch
        self.pitches = frozenset((self.root + tone) % 12 for tone in chord.tones)
        self.notes = sum(1 << pitch for pitch in self.pitches)
        self.has_seventh = chord.seventh is not None
        bass = (chord.bass.pitch - self.root) % 12 if chord.bass else 0
        self.is_inverted = bass != 0
        self.triad = _TRIADS[chord.quality]
        family = "dom" if self.triad == "maj" and chord.seventh == "minor" else self.triad
        # Interned, since they are compared in every look-up of a weight.
        self.family = intern(f"{family}/{bass}" if bass else family)
        parts = self.triad, _kind(chord), bass, *sorted(chord.tones)
        self.shape = intern(" ".join(map(str, parts)))


_ALIVE: WeakValueDictionary[tuple[int, str], Sound] = WeakValueDictionary()


@lru_cache(maxsize=4096)
def sound_of(chord: Chord) -> Sound:
    """The one object for all chords that sound alike, which is quick to hash and to compare."""
    sound = Sound(chord)
    return _ALIVE.setdefault((sound.root, sound.shape), sound)


def _kind(chord: Chord) -> str:
    sixth = 9 in chord.tones
    match chord.quality, chord.seventh:
        case (("major" | "augmented"), "minor"):
            if chord.tones & {1, 3, 8}:
                return "7alt"
            return "7b5" if 6 in chord.tones else "7"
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
