"""Question templates: `What key is {I IV V I} in?`, spelled in one key."""

import re
from collections.abc import Callable

from keyid.errors import KeyidError
from keyid.reading.notes import SOLFEGE
from keyid.reading.numerals import parse_numeral
from keyid.theory import Chord, Key, Note

_BRACES = re.compile(r"\{([^{}]*)\}")
# A dash belongs to a numeral only before a digit, and a comma only in parentheses.
_WORD = re.compile(r"[\w#♭♯](?:[\w#♭♯°+^∆△]|\([^()\s]{1,20}\)|-(?=\d)|/(?=[\w#♭♯]))*")


def _unicode(chord: Chord) -> str:
    symbol = str(chord).replace("bb", "𝄫").replace("##", "𝄪")
    return symbol.replace("b", "♭").replace("#", "♯")


def _solfege(chord: Chord) -> str:
    def sung(note: Note) -> str:
        return SOLFEGE[note.letter] + str(note)[1:]

    return sung(chord.root) + chord.suffix + (f"/{sung(chord.bass)}" if chord.bass else "")


_NOTATIONS: dict[str, Callable[[Chord], str]] = {"unicode": _unicode, "solfege": _solfege}


def _notation(braced: str) -> tuple[str, Callable[[Chord], str]]:
    numerals, colon, name = braced.rpartition(":")
    name = name.strip()
    if name in _NOTATIONS:
        return numerals, _NOTATIONS[name]
    if colon and name.isalpha() and name.strip("IViv"):
        raise KeyidError(f"unknown notation {name!r}; use {' or '.join(_NOTATIONS)}")
    return braced, str


def fill(template: str, key: Key) -> tuple[str, list[Chord]]:
    """The question, and the chords that it now holds."""
    chords: list[Chord] = []

    def spell(numeral: str, write: Callable[[Chord], str]) -> str:
        if not (chord := parse_numeral(numeral, key)):
            raise KeyidError(f"{numeral[:40]!r} is not a Roman numeral, such as V7, bVII or I/3")
        chords.append(chord)
        return write(chord)

    def spell_all(braces: re.Match[str]) -> str:
        numerals, write = _notation(braces[1])
        return _WORD.sub(lambda word: spell(word[0], write), numerals)

    question = _BRACES.sub(spell_all, template)
    if "{" in question or "}" in question:
        raise KeyidError("a brace has no partner")
    if not chords:
        raise KeyidError("a template needs numerals in braces, such as {I IV V I}")
    return question, chords
