"""One whole number for each of the 24 keys, packed side by side in a single integer.

Adding two such integers adds all 24 lanes at once, which is what makes scoring quick without
NumPy. Lanes are never negative and must stay below 2**32.
"""

from collections.abc import Iterable
from struct import Struct

from keyid.theory import MODES, Key, Mode

COUNT = 24
WIDTH = 32
MASK = (1 << WIDTH) - 1

_LAYOUT = Struct(f"<{COUNT}I")
_ALL = (1 << WIDTH * COUNT) - 1
_SHIFTS = tuple(range(WIDTH * COUNT, 0, -2 * WIDTH))


def lane_of(key: Key) -> int:
    """C major is 0, C minor is 1, Db major is 2."""
    return 2 * key.tonic.pitch + MODES.index(key.mode)


def key_in(lane: int) -> tuple[int, Mode]:
    """A lane's tonic, as a pitch class, and its mode."""
    return tonic_of(lane), MODES[lane % 2]


def tonic_of(lane: int) -> int:
    return lane // 2


def one_in(lane: int) -> int:
    return 1 << WIDTH * lane


def pack(values: Iterable[int]) -> int:
    return int.from_bytes(_LAYOUT.pack(*values), "little")


def unpack(packed: int) -> tuple[int, ...]:
    return _LAYOUT.unpack(packed.to_bytes(_LAYOUT.size, "little"))


def transpose(packed: int, semitones: int) -> int:
    """Move each key's value to the key 0 to 11 semitones above it."""
    shifted = packed << 2 * WIDTH * semitones
    return shifted & _ALL | shifted >> WIDTH * COUNT


def transpositions(packed: int) -> tuple[int, ...]:
    """All twelve, by semitones."""
    twice = packed << WIDTH * COUNT | packed
    return tuple([twice >> shift & _ALL for shift in _SHIFTS])
