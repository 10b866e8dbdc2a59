"""Stage 6: the relative key that each candidate carries."""

from functools import cache

from keyid.theory import KEYS, Key


def _pitches(key: Key) -> set[int]:
    return {note.pitch for note in key.scale}


@cache
def by_pitch(key: Key) -> Key:
    """The first key of the other mode with the same pitch classes, however it spells them."""
    return next(it for it in KEYS if it.mode != key.mode and _pitches(it) == _pitches(key))


def by_degree(key: Key) -> Key:
    return key.relative
