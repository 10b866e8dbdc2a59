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
# A tone's number in the chord and its fifths from the root, by its semitones.
_SPELLINGS = (
    (1, 0), (9, -5), (9, 2), (3, -3), (3, 4), (4, -1),
    (5, -6), (5, 1), (5, 8), (6, 3), (7, -2), (7, 5),
)  # fmt: skip
# Beside the natural third or fifth, an altered one is an extension: the D# of C7#9 is no Eb.
_BESIDE_A_NATURAL = {3: (4, (9, 9)), 6: (7, (11, 6)), 8: (7, (13, -4))}
_DIMINISHED_SEVENTH = (7, -9)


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

    @property
    def pitches(self) -> set[int]:
        """The pitch classes of its notes. A foreign bass is not among them."""
        return {(self.root.pitch + tone) % 12 for tone in self.tones}

    @property
    def notes(self) -> tuple[Note, ...]:
        """Its spelled notes, from the root to the thirteenth. A foreign bass is not among them."""
        spellings = sorted(map(self._spelling, self.tones))
        return tuple(self.root.shifted(fifths) for _, fifths in spellings)

    def _spelling(self, tone: int) -> tuple[int, int]:
        if tone == SEVENTHS["diminished"] and self.seventh == "diminished":
            return _DIMINISHED_SEVENTH
        natural, spelling = _BESIDE_A_NATURAL.get(tone, (None, _SPELLINGS[tone]))
        return spelling if natural in self.tones else _SPELLINGS[tone]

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
