"""The page's Only filter, which gains an option for each count that the page links."""

import json
from collections.abc import Iterable
from itertools import count, pairwise
from typing import NamedTuple

from report.counts import Subset


class Option(NamedTuple):
    """`places` are by engine, and under "" where it is the question that is meant."""

    label: str
    heading: str
    places: dict[str, list[int]]

    @property
    def gaps(self) -> str:
        """From each question's number to the next, which takes less room than the numbers."""
        gaps = {
            engine: [after - before for before, after in pairwise([-1, *places])]
            for engine, places in self.places.items()
        }
        return json.dumps(gaps, separators=(",", ":"))


class OnlyFilter:
    def __init__(self, on_the_page: Iterable[int]) -> None:
        self._on_the_page = set(on_the_page)
        self._options: dict[str, Option] = {}

    def offer(self, subset: Subset) -> Subset:
        """The subset as the filter knows it: renamed, if other questions have its name."""
        if not subset.name:
            return subset
        places = sorted(self._on_the_page.intersection(subset.places))
        if not subset.heading and len(places) == len(self._on_the_page):
            return subset._replace(name="")
        named, numbers = subset, count(2)
        while True:
            option = self._options.setdefault(named.label, Option(named.label, named.heading, {}))
            if option.places.setdefault(subset.engine, places) == places:
                return named
            named = subset._replace(name=f"({next(numbers)}) {subset.name}")

    def by_heading(self) -> dict[str, list[Option]]:
        options: dict[str, list[Option]] = {}
        for option in self._options.values():
            options.setdefault(option.heading, []).append(option)
        return options
