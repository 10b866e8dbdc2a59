"""Roman numerals, spelled as chords of a key.

numeral := degree suffix ("/" degree)* ("/" (3 | 5 | 7))?
degree  := ("b" | "#")* (I | II | … | VII | i | ii | … | vii)
"""

import re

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

# Each chord tone's possible sizes, in semitones and along the line of fifths; likeliest first.
_CHORD_TONES = {
    "3": {4: 4, 3: -3},
    "5": {7: 1, 6: -6, 8: 8},
    "7": {10: -2, 11: 5, 9: -9},
}


def _local_key(degree: str, key: Key) -> Key:
    """The key on a degree of another; its case gives the mode."""
    roman = degree.lstrip("b#")
    step = key.scale[ROMAN.index(roman.upper())]
    tonic = step.shifted(SHARP * count_sharps(degree.removesuffix(roman)))
    return Key(tonic, "major" if roman.isupper() else "minor")


def _chord_tone(chord: Chord, tone: str) -> Note | None:
    if tone == "7" and not chord.seventh:
        return None
    sizes = [(size, fifths) for size, fifths in _CHORD_TONES[tone].items() if size in chord.tones]
    return chord.root.shifted(sizes[0][1]) if sizes else None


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
