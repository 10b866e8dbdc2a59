from musicpy import C


def parse(symbol):
    notes = C(symbol).names()
    return {"bass": notes[0], "notes": notes}
