"""An answer's chords with their numerals, as rows of columns. On a song, a row is a line of it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, repeat
from typing import NamedTuple

from keyid.display.columns import Column, Label, Row
from keyid.display.sheet import on_the_sheet
from keyid.display.styled import one_line
from keyid.engines.answer import Answer, Stated, key_named

_WIDEST = 40


class Analysis(NamedTuple):
    """`keys` name the rows of numerals: the leading key, then any other that was asked for."""

    keys: list[str]
    rows: list[Row]
    is_sheet: bool


def analysis(answer: Answer) -> Analysis:
    """An answer's chords over their numerals, all printable; no rows if it has no numerals."""
    if not answer.numerals or len(answer.numerals) != len(answer.chords):
        return Analysis([], [], False)
    keys = [answer.key or ""]
    labels = [_labels(answer.numerals, answer.roles, answer.two_fives)]
    if (stated := answer.stated) and _differs(answer, stated):
        key = stated.shape_key or stated.key
        in_stated = _labels(stated.numerals, stated.roles, stated.two_fives)
        if stated.scale:
            keys, labels = [key], [in_stated]
        elif stated.is_wanted:
            keys, labels = [*keys, key], [*labels, in_stated]
    starts = {section.start: section.key for section in answer.sections}
    columns = [
        Column(_cell(starts.get(index, "")), _cell(chord), "", tuple(under))
        for index, (chord, *under) in enumerate(zip(answer.chords, *labels, strict=False))
    ]
    spans = [reading.span for reading in answer.readings]
    if len(spans) == len(columns) and (sheet := on_the_sheet(answer.question, spans, columns)):
        return Analysis(keys, sheet, True)
    return Analysis(keys, [columns], False)


def _differs(answer: Answer, stated: Stated) -> bool:
    """Whether a stated key is another than the first."""
    theirs, ours = key_named(stated.shape_key or stated.key), key_named(answer.key or "")
    return not (theirs and ours and theirs.sound == ours.sound)


def _labels(numerals: Sequence[str], roles: Sequence[str], ties: Sequence[int]) -> list[Label]:
    tied = set(ties)
    return [
        Label(_cell(numeral), role, index in tied)
        for index, (numeral, role) in enumerate(
            zip(numerals, chain(roles, repeat("")), strict=False)
        )
    ]


@lru_cache(maxsize=4096)
def _cell(text: str) -> str:
    """A short and printable form of a text, since a live engine may send anything."""
    return one_line(text, _WIDEST)
