"""The names of notes, signs and modes, shared by symbols, written-out chords and keys."""

from collections.abc import Iterator
from typing import Literal

from keyid.theory import Mode, Note
from keyid.theory.note import SHARP

Notation = Literal["letters", "solfege", "german"]

B_NATURAL, B_FLAT = Note.named("B"), Note.named("Bb")


def table(**meanings: str) -> dict[str, str]:
    """`table(major="dur mayor")` maps `dur` and `mayor` to `major`."""
    return {word: meaning for meaning, words in meanings.items() for word in words.split()}


# Every word in this package's tables is lower case and has no accents.
SIGN_WORDS = {
    **dict.fromkeys(["flat", "bemol", "bemolle"], "b"),
    **dict.fromkeys(["sharp", "sostenido", "sustenido", "diese", "diesis"], "#"),
    **dict.fromkeys(["natural", "naturel", "naturale", "becuadro", "becarre"], ""),
}
DOUBLE_WORDS = frozenset({"double", "doble", "doppio", "dobrado"})
MODE_WORDS: dict[str, Mode] = {
    **dict.fromkeys(["major", "maj", "mayor", "majeur", "maior", "maggiore", "magg"], "major"),
    **dict.fromkeys(["minor", "min", "menor", "mineur", "minore"], "minor"),
    "dur": "major",
    "moll": "minor",
}
# Beside these, B is the German name of B flat.
GERMAN_MODE_WORDS = ("dur", "moll")

_SIGNS = {"": 0, "b": -1, "bb": -2, "#": 1, "##": 2, "x": 2}
_SYLLABLES = table(C="do ut", D="re", E="mi", F="fa", G="sol", A="la", B="si")
_GERMAN = {
    "h": "B",
    **{f"{letter}is": f"{letter.upper()}#" for letter in "cdefga"},
    **{f"{letter}es": f"{letter.upper()}b" for letter in "cdfg"},
    "his": "B#",
    "es": "Eb",
    "as": "Ab",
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


def leading_notes(text: str) -> Iterator[tuple[Note, Notation, str]]:
    """Each way to read a note at the start of a text, longest first, with what is left over."""
    for length in range(min(len(text), _LONGEST_NAME), 0, -1):
        name = text[:length]
        if named := NOTE_NAMES.get(name.lower()):
            # `SOL` is a note, but `AB` is two letters and `eS` is nothing.
            plain = name[1:] == name[1:].lower()
            if plain or (named[1] == "solfege" and name.rstrip("b").isupper()):
                yield *named, text[length:]
