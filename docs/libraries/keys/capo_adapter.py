import re

import capo


def identify(chords):
    # capo leaves it to its caller whether a key is spelled with sharps or with flats.
    has_flats = any(re.match(".b", it) for it in chords)
    try:
        return {"top": [capo.detect_key(chords, flat_mode=has_flats)]}
    except capo.CapoValidationError as refusal:
        return {"error": str(refusal)}
