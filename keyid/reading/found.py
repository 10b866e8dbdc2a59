"""What the reader finds in a text. Spans count code points of the text as it was typed."""

from typing import Literal, NamedTuple

from msgspec import Struct

from keyid.reading.keys import KeyName
from keyid.theory import Chord, Key

Span = tuple[int, int]
# `chords` is a line of chords, and `inline` a line of words with chords in brackets among them.
# An `unplayed` line shows chords that its format does not count, such as those of a comment.
LineKind = Literal["heading", "chords", "inline", "unplayed", "words"]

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


class SheetLine(NamedTuple):
    """A line of a song as a player sees it, without the format's markup.

    `symbols` are as typed, and are the chart's next chords unless the line is `unplayed`. `texts`
    stand before, between and after them.
    """

    kind: LineKind
    texts: tuple[str, ...]
    symbols: tuple[str, ...] = ()


class Chart(Struct, frozen=True):
    """The chords of a text in order, repeats kept, and what else it says of the song.

    `key` is a key that it states, which is never evidence. `shift` is in semitones, for a
    transposition or a down-tuning: like the `capo`'s fret, it moves the sounding key only.
    `is_gathered` means that there was no list, so the chords were gathered from prose.
    `is_signature` means that `key` is only the major key of a signature, with no mode stated.
    `sheet` holds every one of the chords, or is empty if the text is not laid out as a song.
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
    artist: str | None = None
    sheet: tuple[SheetLine, ...] = ()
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


class Song(NamedTuple):
    """A song from a file.

    `question` is the song's own text if an engine may be asked that, and else its chords. The
    chart's spans count in the question.
    """

    title: str
    question: str
    chart: Chart
