"""A cache for the innermost loops."""

from collections.abc import Callable
from typing import TypeVar

Argument = TypeVar("Argument")
Value = TypeVar("Value")


class Memo(dict[Argument, Value]):
    """A function's values by its argument. It is as quick to read as a dict, where `lru_cache`
    also reorders a list; and it starts afresh when it is full."""

    def __init__(self, compute: Callable[[Argument], Value], most: int = 8192) -> None:
        self._compute = compute
        self._most = most

    def __missing__(self, argument: Argument) -> Value:
        if len(self) >= self._most:
            self.clear()
        return self.setdefault(argument, self._compute(argument))
