"""Our own engine as a chord parser."""

from keyid.engines.answer import Answer, Parsed
from keyid.engines.registry import OWN
from keyid.reading import parse_symbol


def parse_with_own(symbol: str) -> Answer:
    """The root, bass and notes that our grammar hears in a symbol, or a refusal."""
    if not (chord := parse_symbol(symbol)):
        return Answer(symbol, OWN, error="This is no chord symbol.", lists_chords=False)
    notes = tuple(map(str, chord.notes))
    parsed = Parsed(str(chord.root), str(chord.bass or chord.root), notes)
    return Answer(symbol, OWN, parsed=parsed, lists_chords=False)
