import re

from music21 import harmony, stream


def identify(chords):
    # music21 writes the flat of a root or a bass as a minus.
    symbols = [re.sub(r"(?<=[A-G])b+", lambda it: "-" * len(it[0]), s) for s in chords]
    try:
        part = stream.Part([harmony.ChordSymbol(s, quarterLength=1) for s in symbols])
    except ValueError as refusal:
        return {"error": str(refusal)}
    return {"top": [part.analyze("key").name]}
