"""What the reader finds in a text. Spans count code points of the text as it was typed."""

from typing import NamedTuple

from keyid.theory import Chord

Span = tuple[int, int]


class Found(NamedTuple):
    span: Span
    chord: Chord


class Ignored(NamedTuple):
    """Something that looked like a chord and was left out."""

    span: Span
    text: str
    why: str


class Chart(NamedTuple):
    """The chords of a text in order, repeats kept, and the capo's fret if it gives one."""

    found: tuple[Found, ...]
    ignored: tuple[Ignored, ...] = ()
    capo: int | None = None
