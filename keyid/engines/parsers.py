"""Chord parsers: the pitch that one means by a note's name, and our own engine as a parser."""

import re
from functools import lru_cache

from keyid.engines.answer import Answer, Parsed
from keyid.engines.registry import OWN
from keyid.reading import parse_symbol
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


def parse_with_own(symbol: str) -> Answer:
    """The root, bass and notes that our grammar hears in a symbol, or a refusal."""
    if not (chord := parse_symbol(symbol)):
        return Answer(symbol, OWN, error="This is no chord symbol.", lists_chords=False)
    notes = tuple(map(str, chord.notes))
    parsed = Parsed(str(chord.root), str(chord.bass or chord.root), notes)
    return Answer(symbol, OWN, parsed=parsed, lists_chords=False)
