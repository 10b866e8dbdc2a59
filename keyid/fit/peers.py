"""music21's key profiles, as a peer to measure against. Needs the `peers` extra.

For accuracy, music21 gets the notes of the chords that our reader finds, one beat each, so it loses
nothing to symbols that its own parser lacks.
"""

# mypy: allow-untyped-calls

import re
from contextlib import suppress

from music21 import chord, exceptions21, harmony, pitch, stream
from music21.analysis import discrete

from keyid.reading import read
from keyid.theory import Key, Mode, Note

PROFILES = {profile.__name__: profile for profile in discrete.keyWeightKeyAnalysisClasses}
# music21 writes Bb as B-.
_FLAT = re.compile(r"(?<=[A-G])b")


def _stream(question: str) -> stream.Part:
    part = stream.Part()
    for found in read(question).chords:
        notes = found.pitches
        notes.add((found.bass or found.root).pitch)
        part.append(chord.Chord([pitch.Pitch(note) for note in sorted(notes)]))
    return part


def music21_key(question: str) -> Key:
    """For timing: music21 does all that we do. It reads what symbols it can, and ranks 24 keys."""
    part = stream.Part()
    for symbol in question.split():
        with suppress(ValueError, exceptions21.Music21Exception):
            part.append(harmony.ChordSymbol(_FLAT.sub("-", symbol), quarterLength=1))
    key = part.analyze("key")
    return _key(key.tonic, key.mode)


def music21_keys(question: str) -> dict[str, Key]:
    """The first key by each profile. It ranks no other key."""
    part = _stream(question)
    return {name: _key(*profile().process(part)[0][:2]) for name, profile in PROFILES.items()}


def _key(tonic: pitch.Pitch, mode: Mode) -> Key:
    return Key(Note.named(tonic.name.replace("-", "b")), mode)
