"""A cache for the loops that run once for each chord."""

from collections.abc import Callable
from typing import TypeVar

Argument = TypeVar("Argument")
Value = TypeVar("Value")


class Memo(dict[Argument, Value]):
    """A function's values by its argument, which starts afresh when it is full.

    Reading one takes half as long as calling an `lru_cache`, which is a twentieth of an answer.
    """

    def __init__(self, compute: Callable[[Argument], Value], most: int = 8192) -> None:
        self._compute = compute
        self._most = most

    def __missing__(self, argument: Argument) -> Value:
        if len(self) >= self._most:
            self.clear()
        return self.setdefault(argument, self._compute(argument))
