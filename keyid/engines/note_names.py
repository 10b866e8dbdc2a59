"""The pitch that an engine means by a note's name."""

import re
from functools import lru_cache

from keyid.reading.notes import leading_notes
from keyid.reading.signs import plain_signs, unaccented

# music21 writes a flat as `-`, and teoria writes a double sharp as `x`.
_SEMITONES = {"#": 1, "x": 2, "b": -1, "-": -1}
_SIGNS_AND_OCTAVE = re.compile(r"([#xb-]*)[0-9]?")


@lru_cache(maxsize=1024)
def pitch_named(name: str) -> int | None:
    """The pitch class of `Bb`, `bb`, `B-4`, `F♯♯`, `Fx` or `Sol`; None if it is no note."""
    for note, _, rest in leading_notes(unaccented(plain_signs(name.strip()))):
        if ending := _SIGNS_AND_OCTAVE.fullmatch(rest):
            return (note.pitch + sum(_SEMITONES[sign] for sign in ending[1])) % 12
    return None
