"""Lists in running text."""

from collections.abc import Sequence


def some_of(words: Sequence[str], most: int) -> str:
    """`A, B, C`, or `A, B and 2 more`."""
    more = len(words) - most
    return ", ".join(words[:most]) + (f" and {more} more" if more > 0 else "")


def in_a_sentence(words: Sequence[str], most: int = 4) -> str:
    """`A`, `A and B`, or `A, B, C, D and 2 more`; never `and 1 more`."""
    if len(words) > most + 1:
        return some_of(words, most)
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]
