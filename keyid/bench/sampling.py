"""A fixed sample, for the searches that would take too long on a large file."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeVar

Item = TypeVar("Item")

_USUAL_LENGTH = 500


def fixed_sample(items: Sequence[Item], size: int, text_of: Callable[[Item], str]) -> list[Item]:
    """The same on every run, and in the given order. Very long questions make it smaller."""
    characters = sum(len(text_of(item)) for item in items)
    if characters > _USUAL_LENGTH * len(items):
        size = max(1, size * _USUAL_LENGTH * len(items) // characters)
    if len(items) <= size:
        return list(items)
    return [items[place] for place in sorted(Random(0).sample(range(len(items)), size))]
