from chord_romanizer import Romanizer


def identify(chords):
    keys = [it.global_key for it in Romanizer.strict().analyze_keys_and_functions(chords)]
    return {"top": [f"{key.tonic} {key.mode}" for key in keys[:1]]}
