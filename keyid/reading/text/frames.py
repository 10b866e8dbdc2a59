"""Frames: patterns for the words around a chord, such as `KEY FILLER* _`.

`_` stands for the chord. Each other step is a table of the lexicon or a word, or several of them
joined by `|`. `?` after a step makes it optional, `*` repeats it, and `!` before it asks for any
other word. `...` is any few words, and `.` is the edge of the clause. A frame does not reach across
punctuation, but `:_` allows a colon or a dash before the chord.
"""

import re
from functools import cache
from typing import NamedTuple

from keyid.reading.text import lexicon
from keyid.reading.text.tokens import Token

_MOST_REPEATS = 4
_MOST_SKIPPED = 8


class _Step(NamedTuple):
    words: frozenset[str]
    is_negated: bool
    spare: int  # How many words it may take. With none to spare, it must take one.


class Frame(NamedTuple):
    before: list[_Step]  # Nearest first.
    after: list[_Step]
    allows_colon: bool


class Frames:
    def __init__(self, *patterns: str) -> None:
        self._frames: list[Frame] = []
        for before, after in (re.split(r"(?<![A-Z])_", each) for each in patterns):
            left, right = ([*map(_step, half.rstrip(":").split())] for half in (before, after))
            self._frames.append(Frame(left[::-1], right, before.endswith(":")))
        # One of these stands beside any chord that a frame fits, which is quick to check.
        sides = [each.before or each.after for each in self._frames]
        nearest = [step for side in sides for step in (side if side[0].spare else side[:1])]
        self._neighbours = {word for step in nearest for word in step.words}

    def fit(self, first: Token, last: Token | None = None) -> Frame | None:
        """The first frame whose words stand around a token, or before one and after another."""
        last = last or first
        beside = first.left.folded, first.before.folded, last.right.folded, last.after.folded
        if self._neighbours.isdisjoint(beside):
            return None
        right = last.after if last.trail == "-" else last.right
        past_colon = first.before if {*first.lead}.isdisjoint(",;") else first.left
        for frame in self._frames:
            left = past_colon if frame.allows_colon else first.left
            if _match(frame.before, left, "left") and _match(frame.after, right, "right"):
                return frame
        return None


def _match(steps: list[_Step], token: Token, side: str) -> bool:
    for at, (words, is_negated, spare) in enumerate(steps, 1):
        if not spare:
            if (token.folded in words) == is_negated:
                return False
            token = getattr(token, side)
        while spare and (token.folded in words) != is_negated:
            if _match(steps[at:], token, side):
                return True
            if token.chord and not (token.is_lower or is_negated):  # `E` is no Italian "is".
                return False
            token, spare = getattr(token, "before" if is_negated else side), spare - 1
    return True


@cache
def _step(text: str) -> _Step:
    if text == "...":
        return _Step(frozenset({""}), True, _MOST_SKIPPED)
    names = text.strip("!?*").split("|")
    tables = [getattr(lexicon, name) if name.isupper() else {name.strip(".")} for name in names]
    spare = {"?": 1, "*": _MOST_REPEATS}.get(text[-1], 0)
    return _Step(frozenset().union(*tables), text[0] == "!", spare)
