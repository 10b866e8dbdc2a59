"""Lays a song's chords out on its lines, which gives `Chart.sheet`."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from keyid.reading.found import LineKind, SheetLine, Span

_HEADING = re.compile(r"\s*(?:\[[^\[\]]*\]|\w[\w -]{0,24}:)\s*")
_SITE_TAGS = re.compile(r"\[/?(?:ch|tab)\]")
_BRACKETS = re.compile(r"\\?\[[^\[\]]*\]")
_BLANK = SheetLine("words", ("",))


class Written(NamedTuple):
    """A symbol as it was typed, and where."""

    span: Span
    symbol: str


class Line(NamedTuple):
    """A line of a song's body, which starts at `at` in the song's text."""

    at: int
    text: str
    kind: LineKind = "words"


def lines_of(text: str) -> Iterator[Line]:
    at = 0
    for line in text.splitlines(keepends=True):
        content = line.lstrip("\ufeff")
        yield Line(at + len(line) - len(content), content.rstrip())
        at += len(line)


def lay_out(
    lines: Iterable[Line], chords: Sequence[Written], unplayed: Sequence[Written] = ()
) -> tuple[SheetLine, ...]:
    """The lines with their chords, or no sheet at all if a chord stands on none of them."""
    sheet, placed = [_BLANK], 0
    for line in lines:
        played = [] if line.kind == "heading" else _on(line, chords)
        placed += len(played)
        if not played and (shown := _on(line, unplayed)):
            sheet.append(_with_chords(line, shown)._replace(kind="unplayed"))
        elif line.text or sheet[-1] != _BLANK:
            sheet.append(_with_chords(line, played))
    if not chords or placed != len(chords):
        return ()
    return tuple(sheet[1:-1] if sheet[-1] == _BLANK else sheet[1:])


def _on(line: Line, symbols: Sequence[Written]) -> Sequence[Written]:
    """Those of some symbols, in the order of the text, that start on a line."""
    first = bisect_left(symbols, line.at, key=lambda it: it.span[0])
    stop = bisect_left(symbols, line.at + len(line.text), key=lambda it: it.span[0])
    return symbols[first:stop]


def _with_chords(line: Line, chords: Sequence[Written]) -> SheetLine:
    if not chords:
        text = _SITE_TAGS.sub("", line.text)
        is_heading = line.kind == "heading" or _HEADING.fullmatch(text)
        return SheetLine("heading" if is_heading else "words", (text,))
    spans = [(start - line.at, end - line.at) for (start, end), _ in chords]
    brackets = _brackets_around(spans, line.text)
    gaps = pairwise([(0, 0), *(brackets or spans), (len(line.text), 0)])
    texts = [_SITE_TAGS.sub("", line.text[start:end]) for (_, start), (end, _) in gaps]
    symbols = [chord.symbol for chord in chords]
    return SheetLine("inline" if brackets else line.kind, tuple(texts), tuple(symbols))


def _brackets_around(spans: list[Span], text: str) -> list[Span] | None:
    """The pair of brackets that holds each span, if every one is in a pair."""
    pairs = [pair.span() for pair in _BRACKETS.finditer(text)]
    around = []
    for start, end in spans:
        before = bisect_left(pairs, (start, 0))
        if not before or pairs[before - 1][1] <= end:
            return None
        around.append(pairs[before - 1])
    return around
