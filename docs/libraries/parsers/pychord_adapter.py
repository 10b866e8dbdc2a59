from pychord import Chord


def parse(symbol):
    chord = Chord(symbol)  # An exception counts as a refusal.
    return {"root": chord.root, "bass": chord.on or chord.root, "notes": chord.components()}
