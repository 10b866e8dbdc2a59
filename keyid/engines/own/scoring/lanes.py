"""The 24 keys by number. A key's number is its *lane*, and enharmonic twins share one."""

from keyid.theory import MODES, Key, Mode

COUNT = 24


def lane_of(key: Key) -> int:
    """C major is 0, C minor is 1, Db major is 2."""
    return 2 * key.tonic.pitch + MODES.index(key.mode)


def key_in(lane: int) -> tuple[int, Mode]:
    """A lane's tonic, as a pitch class, and its mode."""
    return lane // 2, MODES[lane % 2]


def transposed(lane: int, semitones: int) -> int:
    return (lane + 2 * semitones) % COUNT
