"""Whether the shipped model has seen a progression, in which case its answer proves nothing."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from zlib import crc32

from keyid.engines.own.model import read_data
from keyid.engines.own.sound import sound_of
from keyid.theory import Chord

FINGERPRINTS_FILE = "fingerprints.txt"


def fingerprint(chords: Sequence[Chord]) -> str:
    """Eight hex digits that transposing, respelling or repeating a chord does not change."""
    sounds = list(map(sound_of, chords))
    steps = (f"{(s.root - sounds[0].root) % 12} {s.shape}" for s in sounds)
    return f"{crc32(','.join(step for step, _ in groupby(steps)).encode()):08x}"


def was_fitted_on(chords: Sequence[Chord]) -> bool:
    """Whether these chords, in any key, were among the examples that the weights were fitted on."""
    return fingerprint(chords) in _fingerprints()


@cache
def _fingerprints() -> frozenset[str]:
    lines = read_data(FINGERPRINTS_FILE).splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
