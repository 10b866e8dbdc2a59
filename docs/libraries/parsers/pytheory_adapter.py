from pytheory import Chord


def parse(symbol):
    # Its `root` is guessed from the notes, so it is no part of the reading.
    notes = [tone.name for tone in Chord.from_symbol(symbol).tones]
    return {"bass": notes[0], "notes": notes}
