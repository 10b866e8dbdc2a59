"""A count that knows which questions it counts, so that the page can lead to them."""

from collections.abc import Collection
from typing import NamedTuple, Self
from urllib.parse import urlencode

from keyid.display.styled import one_line

_LONGEST_NAME = 200


class Subset(NamedTuple):
    """A section of the page, with its filters set.

    The Only filter knows the questions at `places` by their `name`, and offers them if they have a
    `heading` to stand under. With an `engine`, it is that engine's answers that are meant.
    """

    name: str = ""
    places: Collection[int] = ()
    engine: str = ""
    heading: str = ""
    mark: str = ""
    section: str = "questions"

    @property
    def label(self) -> str:
        """A name may hold users' text."""
        return one_line(self.name, _LONGEST_NAME)

    @property
    def query(self) -> str:
        filters = {"engine": self.engine, "mark": self.mark, "only": self.label}
        return urlencode({name: it for name, it in filters.items() if it}, errors="replace")


class Count(str):
    """To every format but the HTML, it is just its words."""

    subset: Subset

    def __new__(cls, text: str, subset: Subset) -> Self:
        count = super().__new__(cls, text)
        count.subset = subset
        return count


def count(subset: Subset, wording: str = "{}") -> str:
    """`{s}` in the wording is a plural's ending. A count of nothing leads nowhere."""
    number = len(subset.places)
    text = wording.format(f"{number:,}", s="s" * (number != 1))
    return Count(text, subset) if number else text
