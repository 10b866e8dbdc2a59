"""Our own engine as a chord parser."""

from keyid.engines.answer import Answer, Parsed
from keyid.engines.registry import OWN
from keyid.reading import parse_symbol
from keyid.reading.notes import note_above
from keyid.theory import Chord

# By semitones above the root.
_DEGREES = ["1", "b9", "9", "b3", "3", "4", "b5", "5", "#5", "6", "b7", "7"]
# Beside the natural degree, the same pitch has another name: the `b3` of C7#9 is its `#9`.
_BESIDE_NATURAL = {("b3", "3"): "#9", ("b5", "5"): "#11", ("#5", "5"): "b13"}


def parse_with_own(symbol: str) -> Answer:
    """The root, bass and notes that our grammar hears in a symbol, or a refusal."""
    if not (chord := parse_symbol(symbol)):
        return Answer(symbol, OWN, error="This is no chord symbol.", lists_chords=False)
    notes = tuple(str(note_above(chord.root, degree)) for degree in _degrees(chord))
    parsed = Parsed(str(chord.root), str(chord.bass or chord.root), notes)
    return Answer(symbol, OWN, parsed=parsed, lists_chords=False)


def _degrees(chord: Chord) -> list[str]:
    degrees = [_DEGREES[tone] for tone in chord.tones]
    renamed = {old: new for (old, natural), new in _BESIDE_NATURAL.items() if natural in degrees}
    if chord.seventh == "diminished":
        renamed["6"] = "bb7"
    return sorted((renamed.get(it, it) for it in degrees), key=lambda it: int(it.lstrip("b#")))
