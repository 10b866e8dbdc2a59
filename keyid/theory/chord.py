"""Chords, as a lead sheet names them."""

from typing import Literal

from msgspec import Struct

from keyid.memo import Memo
from keyid.theory.note import Note

Quality = Literal["major", "minor", "diminished", "augmented", "suspended", "power"]
Seventh = Literal["minor", "major", "diminished"]

# In semitones above the root.
SEVENTHS: dict[Seventh, int] = {"diminished": 9, "minor": 10, "major": 11}
_TRIADS: dict[Quality, tuple[str, frozenset[int]]] = {
    "major": ("", frozenset({0, 4, 7})),
    "minor": ("m", frozenset({0, 3, 7})),
    "diminished": ("dim", frozenset({0, 3, 6})),
}


class Chord(Struct, frozen=True, cache_hash=True, gc=False):
    """`suffix` is the plain ASCII spelling, and `tones` are semitones above the root."""

    root: Note
    suffix: str
    quality: Quality
    seventh: Seventh | None
    tones: frozenset[int]
    bass: Note | None = None

    @classmethod
    def triad(cls, root: Note, quality: Quality) -> "Chord":
        """A major, minor or diminished triad."""
        suffix, tones = _TRIADS[quality]
        return cls(root, suffix, quality, None, tones)

    @property
    def identity(self) -> tuple[Note, frozenset[int], Note]:
        """What two spellings of one chord share: the spelled root, the notes and the bass."""
        return self.root, self.tones, self.bass or self.root

    @property
    def has_minor_third(self) -> bool:
        return self.quality in ("minor", "diminished")

    def shifted(self, fifths: int) -> "Chord":
        """The chord transposed along the line of fifths."""
        root, bass = Note(self.root.fifths + fifths), self.bass and self.bass.shifted(fifths)
        return Chord(root, self.suffix, self.quality, self.seventh, self.tones, bass)

    def on(self, root: Note, bass: Note | None = None) -> "Chord":
        """The same kind of chord on another root."""
        return Chord(root, self.suffix, self.quality, self.seventh, self.tones, bass)

    def __str__(self) -> str:
        return symbol_of[self]


@Memo
def symbol_of(chord: Chord) -> str:
    return f"{chord.root}{chord.suffix}" + (f"/{chord.bass}" if chord.bass else "")
