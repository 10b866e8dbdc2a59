"""What the reader finds in a text. Spans count code points of the text as it was typed."""

from typing import NamedTuple

from msgspec import Struct

from keyid.reading.keys import KeyName
from keyid.theory import Chord, Key

Span = tuple[int, int]

# A reading that is less likely than this is doubted.
DOUBTED_BELOW = 0.7


class Found(NamedTuple):
    span: Span
    chord: Chord


class Ignored(Struct, frozen=True, gc=False):
    """Something that looked like a chord and was left out."""

    span: Span
    text: str
    why: str


class Chart(Struct, frozen=True):
    """The chords of a text in order, repeats kept, and what else it says of the song.

    `key` is a key that it states, which is never evidence. `shift` is in semitones, for a
    transposition or a down-tuning: like the `capo`'s fret, it moves the sounding key only.
    `is_gathered` means that there was no list, so the chords were gathered from prose.
    `is_signature` means that `key` is only the major key of a signature, with no mode stated.
    `stated_mode` is a mode such as `dorian`, where `key` was stated as one.
    `probability` is the chance that the chords are exactly what the writer played, and `doubt` is
    the stretch of text that is least sure.
    """

    chords: tuple[Chord, ...]
    spans: tuple[Span, ...]
    ignored: tuple[Ignored, ...] = ()
    capo: int | None = None
    shift: int = 0
    title: str | None = None
    key: KeyName | None = None
    is_gathered: bool = False
    is_signature: bool = False
    stated_mode: str | None = None
    probability: float = 1.0
    doubt: Span | None = None

    @property
    def is_doubted(self) -> bool:
        return self.probability < DOUBTED_BELOW

    @property
    def keys(self) -> tuple[KeyName, ...]:
        """The keys that the text may mean."""
        if self.key and self.is_signature:
            return self.key, KeyName.of(Key(self.key.tonic, "major").relative)
        return (self.key,) if self.key else ()

    @property
    def found(self) -> tuple[Found, ...]:
        return tuple(map(Found, self.spans, self.chords))
