"""Roman numerals for the chords of a key, in the grammar that `reading.numerals` reads back."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from typing import Literal

from msgspec import Struct

from keyid.memo import Memo
from keyid.theory.chord import SEVENTHS, Chord
from keyid.theory.key import MODES, Key, Mode
from keyid.theory.note import SHARP, Note, accidentals

Role = Literal[
    "diatonic",
    "secondary dominant",
    "secondary leading tone",
    "tritone substitute",
    "neapolitan",
    "borrowed",
    "chromatic",
]

ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII")
_SIGNS = {"dim": "°", "aug": "+", "m7b5": "ø7", "m9b5": "ø9", "m11b5": "ø11"}
_FIFTHS = {"diminished": 6, "augmented": 8}
_MAJOR = frozenset({0, 2, 4, 5, 7, 9, 11})
_NATURAL_MINOR = frozenset({0, 2, 3, 5, 7, 8, 10})
_HARMONIC_MINOR = frozenset({0, 2, 3, 5, 7, 8, 11})
_C = Note(0)
_SCALES = {mode: Key(_C, mode).scale for mode in MODES}
# What a secondary chord can lead to, by semitones above the tonic.
_TARGETS = {
    "major": {0: "", 2: "/ii", 4: "/iii", 5: "/IV", 7: "/V", 9: "/vi"},
    "minor": {0: "", 2: "/ii", 3: "/III", 5: "/iv", 7: "/V", 8: "/VI", 10: "/VII"},
}


class Numeral(Struct, frozen=True, gc=False):
    text: str
    role: Role


@lru_cache(maxsize=4096)
def core_tones(chord: Chord) -> Mapping[int, int]:
    """The semitones above the root of the chord's root, third, fifth and seventh, by number."""
    third = 3 if chord.has_minor_third else 4
    fifth = _FIFTHS.get(chord.quality, 7 if 7 in chord.tones else 6)
    tones = {1: 0, 3: third, 5: fifth}
    if chord.seventh:
        tones[7] = SEVENTHS[chord.seventh]
    return {number: tone for number, tone in tones.items() if tone in chord.tones}


def is_diatonic(chord: Chord, key: Key) -> bool:
    """Whether the root, third, fifth and seventh are in the key. Minor has its leading tone too."""
    degree = _rise(key.tonic, chord.root)
    notes = {(degree + tone) % 12 for tone in core_tones(chord).values()}
    if key.mode == "major":
        return notes <= _MAJOR
    # On the sixth degree, the leading tone would only pass for a minor third.
    return notes <= _NATURAL_MINOR or (notes <= _HARMONIC_MINOR and degree != 8)


def numeral(chord: Chord, key: Key, following: Chord | None = None) -> Numeral:
    """A chord's numeral. One from outside the key is secondary if it leads to `following`."""
    plain = _PLAIN[key][chord]
    if plain.role == "diatonic" or following is None:
        return plain
    return _leading(chord, key, following) or plain


def numerals_of(chords: Sequence[Chord], key: Key) -> list[Numeral]:
    """A numeral for each chord. A repeated chord leads where the last of its repeats does."""
    numerals = list(map(_PLAIN[key].__getitem__, chords))
    following = None
    for index in reversed(range(len(chords) - 1)):
        if chords[index + 1].root.fifths != chords[index].root.fifths:
            following = chords[index + 1]
        if following and numerals[index].role != "diatonic":
            numerals[index] = _leading(chords[index], key, following) or numerals[index]
    return numerals


def _plain(key: Key, chord: Chord) -> Numeral:
    return _plain_on_c(chord.shifted(-key.tonic.fifths), key.mode)


_PLAIN = Memo[Key, Memo[Chord, Numeral]](lambda key: Memo(partial(_plain, key), 1024), 128)


@lru_cache(maxsize=4096)
def _plain_on_c(chord: Chord, mode: Mode) -> Numeral:
    text = _degree(chord, mode) + _suffix(chord) + _inversion(chord)
    if is_diatonic(chord, Key(_C, mode)):
        return Numeral(text, "diatonic")
    if is_diatonic(chord, Key(_C, "minor" if mode == "major" else "major")):
        return Numeral(text, "borrowed")
    if chord.root.pitch == 1 and chord.quality == "major" and not _is_dominant(chord):
        return Numeral(text, "neapolitan")
    return Numeral(text, "chromatic")


@lru_cache(maxsize=8192)
def _leading(chord: Chord, key: Key, following: Chord) -> Numeral | None:
    if not (function := _function(chord, key, following)):
        return None
    degree, role = function
    target = _TARGETS[key.mode].get(_rise(key.tonic, following.root))
    if target is None or (not target and role != "tritone substitute"):
        return None
    return Numeral(degree + _suffix(chord) + target + _inversion(chord), role)


def _function(chord: Chord, key: Key, following: Chord) -> tuple[str, Role] | None:
    """What the chord would be if the one that follows were the tonic."""
    rise = _rise(chord.root, following.root)
    if chord.quality == "diminished":
        return ("vii", "secondary leading tone") if rise == 1 else None
    if rise not in (5, 11):
        return None
    degree, dominant = _rise(key.tonic, chord.root), _is_dominant(chord)
    if rise == 11 and dominant and degree != 5:
        return "bII", "tritone substitute"
    if rise != 5 or not (dominant or (chord.quality == "major" and not chord.seventh)):
        return None
    is_blues = degree == 0 and _is_dominant(following)
    is_dorian = degree == 5 and not dominant
    return None if is_blues or is_dorian else ("V", "secondary dominant")


def _is_dominant(chord: Chord) -> bool:
    return chord.seventh == "minor" and chord.quality in ("major", "augmented")


def _rise(start: Note, end: Note) -> int:
    return (end.fifths - start.fifths) * 7 % 12


def _degree(chord: Chord, mode: Mode) -> str:
    """In the key on C. A root that no theorist would write is respelled: E# is IV, not #III."""
    fifths = chord.root.fifths
    sharpest = 10 if chord.quality == "diminished" else 6
    if not -6 <= fifths <= sharpest:
        fifths = (fifths + 5) % 12 - 5
    step = fifths * 4 % SHARP
    signs = accidentals((fifths - _SCALES[mode][step].fifths) // SHARP)
    return signs + (ROMAN[step].lower() if chord.has_minor_third else ROMAN[step])


def _suffix(chord: Chord) -> str:
    for word, sign in _SIGNS.items():
        if chord.suffix.startswith(word):
            return sign + chord.suffix.removeprefix(word)
    return chord.suffix.removeprefix("m") if chord.has_minor_third else chord.suffix


def _inversion(chord: Chord) -> str:
    """The grammar has no sign for any other bass, so it is left out: F/G in C major is IV."""
    if not chord.bass or not (bass := _rise(chord.root, chord.bass)):
        return ""
    return "".join([f"/{n}" for n, tone in core_tones(chord).items() if tone == bass])
