"""A report as one HTML file that needs nothing else, and the index of several."""

import os
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import count
from math import cos, pi, sin
from typing import NamedTuple
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from keyid.bench.marks import FAILING
from keyid.display.circle import RING, Spot
from keyid.display.explained import percent
from keyid.display.styled import one_line, printable
from report.contents import sections_of
from report.counts import Subset
from report.document import Block, Cards, Chapter, counted, words
from report.model import Report
from report.sections.overview import overview
from report.verdict import verdict

_CLASSES = {
    "=": "right",
    "~": "tied",
    "x": "wrong",
    "r": "misread",
    "·": "open",
    "!": "failed",
    "-": "unasked",
}
# A parser's refusal is only a gap, and it is the wrong reading that should stand out.
_PARSER_CLASSES = _CLASSES | {"x": "tied", "r": "wrong"}
# The inner and outer radius of each ring of the circle of fifths.
_RADII = {"major": (66, 98), "minor": (36, 66)}


def render_html(report: Report) -> str:
    sections = sections_of(report, "page")
    blocks = _flattened(block for section in sections for block in section.blocks)
    shown = {card.place for it in blocks if isinstance(it, Cards) for card in it.cards}
    only = OnlyFilter(shown)
    return _render("page", report=report, sections=sections, shown=shown, only=only, page="")


def render_index(reports: Sequence[Report], has_pages: bool) -> str:
    """Failed suites come first. Without pages it links nothing, and searches for no findings."""
    suites = [
        (report, _file_of(report) if has_pages else None, list(overview(report, has_pages)))
        for report in sorted(reports, key=lambda it: it.passed)
    ]
    return _render("index", suites=suites, outcome=verdict(reports), shown=())


def _render(template: str, **values: object) -> str:
    return printable(_environment().get_template(f"{template}.html.j2").render(values))


def _colour(report: Report, mark: str) -> str:
    return (_PARSER_CLASSES if report.topic == "symbols" else _CLASSES)[mark]


def _file_of(report: Report) -> str:
    return quote(os.fsencode(report.run.file.stem)) + ".html"


def _flattened(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        if isinstance(block, Chapter):
            yield from _flattened(block.blocks)


class Option(NamedTuple):
    """One choice of the Only filter: questions' numbers by engine, or under "" for any engine."""

    label: str
    heading: str
    numbers: dict[str, list[int]]


class OnlyFilter:
    """The page's Only filter, which gains an option for each count that the page links."""

    def __init__(self, shown: set[int]) -> None:
        self._shown = shown
        self._options: dict[str, Option] = {}

    def offer(self, subset: Subset) -> Subset:
        """The subset as the filter knows it: renamed, if other questions have its name."""
        numbers = [place + 1 for place in sorted(self._shown.intersection(subset.places))]
        is_everything = len(numbers) == len(self._shown) and not subset.heading
        if not subset.name or is_everything:
            return subset._replace(name="")
        named, suffixes = subset, count(2)
        while True:
            option = self._options.setdefault(named.label, Option(named.label, named.heading, {}))
            if option.numbers.setdefault(subset.engine, numbers) == numbers:
                return named
            named = subset._replace(name=f"({next(suffixes)}) {subset.name}")

    def by_heading(self) -> dict[str, list[Option]]:
        options: dict[str, list[Option]] = {}
        for option in self._options.values():
            options.setdefault(option.heading, []).append(option)
        return options


def _point(radius: float, hour: float) -> str:
    # Adding zero turns -0.0, which differs between machines, into 0.0.
    x, y = (round(radius * it, 1) + 0 for it in (sin(hour * pi / 6), -cos(hour * pi / 6)))
    return f"{x:g} {y:g}"


@lru_cache(maxsize=256)
def _wedge(hour: int, mode: str, label: str) -> Markup:
    """A key's part of the circle of fifths, as SVG."""
    inner, outer = _RADII[mode]
    start, end = hour - 0.5, hour + 0.5
    outer_arc = f"M{_point(outer, start)}A{outer} {outer} 0 0 1 {_point(outer, end)}"
    inner_arc = f"L{_point(inner, end)}A{inner} {inner} 0 0 0 {_point(inner, start)}"
    x, y = _point((inner + outer) / 2, hour).split()
    svg = Markup('<path d="{}{}Z"/><text x="{}" y="{}">{}</text>')
    return svg.format(outer_arc, inner_arc, x, y, label)


def _spot(spot: Spot) -> Markup:
    return _wedge(spot.hour, spot.key.mode, spot.label)


@lru_cache(maxsize=4096)
def _once(macro: Callable[[Hashable], str], value: Hashable) -> str:
    """A macro's remembered result: a songbook shows the same few chords many thousand times."""
    return macro(value)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        # Folding constants costs more, as the templates are compiled, than it ever saves.
        optimized=False,
    )
    environment.filters |= {
        "counted": counted,
        "kind": lambda value: type(value).__name__,
        "number": "{:,}".format,
        "one_line": one_line,
        "percent": percent,
        "spot": _spot,
        "words": words,
    }
    environment.globals |= {
        "FAILING": FAILING,
        "RING": RING,
        "Subset": Subset,
        "colour": _colour,
        "once": _once,
    }
    return environment
