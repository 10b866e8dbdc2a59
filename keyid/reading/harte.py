"""Harte's notation, which research data sets use.

label := root ":" shorthand? ("(" degree ("," degree)* ")")? ("/" degree)?
"""

import re

from keyid.reading.notes import note_above
from keyid.reading.suffixes import parse_suffix
from keyid.theory import Chord, Note

_DEGREE = r"[b#]{0,2}(?:1[0-3]|[1-9])"
_LABEL = rf":(?P<shorthand>[^(/]*)(?:\((?P<degrees>[^()]+)\))?(?:/(?P<bass>{_DEGREE}))?"
# A listed degree is added to the chord, and counts along the major scale.
_ADDITIONS = {"1": "", "3": "", "b3": "", "5": "", "b7": "b7", "7": "maj7", "bb7": "add6"}


def _addition(degree: str) -> str:
    return _ADDITIONS.get(degree, f"add{degree}" if degree.isdigit() else degree)


def _implied_shorthand(degrees: list[str]) -> str:
    """The triad of a chord that is only a list of degrees. Takes a suspension off the list."""
    if "3" in degrees or "b3" in degrees:
        return "maj" if "3" in degrees else "min"
    for degree in "42":
        if degree in degrees:
            degrees.remove(degree)
            return f"sus{degree}"
    return "5"


def parse_harte(root: Note, label: str) -> Chord | None:
    """The chord that a label, from its colon on, makes on a root."""
    parts = re.fullmatch(_LABEL, label)
    if not parts or not (parts["shorthand"] or parts["degrees"]):
        return None
    degrees = parts["degrees"].replace(" ", "").split(",") if parts["degrees"] else []
    shorthand = parts["shorthand"] or _implied_shorthand(degrees)
    additions = [f"({addition})" for addition in map(_addition, degrees) if addition]
    chord = parse_suffix(("5(no5)" if shorthand == "1" else shorthand) + "".join(additions))
    if not chord:
        return None
    bass = note_above(root, parts["bass"] or "1")
    return chord.on(root, None if bass == root else bass)
