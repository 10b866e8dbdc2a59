"""Chord symbols.

symbol := note suffix ("/" note)? | note harte-label | written-out name
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from keyid.reading.harte import parse_harte
from keyid.reading.notes import (
    B_FLAT,
    B_NATURAL,
    GERMAN_MODE_WORDS,
    NOTE_NAMES,
    Notation,
    leading_notes,
)
from keyid.reading.signs import plain_signs, unaccented
from keyid.reading.suffixes import parse_suffix
from keyid.reading.written import abbreviate
from keyid.theory import Chord, Note

LONGEST_SYMBOL = 48
# After a syllable or a small letter these make words, not chords: `Solo`, `Fama`, `go`, `ah`.
_WORD_ENDINGS = ("o", "h", "mi", "ma", "alt", "dom")
_HARTE_INVERSIONS = ("/3", "/b3", "/5", "/b7")
# `C (5th fret)`, `C(let ring)`, `C(VII)`, `C(barre)`, `C(x2)`.
_REMARK = r" +\([^()]*\)$|\((?:[^()]* [^()]*|[IVX]+|[a-z]{4,}|x\d|\dx)\)$"
# `C7(b9, #11)`, `C / E`.
_SPACE_INSIDE = r" +(?=[^()]*\))| +(?=/)|(?<=/) +"
# `F-sharp`, `Bflat`.
_SIGN_WORD = r"(?<=^[A-Ga-g])-?(?i:(sharp)|flat)"
# In `C-Major` the dash is a hyphen, and in `C-maj7` a minus.
_HYPHEN = r"-(?=(?i:major|maj$))"
_ACCENTED_SYLLABLE = r"(?i)(?<![a-z])(?:d[óò]|r[éè]|[fl][áà])"


class Symbol(NamedTuple):
    chord: Chord
    notation: Notation


def parse_symbol(symbol: str) -> Chord | None:
    """The chord that a whole symbol names, or None if it names none."""
    parsed = parse_notated(symbol)
    return parsed.chord if parsed else None


def parse_symbols(symbols: Iterable[str]) -> list[Chord]:
    """The chords of those symbols that name one."""
    return [chord for chord in map(parse_symbol, symbols) if chord]


@lru_cache(maxsize=4096)
def parse_bracketed(text: str) -> Chord | None:
    """The chord between a sheet's brackets, perhaps with a remark: `(Am)`, `C (5th fret)`, `D*`.

    In brackets `C0` is C°, and not the note C in octave 0. LaTeX's flat is `&`.
    """
    text = text[: LONGEST_SYMBOL * 2].strip(" *!?~.")
    if text[:1] + text[-1:] == "()":
        text = text[1:-1]
    text = re.sub(r"^([A-H][b#]?)0", r"\1°", re.sub(r"(?<=[A-H])&", "b", text))
    return parse_symbol(text) or parse_symbol(re.sub(_REMARK, "", text))


@lru_cache(maxsize=16384)
def parse_notated(symbol: str) -> Symbol | None:
    """A whole symbol's chord, and the notation that its root is in."""
    if len(symbol) > LONGEST_SYMBOL:
        return None
    text = plain_signs(symbol) if symbol.isascii() else _without_unicode(symbol)
    text = text.strip()
    if not text[:1].isascii():
        return None
    if len(text) > 4:
        text = re.sub(_SIGN_WORD, lambda sign: "#" if sign[1] else "b", text)
        text = re.sub(f"{_SPACE_INSIDE}|{_HYPHEN}", "", text)
    return _parse_compact(text) or _parse_compact(abbreviate(unaccented(text)) or "")


def _without_unicode(symbol: str) -> str:
    """The symbol in plain signs. `Ré` is `Re`, though `É` is no `E`, and `m♮7` is `mΔ7`."""
    text = plain_signs(re.sub(r"(?<=[mn(-])♮(?=7)", "Δ", re.sub(r" ♭(?!\d)", "♭", symbol)))
    return re.sub(_ACCENTED_SYLLABLE, lambda name: unaccented(name[0]), text)


def _parse_compact(text: str) -> Symbol | None:
    """A symbol without spaces. The longest root that leaves a suffix wins: `Fa`, but `Fadd9`."""
    for root, notation, rest in leading_notes(text):
        if rest in _WORD_ENDINGS and (notation != "letters" or text[0].islower()):
            continue
        if text[0] in "Bb" and text[1:].lower().startswith(tuple(GERMAN_MODE_WORDS)):
            root = B_FLAT
        if rest.startswith(":"):
            chord = parse_harte(root, rest)
        elif rest in _HARTE_INVERSIONS:
            chord = parse_harte(root, f":maj{rest}")
        else:
            chord = _parse_suffix_and_bass(root, notation, rest)
        if chord:
            return Symbol(chord, notation)
    return None


def _parse_suffix_and_bass(root: Note, notation: Notation, rest: str) -> Chord | None:
    # Japanese charts write `ConE` for `C/E`.
    suffix, slash, name = rest.rpartition("on" if "on" in rest and not rest.islower() else "/")
    bass = None
    if slash and name.lower() in NOTE_NAMES:
        bass = NOTE_NAMES[name.lower()][0]
        if notation == "german" and bass == B_NATURAL and name in "Bb":
            bass = B_FLAT
    chord = parse_suffix(suffix if bass else rest)
    return chord.on(root, bass) if chord else None
