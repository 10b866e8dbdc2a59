"""A fixed sample, for the searches that would take too long on a large file."""

from collections.abc import Sequence
from random import Random


def fixed_sample(indexes: Sequence[int], size: int) -> list[int]:
    """The same on every run, and in the file's order."""
    return sorted(Random(0).sample(indexes, size)) if len(indexes) > size else list(indexes)
