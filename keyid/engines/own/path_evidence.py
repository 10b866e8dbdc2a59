"""What the model of changes notices along a piece. The engine and the fit share this definition.

A *path* gives each chord a key. It scores each chord, with the move to it, in that chord's key.
Where it changes key it also scores the two keys' relation, the seam, and three moves: the last in
the old key, and the one across the boundary and the one after it in the new key.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from keyid.engines.own import lanes
from keyid.engines.own.evidence import Pattern, Setting, move_pattern, setting_of
from keyid.engines.own.seams import Seam
from keyid.engines.own.sound import Sound

SHORTEST_STRETCH = 4
# A pattern, the pitch class on which it starts, and the setting in which it is weighed.
Sign = tuple[Pattern, int, Setting]

_LOOPING, _VARIED = 0.25, 0.5


class MoveSigns(NamedTuple):
    """What a move says of its key, and what it says `before`, `across` or `after` a boundary."""

    within: list[Sign]
    before: list[Sign]
    across: list[Sign]
    after: list[Sign]


def path_setting(sounds: Sequence[Sound]) -> Setting:
    """A piece's style and variety. A chorale changes key far more readily than a looping song."""
    _, style = setting_of(sounds)
    share = len(set(pairwise(sounds))) / len(sounds)
    return style, "looping" if share < _LOOPING else "varied" if share > _VARIED else "repeating"


def signs_of_move(start: Sound, end: Sound, setting: Setting) -> MoveSigns:
    def move(kind: str) -> Sign:
        return move_pattern(start, end, kind), start.root, ()

    return MoveSigns(
        within=[move("move"), _chord("chord", end, setting[:1])],
        before=[move("before"), _chord("leaves from", end)],
        across=[move("across"), _chord("enters on", end)],
        after=[move("after")],
    )


def signs_of_opening(first: Sound, setting: Setting) -> list[Sign]:
    return [_chord("chord", first, setting[:1]), _chord("first", first)]


def signs_of_ending(last: Sound) -> list[Sign]:
    return [_chord("last", last)]


def signs_of_seam(seam: Seam, setting: Setting) -> list[Sign]:
    return [(("seam", name), 0, setting[1:]) for name in seam.features]


def sign_of_change(old: int, setting: Setting) -> Sign:
    """It starts on the old tonic, so its weights go by that note's degree in the new key."""
    tonic, mode = lanes.key_in(old)
    return (f"change from {mode}",), tonic, setting


def _chord(kind: str, sound: Sound, setting: Setting = ()) -> Sign:
    return (kind, sound.shape), sound.root, setting
