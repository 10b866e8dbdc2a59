"""Links within the HTML page, mostly from a count to the questions that it counts."""

from collections.abc import Collection
from typing import NamedTuple, Self
from urllib.parse import urlencode

from keyid.display.styled import one_line

_LONGEST_NAME = 200


class Subset(NamedTuple):
    """A section of the page, with its filters set.

    `places` are the indexes of some questions. Given a `heading`, the page's Only menu lists them
    under it as `name`. With an `engine`, it is that engine's answers that are meant.
    """

    name: str = ""
    places: Collection[int] = ()
    engine: str = ""
    heading: str = ""
    mark: str = ""
    section: str = "questions"

    @property
    def label(self) -> str:
        """The name, which may hold users' text, made printable and cut to one line."""
        return one_line(self.name, _LONGEST_NAME)

    @property
    def query(self) -> str:
        filters = {"engine": self.engine, "mark": self.mark, "only": self.label}
        return urlencode({name: it for name, it in filters.items() if it}, errors="replace")


class PageLink(str):
    """Text that the HTML links to a subset. Every other format sees only the text."""

    subset: Subset

    def __new__(cls, text: str, subset: Subset) -> Self:
        link = super().__new__(cls, text)
        link.subset = subset
        return link


def count(subset: Subset, wording: str = "{}") -> str:
    """The subset's size in a wording, as a link unless it is zero. `{s}` is a plural's ending."""
    number = len(subset.places)
    text = wording.format(f"{number:,}", s="s" * (number != 1))
    return PageLink(text, subset) if number else text
