import re

from music21 import harmony


def parse(symbol):
    # music21 writes the flat of a root or a bass as a minus.
    chord = harmony.ChordSymbol(re.sub(r"(^[A-G]|/[A-G])b", r"\1-", symbol))
    return {"root": chord.root().name, "bass": chord.bass().name, "notes": chord.pitchNames}
