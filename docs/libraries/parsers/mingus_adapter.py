from mingus.core import chords


def parse(symbol):
    notes = chords.from_shorthand(symbol)
    return {"bass": notes[0], "notes": notes}
