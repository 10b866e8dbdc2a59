"""The names of notes, intervals, signs and modes, shared by symbols, numerals and keys."""

from collections.abc import Iterator
from typing import Literal, TypeVar

from keyid.theory import Key, Mode, Note
from keyid.theory.note import SHARP, count_sharps

Notation = Literal["letters", "solfege", "german"]
_T = TypeVar("_T")

B_NATURAL, B_FLAT = Note.named("B"), Note.named("Bb")


def words(text: str) -> frozenset[str]:
    """A table of words. All of this package's are in lower case and have no accents."""
    return frozenset(text.split())


def meanings(tables: dict[_T, str]) -> dict[str, _T]:
    """`{"major": "dur mayor"}` maps `dur` and `mayor` to `major`."""
    return {word: meaning for meaning, text in tables.items() for word in text.split()}


SIGN_WORDS = meanings(
    {
        "b": "flat bemol bemolle",
        "#": "sharp sostenido sustenido diese diesis",
        "": "natural naturel naturale becuadro becarre",
    }
)
DOUBLE_WORDS = words("double doble doppio dobrado")
MODE_WORDS: dict[str, Mode] = meanings(
    {
        "major": "major maj mayor majeur maior maggiore magg dur",
        "minor": "minor min menor mineur minore moll",
    }
)
# Before these, B is the German name of B flat.
GERMAN_MODE_WORDS = words("dur moll")

_SIGNS = {"": 0, "b": -1, "bb": -2, "#": 1, "##": 2, "x": 2}
SOLFEGE = {"C": "Do", "D": "Re", "E": "Mi", "F": "Fa", "G": "Sol", "A": "La", "B": "Si"}
_SYLLABLES = {syllable.lower(): letter for letter, syllable in SOLFEGE.items()} | {"ut": "C"}
_GERMAN = {
    "h": "B",
    **{f"{letter}is": f"{letter.upper()}#" for letter in "cdefga"},
    **{f"{letter}es": f"{letter.upper()}b" for letter in "cdfg"},
    "his": "B#",
    "es": "Eb",
    "as": "Ab",
    "aes": "Ab",
    "ees": "Eb",
    "bes": "Bb",
}


def _signed(naturals: dict[str, str], notation: Notation) -> dict[str, tuple[Note, Notation]]:
    return {
        name + sign: (Note.named(letter).shifted(SHARP * sharps), notation)
        for name, letter in naturals.items()
        for sign, sharps in _SIGNS.items()
        if sign != "x" or notation == "letters"
    }


NOTE_NAMES: dict[str, tuple[Note, Notation]] = {
    **_signed({letter: letter.upper() for letter in "abcdefg"}, "letters"),
    **_signed(_SYLLABLES, "solfege"),
    **{name: (Note.named(note), "german") for name, note in _GERMAN.items()},
}
_LONGEST_NAME = max(map(len, NOTE_NAMES))


def note_above(root: Note, degree: str) -> Note:
    """The note at a degree such as `3`, `b7` or `#11`, counted along the root's major scale."""
    step = Key(root, "major").scale[(int(degree.lstrip("b#")) - 1) % 7]
    return step.shifted(SHARP * count_sharps(degree))


def leading_notes(text: str) -> Iterator[tuple[Note, Notation, str]]:
    """Each way to read a note at the start of a text, longest first, with what is left over."""
    for length in range(min(len(text), _LONGEST_NAME), 0, -1):
        name = text[:length]
        if named := NOTE_NAMES.get(name.lower()):
            # `SOL` is a note, but `AB` is two letters and `eS` is nothing.
            plain = name[1:] == name[1:].lower()
            if plain or (named[1] == "solfege" and name.rstrip("b").isupper()):
                yield *named, text[length:]
