"""Roman numerals for the chords of a key, in the grammar that `reading.numerals` reads back."""

from collections.abc import Mapping
from functools import lru_cache

from keyid.theory.chord import SEVENTHS, Chord
from keyid.theory.key import MODES, Key
from keyid.theory.note import SHARP, Note, accidentals

ROMAN = ("I", "II", "III", "IV", "V", "VI", "VII")
_SIGNS = {"dim": "°", "aug": "+", "m7b5": "ø7", "m9b5": "ø9", "m11b5": "ø11"}
_FIFTHS = {"diminished": 6, "augmented": 8}
_MAJOR = frozenset({0, 2, 4, 5, 7, 9, 11})
_NATURAL_MINOR = frozenset({0, 2, 3, 5, 7, 8, 10})
_HARMONIC_MINOR = frozenset({0, 2, 3, 5, 7, 8, 11})
_C = Note(0)
_SCALES = {mode: Key(_C, mode).scale for mode in MODES}


def core_tones(chord: Chord) -> Mapping[int, int]:
    """The semitones above the root of the chord's root, third, fifth and seventh, by number."""
    return _core_tones_on_c(chord.on(_C))


@lru_cache(maxsize=4096)
def _core_tones_on_c(chord: Chord) -> Mapping[int, int]:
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


@lru_cache(maxsize=8192)
def numeral(chord: Chord, key: Key) -> str:
    """A chord's numeral whatever surrounds it: `III7`, where its role may make it `V7/vi`."""
    return _degree(chord, key) + _suffix(chord) + _inversion(chord)


def applied_numeral(chord: Chord, degree: str, target: Key, key: Key) -> str:
    """`V7/ii`, for a chord on a `degree` of the `target` key. The key's own tonic goes unsaid.

    A numeral has one slash at most, so one with a target does not show its inversion.
    """
    if target.tonic.pitch == key.tonic.pitch:
        return degree + _suffix(chord) + _inversion(chord)
    return f"{degree}{_suffix(chord)}/{numeral(target.tonic_triad, key)}"


def _rise(start: Note, end: Note) -> int:
    return (end.fifths - start.fifths) * 7 % 12


def _degree(chord: Chord, key: Key) -> str:
    """A root that no theorist would write is respelled: E# is IV, not #III."""
    fifths = chord.root.fifths - key.tonic.fifths
    sharpest = 10 if chord.quality == "diminished" else 6
    if not -6 <= fifths <= sharpest:
        fifths = (fifths + 5) % 12 - 5
    step = fifths * 4 % SHARP
    signs = accidentals((fifths - _SCALES[key.mode][step].fifths) // SHARP)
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
