"""A whole number for each of the 24 keys, side by side in one integer.

Adding or subtracting two such integers works on all 24 lanes at once, and multiplying one scales
them all, which is what makes scoring quick without NumPy. Other modules may do that arithmetic;
only this one knows the layout. A lane must stay within 2**31 of zero.
"""

from collections.abc import Iterable
from struct import Struct

Packed = int

_LANES = 24
_LANE_BITS = 32
_LAYOUT = Struct(f"<{_LANES}i")
_OCTAVE_BITS = _LANES * _LANE_BITS
_SEMITONE_BITS = _OCTAVE_BITS // 12


def one_in(lane: int) -> Packed:
    """One in a lane, and zero in the others."""
    return 1 << (lane * _LANE_BITS)


ONES: Packed = sum(map(one_in, range(_LANES)))
# The top bit of every lane. A negative lane borrows from the next, but once this is added none is
# negative, so that each can be read alone. Flipping the same bits then gives two's complement.
_TOP_BITS = ONES << (_LANE_BITS - 1)


def pack(values: Iterable[int]) -> Packed:
    twos_complement = int.from_bytes(_LAYOUT.pack(*values), "little")
    return (twos_complement ^ _TOP_BITS) - _TOP_BITS


def unpack(packed: Packed) -> tuple[int, ...]:
    twos_complement = (packed + _TOP_BITS) ^ _TOP_BITS
    return _LAYOUT.unpack(twos_complement.to_bytes(_LAYOUT.size, "little"))


def positive_part(packed: Packed) -> Packed:
    """The same values, with zero in place of each negative one."""
    lifted = packed + _TOP_BITS
    tops_of_kept_lanes = lifted & _TOP_BITS
    bottoms_of_kept_lanes = tops_of_kept_lanes >> (_LANE_BITS - 1)
    return lifted & (tops_of_kept_lanes - bottoms_of_kept_lanes)


def transpose(packed: Packed, semitones: int) -> Packed:
    """Each key's value, moved to the key some semitones above it."""
    shifted = packed << (_SEMITONE_BITS * (semitones % 12))
    past_b = (shifted + _TOP_BITS) >> _OCTAVE_BITS
    up_to_b = shifted - (past_b << _OCTAVE_BITS)
    return up_to_b + past_b
