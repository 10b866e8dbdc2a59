"""Spelled notes, chords and keys: immutable values, no I/O."""

from keyid.theory.chord import Chord, Quality, Seventh
from keyid.theory.key import KEYS, MODES, Key, Mode, keys_of
from keyid.theory.note import Note

__all__ = ["KEYS", "MODES", "Chord", "Key", "Mode", "Note", "Quality", "Seventh", "keys_of"]
