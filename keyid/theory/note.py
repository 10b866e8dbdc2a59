"""Notes that keep their spelling."""

from functools import lru_cache

from msgspec import Struct

_LETTERS = "FCGDAEB"

# One sharp is seven steps along the line of fifths.
SHARP = 7


def accidentals(sharps: int) -> str:
    """`2` is `##`, and `-1` is `b`."""
    return "#" * sharps + "b" * -sharps


def count_sharps(signs: str) -> int:
    """`##` is 2, and `b` is -1."""
    return signs.count("#") - signs.count("b")


class Note(Struct, frozen=True, cache_hash=True, gc=False):
    """A place on the line of fifths: F is -1, C is 0, G is 1. Intervals use the same unit."""

    fifths: int

    @classmethod
    def named(cls, name: str) -> "Note":
        """The note with a plain ASCII name, such as `F#` or `Bbb`."""
        return cls(_LETTERS.index(name[0]) - 1 + SHARP * count_sharps(name[1:]))

    @property
    def letter(self) -> str:
        return _LETTERS[(self.fifths + 1) % SHARP]

    @property
    def sharps(self) -> int:
        """Negative for flats."""
        return (self.fifths + 1) // SHARP

    @property
    def pitch(self) -> int:
        """The pitch class: semitones above C."""
        return self.fifths * 7 % 12

    def shifted(self, fifths: int) -> "Note":
        return Note(self.fifths + fifths)

    def __str__(self) -> str:
        return _name(self)


@lru_cache(maxsize=256)
def _name(note: Note) -> str:
    return note.letter + accidentals(note.sharps)
