from chord_romanizer import Romanizer


def identify(chords):
    try:
        key = Romanizer.strict().analyze_keys_and_functions(chords)[0].global_key
    except ValueError as refusal:
        return {"error": str(refusal)}
    return {"top": [f"{key.tonic} {key.mode}"]}
