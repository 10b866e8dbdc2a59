"""Roman numerals, spelled as chords of a key.

numeral := degree suffix ("/" degree)* ("/" (3 | 5 | 7))?
degree  := ("b" | "#")* (I | II | … | VII | i | ii | … | vii)
"""

import re

from keyid.reading.notes import note_above
from keyid.reading.signs import plain_signs
from keyid.reading.suffixes import parse_suffix
from keyid.theory import Chord, Key, Note
from keyid.theory.note import SHARP, count_sharps
from keyid.theory.numerals import ROMAN

_DEGREE = r"[b#]{0,3}(?:VII|VI|V|IV|III|II|I|vii|vi|v|iv|iii|ii|i)"
_NUMERAL = re.compile(
    rf"(?P<degree>{_DEGREE})(?P<suffix>.{{0,30}}?)"
    rf"(?P<targets>(?:/{_DEGREE}){{0,4}})(?:/(?P<bass>[357]))?"
)
# These give the third themselves, or have none.
_OWN_THIRD = re.compile(r"°|ø|o(?!mit)|dim|m(?!aj)|sus|5|\d+sus")

# The degrees that a chord's third, fifth and seventh may be, likeliest first.
_CHORD_TONES = {"3": ("3", "b3"), "5": ("5", "b5", "#5"), "7": ("b7", "7", "bb7")}


def _local_key(degree: str, key: Key) -> Key:
    """The key on a degree of another; its case gives the mode."""
    roman = degree.lstrip("b#")
    step = key.scale[ROMAN.index(roman.upper())]
    tonic = step.shifted(SHARP * count_sharps(degree.removesuffix(roman)))
    return Key(tonic, "major" if roman.isupper() else "minor")


def _chord_tone(chord: Chord, tone: str) -> Note | None:
    if tone == "7" and not chord.seventh:
        return None
    notes = (note_above(chord.root, degree) for degree in _CHORD_TONES[tone])
    return next((it for it in notes if (it.pitch - chord.root.pitch) % 12 in chord.tones), None)


def parse_numeral(numeral: str, key: Key) -> Chord | None:
    """The chord that a numeral names in a key, or None if it is not a numeral."""
    match = _NUMERAL.fullmatch(plain_signs(numeral))
    if not match or "/" in match["suffix"].replace("6/9", ""):
        return None
    for target in reversed(match["targets"].split("/")[1:]):
        # A secondary function counts along its target's major scale: vii°/ii is a leading tone.
        key = Key(_local_key(target, key).tonic, "major")
    local = _local_key(match["degree"], key)
    suffix = match["suffix"]
    if local.mode == "minor" and not _OWN_THIRD.match(suffix):
        suffix = "m" + suffix
    if not (shape := parse_suffix(suffix)):
        return None
    chord = shape.on(local.tonic)
    if not match["bass"]:
        return chord
    bass = _chord_tone(chord, match["bass"])
    return chord.on(chord.root, bass) if bass else None
