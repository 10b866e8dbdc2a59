"""Major and minor keys."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from keyid.theory.chord import Chord, Quality
from keyid.theory.note import Note

Mode = Literal["major", "minor"]
MODES: tuple[Mode, ...] = ("major", "minor")
PARALLEL: dict[Mode, Mode] = {"major": "minor", "minor": "major"}

_SCALES = {"major": (0, 2, 4, -1, 1, 3, 5), "minor": (0, 2, -3, -1, 1, -4, -2)}
_QUALITIES: dict[Mode, tuple[Quality, ...]] = {
    "major": ("major", "minor", "minor", "major", "major", "minor", "diminished"),
    "minor": ("minor", "diminished", "major", "minor", "minor", "major", "major"),
}


class Key(Struct, frozen=True, cache_hash=True, gc=False):
    """A key on any tonic. A minor key's scale is the natural minor."""

    tonic: Note
    mode: Mode

    @property
    def scale(self) -> tuple[Note, ...]:
        return tuple(self.tonic.shifted(interval) for interval in _SCALES[self.mode])

    @property
    def triads(self) -> tuple[Chord, ...]:
        return tuple(map(Chord.triad, self.scale, _QUALITIES[self.mode]))

    @property
    def tonic_triad(self) -> Chord:
        return Chord.triad(self.tonic, self.mode)

    @property
    def relative(self) -> "Key":
        if self.mode == "major":
            return Key(self.scale[5], "minor")
        return Key(self.scale[2], "major")

    @property
    def parallel(self) -> "Key":
        return Key(self.tonic, PARALLEL[self.mode])

    @property
    def signature(self) -> int:
        """The number of sharps; negative for flats."""
        return self.tonic.fifths - (3 if self.mode == "minor" else 0)

    @property
    def sound(self) -> tuple[int, Mode]:
        """What enharmonic twins, such as F# major and Gb major, share."""
        return self.tonic.pitch, self.mode

    def __str__(self) -> str:
        return f"{self.tonic} {self.mode}"


def keys_of(mode: Mode) -> tuple[Key, ...]:
    """The 15 keys of a mode, from seven flats to seven sharps."""
    centre = 3 if mode == "minor" else 0
    return tuple(Key(Note(centre + signature), mode) for signature in range(-7, 8))


def plainest(pitch: int, mode: Mode) -> Key:
    """The twin with the fewest accidentals: Db major, not C# major."""
    return nearest(pitch, mode, 0)


@lru_cache(maxsize=256)
def usual(key: Key) -> Key:
    """The key itself, or its twin if it has no key signature: Bb major for A# major."""
    return key if abs(key.signature) <= 7 else plainest(*key.sound)


def sounding(shapes: Key, semitones: int) -> Key:
    """The key that is heard when a capo or a tuning moves every chord."""
    return plainest((shapes.tonic.pitch + semitones) % 12, shapes.mode)


def nearest(pitch: int, mode: Mode, signature: int) -> Key:
    """The twin whose signature is nearest to another."""
    key = Key(Note(pitch * 7 % 12), mode)
    return Key(key.tonic.shifted(-12 * ((key.signature - signature + 5) // 12)), mode)


KEYS = keys_of("major") + keys_of("minor")
