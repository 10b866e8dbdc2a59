"""Lists: pairing the items of two, and taking a fixed sample of one."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from random import Random
from typing import TypeVar

Item = TypeVar("Item")

_USUAL_LENGTH = 500


def pair_up(
    these: Sequence[Item], those: Sequence[Item], likenesses: Iterable[Callable[[Item], Hashable]]
) -> dict[int, int]:
    """From places in `these` to places in `those`. Each likeness pairs what the last one left."""
    pairs: dict[int, int] = {}
    for likeness in likenesses:
        taken = set(pairs.values())
        free: dict[Hashable, deque[int]] = {}
        for place, item in enumerate(those):
            if place not in taken:
                free.setdefault(likeness(item), deque()).append(place)
        for place, item in enumerate(these):
            if place not in pairs and (alike := free.get(likeness(item))):
                pairs[place] = alike.popleft()
    return dict(sorted(pairs.items()))


def fixed_sample(items: Sequence[Item], size: int, text_of: Callable[[Item], str]) -> list[Item]:
    """The same on every run, and in the given order. Very long questions make it smaller."""
    characters = sum(len(text_of(item)) for item in items)
    if characters > _USUAL_LENGTH * len(items):
        size = max(1, size * _USUAL_LENGTH * len(items) // characters)
    if len(items) <= size:
        return list(items)
    return [items[place] for place in sorted(Random(0).sample(range(len(items)), size))]
