"""A whole number for each of the 24 keys, side by side in one integer.

Adding or subtracting two such integers works on all 24 lanes at once, and multiplying one scales
them all, which is what makes scoring quick without NumPy. Other modules may do that arithmetic;
only this one knows the layout. A lane must stay within 2**31 of zero.
"""

from collections.abc import Iterable
from struct import Struct

Packed = int

_COUNT = 24
_WIDTH = 32
_MASK = (1 << _WIDTH) - 1
_LAYOUT = Struct(f"<{_COUNT}i")
_OCTAVE = _WIDTH * _COUNT

SEMITONE = _OCTAVE // 12
ONES: Packed = (1 << _OCTAVE) // _MASK
# A negative lane borrows from the next. With this added, none is negative, so each stands alone.
_LIFT = ONES << _WIDTH - 1


def pack(values: Iterable[int]) -> Packed:
    return (int.from_bytes(_LAYOUT.pack(*values), "little") ^ _LIFT) - _LIFT


def unpack(packed: Packed) -> tuple[int, ...]:
    return _LAYOUT.unpack((packed + _LIFT ^ _LIFT).to_bytes(_LAYOUT.size, "little"))


def one_in(lane: int) -> Packed:
    return 1 << lane * _WIDTH


def is_zero_in(packed: Packed, lane: int) -> bool:
    """For a value with no negative lane."""
    return not packed >> lane * _WIDTH & _MASK


def with_zero_in(values: Iterable[Packed], lane: int) -> list[Packed]:
    """Of some values with no negative lane."""
    mask = _MASK << lane * _WIDTH
    return [value for value in values if not value & mask]


def differences(values: Iterable[Packed], lane: int, other: int) -> list[int]:
    """How much more each value holds in one lane than in another."""
    ours, theirs = lane * _WIDTH, other * _WIDTH
    return [((it := value + _LIFT) >> ours & _MASK) - (it >> theirs & _MASK) for value in values]


def positive_part(packed: Packed) -> Packed:
    """With zero in place of each negative lane."""
    lifted = packed + _LIFT
    signs = lifted & _LIFT
    return lifted & signs - (signs >> _WIDTH - 1)


def transpose(packed: Packed, semitones: int) -> Packed:
    """Move each key's value to the key 0 to 11 semitones above it."""
    return wrapped(packed << SEMITONE * semitones)


def wrapped(shifted: int) -> Packed:
    """Brings round to C what shifting by `SEMITONE` has pushed past B. Once will do for a sum."""
    over = shifted + _LIFT >> _OCTAVE
    return shifted - (over << _OCTAVE) + over
