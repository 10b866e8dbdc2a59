"""What the reader finds in a text. Spans count code points of the text as it was typed."""

from typing import NamedTuple

from msgspec import Struct

from keyid.theory import Chord

Span = tuple[int, int]


class Found(NamedTuple):
    span: Span
    chord: Chord


class Ignored(Struct, frozen=True, gc=False):
    """Something that looked like a chord and was left out."""

    span: Span
    text: str
    why: str


class Chart(Struct, frozen=True):
    """The chords of a text in order, repeats kept, and the capo's fret if it gives one."""

    chords: tuple[Chord, ...]
    spans: tuple[Span, ...]
    ignored: tuple[Ignored, ...] = ()
    capo: int | None = None

    @property
    def found(self) -> tuple[Found, ...]:
        return tuple(map(Found, self.spans, self.chords))
