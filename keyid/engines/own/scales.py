"""The mode that a progression suggests on its tonic, and the scale to play over it."""

from collections.abc import Sequence
from functools import lru_cache

from keyid.engines.answer import Scale
from keyid.engines.own import lanes
from keyid.engines.own.progression import Progression
from keyid.engines.own.sound import Sound
from keyid.theory import Key, Note

# Each scale's notes, in fifths from the tonic.
_SCALES = {
    "major": (0, 2, 4, -1, 1, 3, 5),
    "lydian": (0, 2, 4, 6, 1, 3, 5),
    "mixolydian": (0, 2, 4, -1, 1, 3, -2),
    "phrygian dominant": (0, -5, 4, -1, 1, -4, -2),
    "blues": (0, -3, -1, -6, 1, -2),
    "minor": (0, 2, -3, -1, 1, -4, -2),
    "dorian": (0, 2, -3, -1, 1, 3, -2),
    "phrygian": (0, -5, -3, -1, 1, -4, -2),
    "harmonic minor": (0, 2, -3, -1, 1, -4, 5),
    "melodic minor": (0, 2, -3, -1, 1, 3, 5),
}
# Degrees, in semitones above the tonic.
_FLAT_2, _2, _FLAT_3, _3, _4, _SHARP_4, _5, _FLAT_6, _6, _FLAT_7, _7 = range(1, 12)
# One note of a pair must be in this many times as many chords as the other to set the mode.
_PREVAILS = 3


def scale_for(key: Key, progression: Progression) -> Scale:
    tonic = key.tonic.pitch
    by_pitch = lanes.unpack(sum(progression.notes))[::2]
    uses = by_pitch[tonic:] + by_pitch[:tonic]
    if key.mode == "major":
        return _scale(key.tonic, _major_mode(tonic, uses, progression.sounds))
    return _scale(key.tonic, _minor_mode(uses))


def _prevails(uses: Sequence[int], degree: int, over: int) -> bool:
    return uses[degree] > _PREVAILS * uses[over]


def _major_mode(tonic: int, uses: Sequence[int], sounds: Sequence[Sound]) -> str:
    if not (uses[_FLAT_2] or uses[_SHARP_4] or uses[_FLAT_7]):
        return "major"
    if uses[_FLAT_7] and _is_blues(tonic, sounds):
        return "blues"
    if _prevails(uses, _FLAT_2, _2) and not (uses[_SHARP_4] or uses[_6] or uses[_7]):
        return "phrygian dominant"
    if _prevails(uses, _FLAT_7, _7) and uses[_FLAT_7] > 2 * max(uses[_FLAT_3], uses[_FLAT_6]):
        return "mixolydian"
    # With a V chord to go to, the raised fourth is only its leading tone.
    if _prevails(uses, _SHARP_4, _4) and not uses[_FLAT_3]:
        has_dominant = any(sound.root == (tonic + _5) % 12 for sound in sounds)
        return "major" if has_dominant else "lydian"
    return "major"


def _is_blues(tonic: int, sounds: Sequence[Sound]) -> bool:
    """I is a dominant seventh at times, and IV at least half of the time."""
    on_one, on_four = (
        [sound.is_dominant for sound in sounds if sound.root == root]
        for root in (tonic, (tonic + _4) % 12)
    )
    return any(on_one) and any(on_four) and 2 * sum(on_four) >= len(on_four)


def _minor_mode(uses: Sequence[int]) -> str:
    if _prevails(uses, _FLAT_2, _2) and uses[_FLAT_2] > uses[_7]:
        return "phrygian"
    raised_sixth = _prevails(uses, _6, _FLAT_6)
    if _prevails(uses, _7, _FLAT_7):
        return "melodic minor" if raised_sixth else "harmonic minor"
    shuns_leading_tone = not uses[_7] or uses[_FLAT_7] > uses[_7]
    return "dorian" if raised_sixth and shuns_leading_tone else "minor"


@lru_cache(maxsize=1024)
def _scale(tonic: Note, name: str) -> Scale:
    notes = tuple(str(tonic.shifted(fifths)) for fifths in _SCALES[name])
    return Scale(name, f"{tonic} {'natural minor' if name == 'minor' else name}", notes)
